//! A strategy for a terminal.

use perebor_game::Board;
use perebor_solver::explain::{Diagram, Explanation};

use super::labels::Labels;
use super::words;

const LINE_WIDTH: usize = 92;

/// Lines of plain text, with no escape codes.
pub fn text(explanation: &Explanation) -> String {
    let mut blocks = vec![words::title(explanation), filled(&words::summary(explanation), "", "")];
    blocks.extend(words::preface(explanation, ["X", "O"]).iter().map(|text| filled(text, "", "")));
    for strategy in &explanation.strategies {
        let mut lines = vec![filled(&words::sentence(&words::opening(strategy)), "", "")];
        lines.extend(words::details(&strategy.next).iter().map(|line| filled(line, "  ", "    ")));
        blocks.push(lines.join("\n"));
    }
    blocks.extend((1..).zip(&explanation.diagrams).map(|(number, one)| diagram(number, one)));
    for lemma in explanation.lemmas() {
        blocks.push(filled(&format!("Lemma ({}). {}", lemma.name, lemma.text), "", ""));
    }
    blocks.join("\n\n")
}

fn diagram(number: usize, diagram: &Diagram) -> String {
    let drawing = diagram.position.drawing();
    let labels = drawing.as_ref().map(|drawing| Labels::of(diagram, drawing)).unwrap_or_default();
    let board = match &drawing {
        Some(drawing) => {
            console::strip_ansi_codes(&crate::text::render(drawing, &labels.overlays)).into_owned()
        }
        None => format!("  {}", diagram.position.text()),
    };
    let heading = format!("Diagram {number}. {}", words::remarks(diagram));
    let mut lines = vec![heading.trim_end().to_owned()];
    lines.extend(board.lines().map(|line| line.trim_end().to_owned()));
    for (index, answer) in diagram.answers.iter().enumerate() {
        let start = format!("  {} ", labels.letter(index).unwrap_or("-"));
        lines.push(filled(&words::sentence(&words::answer(diagram, answer)), &start, "    "));
    }
    lines.join("\n")
}

fn filled(text: &str, first_indent: &str, indent: &str) -> String {
    let layout = textwrap::Options::new(LINE_WIDTH)
        .initial_indent(first_indent)
        .subsequent_indent(indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, layout.break_words(false))
}
