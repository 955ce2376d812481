//! A strategy as one page with no script: every answer links to what comes next.

use perebor_game::{Board, Drawing, Move};
use perebor_solver::Position;
use perebor_solver::explain::{Diagram, Explanation, Lemma, Next};

use super::labels::Labels;
use super::words::{self, Phrase};
use crate::svg::{self, Colour, Figure, Overlay, Shape, escape, px};

/// The size of an answer's picture, against that of its diagram.
const ANSWER_SCALE: f64 = 0.6;

/// A whole HTML file, which loads nothing else.
pub fn html(explanation: &Explanation) -> String {
    let mut page = Page { explanation, lemmas: explanation.lemmas(), html: String::new() };
    page.line(&format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{0}</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>\n{1}</style>\n</head>\n\
         <body>\n<main>\n<h1>{0}</h1>",
        escape(&words::title(explanation)),
        include_str!("page.css")
    ));
    page.opening();
    explanation.diagrams.iter().enumerate().for_each(|(index, one)| page.diagram(index, one));
    for (number, lemma) in (1..).zip(explanation.lemmas()) {
        page.line(&format!(
            "<section id=\"lemma-{number}\" tabindex=\"-1\"><h2>{}</h2>\n<p>{}</p></section>",
            escape(&format!("Lemma: {}", lemma.name)),
            escape(lemma.text)
        ));
    }
    page.line("</main>\n</body>\n</html>");
    page.html
}

struct Page<'a> {
    explanation: &'a Explanation,
    lemmas: Vec<&'static Lemma>,
    html: String,
}

impl Page<'_> {
    fn line(&mut self, html: &str) {
        self.html.extend([html, "\n"]);
    }

    fn sentence(&self, phrases: &[Phrase]) -> String {
        let phrase = |phrase: &Phrase| {
            let target = match phrase {
                Phrase::Plain(text) => return escape(text),
                Phrase::Diagram(index) => format!("diagram-{}", index + 1),
                Phrase::Lemma(lemma) => {
                    format!(
                        "lemma-{}",
                        1 + self.lemmas.iter().take_while(|&at| at != lemma).count()
                    )
                }
            };
            format!("<a href=\"#{target}\">{}</a>", escape(&phrase.text()))
        };
        phrases.iter().map(phrase).collect()
    }

    fn opening(&mut self) {
        let explanation = self.explanation;
        self.line(&format!("<p>{}</p>", escape(&words::summary(explanation))));
        for paragraph in words::preface(explanation, ["blue", "orange"]) {
            self.line(&format!("<p class=\"note\">{}</p>", escape(&paragraph)));
        }
        if !explanation.diagrams.is_empty() {
            self.line(
                "<p class=\"note\">In the small pictures your opponent's move is blue, and your reply is \
                 orange. Follow the links, and go back as on any page.</p>",
            );
        }
        for strategy in &explanation.strategies {
            self.line(&format!(
                "<p class=\"opening\">{}</p>",
                self.sentence(&words::opening(strategy))
            ));
            for line in words::details(&strategy.next) {
                self.line(&format!("<p>{}</p>", escape(line)));
            }
        }
    }

    fn diagram(&mut self, index: usize, diagram: &Diagram) {
        let (number, drawing) = (index + 1, diagram.position.drawing());
        self.line(&format!(
            "<section id=\"diagram-{number}\" tabindex=\"-1\"><h2>Diagram {number}</h2>\n\
             <p class=\"note\">{}</p>\n<div class=\"diagram\">",
            [escape(&words::remarks(diagram)), self.sources(index)].join(" ").trim()
        ));
        // A letter on an edge would look like a gap in the walls.
        let lettered = drawing.as_ref().filter(|drawing| drawing.walls.is_none());
        let labels = lettered.map(|drawing| Labels::of(diagram, drawing)).unwrap_or_default();
        let pictures = drawing.as_ref().map(|drawing| Pictures::new(drawing, number));
        let setup = escape(&diagram.position.to_string());
        self.line(&match &pictures {
            Some(pictures) => pictures.large(&labels.overlays, &setup),
            None => format!("<p><code>{setup}</code></p>"),
        });
        self.line("<ul>");
        for (index, answer) in diagram.answers.iter().enumerate() {
            let picture = pictures.as_ref().zip(answer.moves.first());
            let picture =
                picture.filter(|_| !answer.replies.is_empty() || diagram.answers.len() > 1);
            self.line(&format!(
                "<li>{}<p>{}{}</p></li>",
                picture
                    .map(|(pictures, step)| pictures.small(step, answer.replies.first()))
                    .unwrap_or_default(),
                labels.letter(index).map(|letter| format!("<b>{letter}</b> ")).unwrap_or_default(),
                self.sentence(&words::answer(diagram, answer))
            ));
        }
        self.line("</ul></div></section>");
    }

    /// Links back to the diagrams that lead to this one.
    fn sources(&self, target: usize) -> String {
        let leads_here = |next: &Next| matches!(next, Next::Diagram(index, _) if *index == target);
        let diagrams = self.explanation.diagrams.iter().enumerate();
        let links: Vec<_> = diagrams
            .filter(|(index, diagram)| {
                *index != target && diagram.answers.iter().any(|answer| leads_here(&answer.next))
            })
            .map(|(index, _)| self.sentence(&[Phrase::Diagram(index)]))
            .collect();
        if links.is_empty() { String::new() } else { format!("From {}.", links.join(", ")) }
    }
}

