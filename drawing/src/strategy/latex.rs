//! A strategy for a paper.

use perebor_game::{Board, Geometry, Layout};
use perebor_solver::explain::{Diagram, Explanation};

use super::labels::Labels;
use super::words::{self, Phrase};
use crate::latex::{OPENING, escape, picture};

/// The most that a picture takes each way, and the most with which its answers stand beside it.
const ROOM: f64 = 320.0;
const ROOM_BESIDE: f64 = 150.0;
/// Answers of more characters go below the picture, where they can break across pages.
const MOST_TEXT_BESIDE: usize = 1500;

/// A file that compiles alone or by `\input`, with no package.
pub fn latex(explanation: &Explanation) -> String {
    let mut text = format!("{OPENING}\\begingroup\\setlength{{\\parindent}}{{0pt}}\\sloppy\n");
    text += &paragraph(&format!("\\textbf{{{}}}", escape(&words::title(explanation))));
    let preface = words::preface(explanation, ["black", "white"]);
    for part in [words::summary(explanation)].iter().chain(&preface) {
        text += &paragraph(&escape(part));
    }
    for strategy in &explanation.strategies {
        text += &paragraph(&sentence(&words::opening(strategy)));
        text.extend(words::details(&strategy.next).iter().map(|line| item("", &escape(line))));
    }
    for lemma in explanation.lemmas() {
        text += &paragraph(&format!("\\textbf{{Lemma ({}).}} {}", lemma.name, escape(lemma.text)));
    }
    text.extend((1..).zip(&explanation.diagrams).map(|(number, one)| diagram(number, one)));
    text + "\\par\\endgroup\n\\pereborEnd\n"
}

fn paragraph(body: &str) -> String {
    format!("\n\\par\\medskip {body}\\par\n")
}

fn item(label: &str, body: &str) -> String {
    format!("\\hangindent=1.5em\\makebox[1.5em][l]{{\\textsf{{{label}}}}}{body}\\par\n")
}

fn sentence(phrases: &[Phrase]) -> String {
    let phrase = |phrase: &Phrase| match phrase {
        Phrase::Plain(text) => escape(text),
        Phrase::Diagram(index) => format!("diagram~{}", index + 1),
        Phrase::Lemma(lemma) => format!("\\emph{{{}}}", lemma.name),
    };
    phrases.iter().map(phrase).collect()
}

fn diagram(number: usize, diagram: &Diagram) -> String {
    let drawing = diagram.position.drawing();
    // With no white to paint, a letter can stand only in an empty cell.
    let lettered = drawing.as_ref().filter(|drawing| {
        matches!(drawing.geometry, Geometry::Basic(Layout::Cells { .. })) && drawing.walls.is_none()
    });
    let labels = lettered.map(|drawing| Labels::of(diagram, drawing)).unwrap_or_default();
    let (board, width) = match &drawing {
        Some(drawing) => picture(drawing, &labels.overlays, ROOM),
        None => (format!("\\texttt{{{}}}", escape(&diagram.position.text())), ROOM),
    };
    let heading = format!("\\textbf{{Diagram {number}.}} {}", escape(&words::remarks(diagram)));
    let mut answers = String::from("\\small\\raggedright\n");
    for (index, answer) in diagram.answers.iter().enumerate() {
        let label = labels.letter(index).unwrap_or("--");
        answers += &item(label, &sentence(&words::answer(diagram, answer)));
    }
    if width > ROOM_BESIDE || answers.len() > MOST_TEXT_BESIDE {
        return paragraph(&format!(
            "{heading}\\par\\nobreak\n{board}\\par\\nobreak\n{{{answers}}}"
        ));
    }
    paragraph(&format!(
        "\\parbox[t]{{{width:.1}pt}}{{\\vspace{{0pt}}{board}}}\\hfill\n\
         \\parbox[t]{{\\dimexpr\\linewidth-{width:.1}pt-6pt\\relax}}{{\\vspace{{6pt}}{heading}\\par\n{answers}}}"
    ))
}