/// The pictures of one diagram. The board is drawn once, and each answer adds only its moves.
struct Pictures<'a> {
    drawing: &'a Drawing,
    board: Figure,
    number: usize,
}

impl<'a> Pictures<'a> {
    fn new(drawing: &'a Drawing, number: usize) -> Self {
        Self { drawing, board: svg::lay_out(drawing, &[]), number }
    }

    /// `name` is escaped already.
    fn large(&self, overlays: &[Overlay], name: &str) -> String {
        let board: String = self.board.shapes.iter().map(Shape::to_string).collect();
        format!(
            "<svg {} role=\"img\" aria-label=\"{name}\"><g id=\"board-{}\">\n{board}</g>{}</svg>",
            self.frame(1.0),
            self.number,
            self.added(overlays)
        )
    }

    fn small(&self, step: &Move<Position>, reply: Option<&Move<Position>>) -> String {
        let overlay = |(step, label, colour): (_, &str, _)| {
            let overlay = Overlay::of_move(step, colour);
            // Where a move writes a number, that is shown.
            Overlay {
                label: if overlay.leaves.is_some() { "" } else { label }.to_owned(),
                ..overlay
            }
        };
        let reply = reply.map(|reply| (reply, "2", Colour::WAITER));
        let overlays: Vec<_> =
            [(step, "1", Colour::MOVER)].into_iter().chain(reply).map(overlay).collect();
        format!(
            "<svg {} aria-hidden=\"true\"><use href=\"#board-{}\"/>{}</svg>",
            self.frame(ANSWER_SCALE),
            self.number,
            self.added(&overlays)
        )
    }

    fn frame(&self, scale: f64) -> String {
        let Figure { corner, extent, .. } = self.board;
        let [left, top, width, height] = [corner.0, corner.1, extent.0, extent.1].map(px);
        format!("width=\"{:.0}\" viewBox=\"{left} {top} {width} {height}\"", scale * width)
    }

    /// The shapes that overlays put among those of the board.
    fn added(&self, overlays: &[Overlay]) -> String {
        let mut board = self.board.shapes.iter().peekable();
        let shapes = svg::lay_out(self.drawing, overlays).shapes;
        let added = shapes.iter().filter(|shape| board.next_if_eq(shape).is_none());
        added.map(Shape::to_string).collect()
    }
}
