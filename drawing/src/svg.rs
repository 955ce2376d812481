//! A position as an SVG image, with moves laid over it.

use std::collections::BTreeSet;
use std::f64::consts::TAU;
use std::fmt::{self, Display};

use perebor_game::input::{Size, cell_name};
use perebor_game::{Board, Drawing, Geometry, Layout, Mark, Move, Spot};

/// The side of a cell, in pixels. Everything below is measured in cells.
const UNIT: f64 = 32.0;
/// Room for the coordinates.
const MARGIN: f64 = 0.8;
/// How far the border of a layout of points lies outside the cells that they stand in.
const BORDER_GAP: f64 = 0.5;
const LABEL_HEIGHT: f64 = 0.36;
/// A taller heap is squeezed into this height, and its counters are not drawn one by one.
const TALLEST_HEAP: u32 = 24;
/// The same for the longer side of a bar.
const LONGEST_BAR: u32 = 32;

const INK: Colour = Colour(0x22, 0x28, 0x31);
pub(crate) const PAPER: Colour = Colour(0xff, 0xff, 0xff);
const FREE: Colour = Colour(0xf1, 0xf3, 0xf6);
const LINE: Colour = Colour(0xc3, 0xc9, 0xd2);
pub(crate) const TAKEN: Colour = Colour(0x7b, 0x84, 0x92);

/// Red, green and blue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub u8, pub u8, pub u8);

impl Colour {
    /// The players' colours, a blue and an orange that colour-blind readers can tell apart.
    pub const MOVER: Self = Self(0x00, 0x72, 0xb2);
    pub const WAITER: Self = Self(0xe6, 0x9f, 0x00);

    /// The colour for text on this one.
    fn contrast(self) -> Self {
        let brightness = 3 * u32::from(self.0) + 6 * u32::from(self.1) + u32::from(self.2);
        if brightness > 1400 { INK } else { PAPER }
    }
}

impl Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

/// A move, or any set of spots, shown in colour. Later overlays cover earlier ones.
#[derive(Debug, Clone)]
pub struct Overlay {
    /// Cells are filled, points are joined in order, and where there are walls two cells name one.
    pub spots: Vec<Spot>,
    /// The number on the spot after the move: what a ring's cell gets, or a heap or a side keeps.
    pub leaves: Option<u32>,
    pub colour: Colour,
    /// One to three characters, or none.
    pub label: String,
}

impl Overlay {
    pub fn of_move(step: &Move<impl Board>, colour: Colour) -> Self {
        let mark_after = |spot: &Spot| step.next.drawing()?.marks.get(spot.0).copied();
        let leaves = step.spots.first().and_then(mark_after).and_then(number_on);
        Self { spots: step.spots.clone(), leaves, colour, label: String::new() }
    }
}

/// A whole SVG file. It has a background of its own, so it reads on a dark page too.
/// The title is not drawn: a paper gives a figure its own caption.
pub fn render(drawing: &Drawing, overlays: &[Overlay], title: &str) -> String {
    let Figure { shapes, corner, extent } = lay_out(drawing, overlays);
    let [left, top, full_width, full_height] = [corner.0, corner.1, extent.0, extent.1].map(px);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{full_width}\" height=\"{full_height}\" \
         viewBox=\"{left} {top} {full_width} {full_height}\" role=\"img\" font-family=\"sans-serif\" \
         text-anchor=\"middle\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{}</title>\n\
         <rect x=\"{left}\" y=\"{top}\" width=\"{full_width}\" height=\"{full_height}\" rx=\"8\" fill=\"{PAPER}\"/>\n\
         {}</svg>\n",
        escape(title),
        shapes.iter().map(Shape::to_string).collect::<String>()
    )
}

pub(crate) fn lay_out(drawing: &Drawing, overlays: &[Overlay]) -> Figure {
    let mut canvas = Canvas::default();
    let (width, height) = match drawing.geometry {
        Geometry::Basic(Layout::Cells { rows, columns }) => {
            canvas.cells(drawing, Size::new(rows, columns), overlays)
        }
        Geometry::Basic(Layout::Points { rows, columns }) => {
            canvas.points(drawing, Size::new(rows, columns), overlays)
        }
        Geometry::Basic(Layout::Heaps) => canvas.heaps(drawing, overlays),
        Geometry::Basic(Layout::Bar) => canvas.bar(drawing, overlays),
        Geometry::Graph { ref vertices, ref edges } => {
            canvas.graph(drawing, vertices, edges, overlays)
        }
        // Any list of spots can stand in a ring.
        _ => canvas.ring(drawing, overlays),
    };
    let margin = MARGIN + border_gap(drawing);
    let extent = (width + 2.0 * margin, height + 2.0 * margin);
    Figure { shapes: canvas.0, corner: (-margin, -margin), extent }
}

/// Makes text safe inside XML or HTML, between tags or in a quoted attribute.
pub fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    let printable = text.replace(char::is_control, " ");
    entities.iter().fold(printable, |text, &(special, entity)| text.replace(special, entity))
}

fn border_gap(drawing: &Drawing) -> f64 {
    if drawing.has_border { BORDER_GAP } else { 0.0 }
}

pub(crate) fn px(length: f64) -> f64 {
    (length * UNIT * 10.0).round() / 10.0
}

fn number_on(mark: Mark) -> Option<u32> {
    if let Mark::Number(number) = mark { Some(number) } else { None }
}

/// Right and down from the top left corner of the board; also a width and a height.
pub(crate) type Point = (f64, f64);

fn centre(size: Size, Spot(index): Spot) -> Point {
    let columns = size.columns.max(1);
    ((index % columns) as f64 + 0.5, (index / columns) as f64 + 0.5)
}

fn middle(points: &[Point]) -> Point {
    let share = 1.0 / points.len().max(1) as f64;
    points.iter().fold((0.0, 0.0), |sum, point| (sum.0 + point.0 * share, sum.1 + point.1 * share))
}

/// A drawing as shapes, from the back to the front, and the box that holds them.
pub(crate) struct Figure {
    pub(crate) shapes: Vec<Shape>,
    pub(crate) corner: Point,
    pub(crate) extent: Point,
}

/// It is displayed as an element of SVG.
#[derive(PartialEq)]
pub(crate) enum Shape {
    Rectangle { corner: Point, extent: Point, fill: Colour, edge: Colour },
    Disc { at: Point, radius: f64, fill: Colour, edge: Colour },
    Path { points: Vec<Point>, thickness: f64, colour: Colour },
    Text { at: Point, height: f64, colour: Colour, text: String },
}

impl Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Rectangle { corner, extent, fill, edge } => {
                let [x, y, width, height] = [corner.0, corner.1, extent.0, extent.1].map(px);
                writeln!(
                    out,
                    "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{fill}\" stroke=\"{edge}\"/>"
                )
            }
            Self::Disc { at, radius, fill, edge } => {
                let [x, y, radius] = [at.0, at.1, radius].map(px);
                writeln!(
                    out,
                    "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\" stroke=\"{edge}\"/>"
                )
            }
            Self::Path { ref points, thickness, colour } => {
                let points: Vec<_> =
                    points.iter().map(|&(x, y)| format!("{},{}", px(x), px(y))).collect();
                let (points, thickness) = (points.join(" "), px(thickness));
                writeln!(
                    out,
                    "<polyline points=\"{points}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{thickness}\"/>"
                )
            }
            Self::Text { at, height, colour, ref text } => {
                // The baseline lies about a third of the font's size below the middle of a digit.
                let [x, y, height] = [at.0, at.1 + 0.35 * height, height].map(px);
                writeln!(
                    out,
                    "<text x=\"{x}\" y=\"{y}\" font-size=\"{height}\" fill=\"{colour}\">{}</text>",
                    escape(text)
                )
            }
        }
    }
}

/// The elements drawn so far. Each layout's method gives the width and height that it took.
#[derive(Default)]
struct Canvas(Vec<Shape>);

impl Canvas {
    fn cells(&mut self, drawing: &Drawing, size: Size, overlays: &[Overlay]) -> Point {
        for (index, &mark) in drawing.marks.iter().enumerate() {
            let (x, y) = centre(size, Spot(index));
            if mark != Mark::Absent {
                let fill = if mark == Mark::Taken { TAKEN } else { FREE };
                self.rectangle((x - 0.5, y - 0.5), (1.0, 1.0), fill, LINE);
            }
            if mark != Mark::Taken {
                self.piece((x, y), mark);
            }
        }
        if let Some(walls) = &drawing.walls {
            self.border(drawing, size);
            for &(one, other) in walls {
                self.wall(centre(size, one), centre(size, other), INK);
            }
        }
        for overlay in overlays {
            let centres: Vec<_> = overlay.spots.iter().map(|&spot| centre(size, spot)).collect();
            if let (Some(_), &[one, other]) = (&drawing.walls, &centres[..]) {
                self.wall(one, other, overlay.colour);
                if !overlay.label.is_empty() {
                    self.disc(middle(&centres), 0.26, overlay.colour, overlay.colour);
                }
            } else {
                for &(x, y) in &centres {
                    self.rectangle((x - 0.5, y - 0.5), (1.0, 1.0), overlay.colour, LINE);
                }
            }
            self.label(middle(&centres), overlay);
        }
        self.coordinates(size, 0.0)
    }

    fn border(&mut self, drawing: &Drawing, size: Size) {
        let is_on_board = |(x, y): Point| {
            let is_inside = (0.0..size.columns as f64).contains(&x) && y > 0.0;
            let mark = drawing.marks.get(y as usize * size.columns + x as usize);
            is_inside && mark.is_some_and(|&mark| mark != Mark::Absent)
        };
        for (x, y) in (0..drawing.marks.len()).map(|index| centre(size, Spot(index))) {
            for beside in [(x - 1.0, y), (x + 1.0, y), (x, y - 1.0), (x, y + 1.0)] {
                if is_on_board((x, y)) && !is_on_board(beside) {
                    self.wall((x, y), beside, INK);
                }
            }
        }
    }

    /// The edge between the cells with these centres.
    fn wall(&mut self, one: Point, other: Point, colour: Colour) {
        let (x, y) = middle(&[one, other]);
        let (across, down) = ((one.1 - other.1) / 2.0, (one.0 - other.0) / 2.0);
        self.path(&[(x - across, y - down), (x + across, y + down)], 0.14, colour);
    }

    fn points(&mut self, drawing: &Drawing, size: Size, overlays: &[Overlay]) -> Point {
        let gap = border_gap(drawing);
        let (near, right, bottom) = (0.0 - gap, size.columns as f64 + gap, size.rows as f64 + gap);
        for y in (0..size.rows).map(|row| row as f64 + 0.5) {
            self.path(&[(near, y), (right, y)], 0.03, LINE);
        }
        for x in (0..size.columns).map(|column| column as f64 + 0.5) {
            self.path(&[(x, near), (x, bottom)], 0.03, LINE);
        }
        if drawing.has_border {
            self.outline(&[(near, near), (right, near), (right, bottom), (near, bottom)]);
        }
        let figure = drawing.winning_figure.iter().map(|&spot| centre(size, spot));
        self.outline(&figure.collect::<Vec<_>>());
        for (index, &mark) in drawing.marks.iter().enumerate() {
            if mark == Mark::Free {
                self.disc(centre(size, Spot(index)), 0.07, TAKEN, TAKEN);
            }
            self.piece(centre(size, Spot(index)), mark);
        }
        for overlay in overlays {
            let centres: Vec<_> = overlay.spots.iter().map(|&spot| centre(size, spot)).collect();
            self.path(&centres, 0.3, overlay.colour);
            if centres.len() == 1 || !overlay.label.is_empty() {
                let anchor = middle(&centres[..centres.len().min(2)]);
                self.disc(
                    anchor,
                    if centres.len() == 1 { 0.36 } else { 0.26 },
                    overlay.colour,
                    PAPER,
                );
                self.label(anchor, overlay);
            }
        }
        self.coordinates(size, gap)
    }

    fn ring(&mut self, drawing: &Drawing, overlays: &[Overlay]) -> Point {
        let count = drawing.marks.len().max(1) as f64;
        let radius = (count * 1.15 / TAU).max(1.3);
        // Labelled moves would cover each other in a cell, so each number has a ring outside.
        let written = |overlay: &Overlay| overlay.leaves.filter(|_| !overlay.label.is_empty());
        let numbers: BTreeSet<u32> = overlays.iter().filter_map(written).collect();
        let extent = radius + 0.5 + numbers.len() as f64;
        let place = |index: usize, distance: f64| {
            let (sine, cosine) = (TAU * index as f64 / count).sin_cos();
            (extent + distance * sine, extent - distance * cosine)
        };
        self.disc(place(0, 0.0), radius, PAPER, LINE);
        for (index, &mark) in drawing.marks.iter().enumerate() {
            self.disc(place(index, radius), 0.46, FREE, LINE);
            self.piece(place(index, radius), mark);
            self.text(place(index, radius - 0.75), 0.3, TAKEN, &(index + 1).to_string());
        }
        for overlay in overlays {
            let (distance, height, text) = match (written(overlay), overlay.leaves) {
                (Some(number), _) => {
                    let ring = numbers.range(..=number).count() as f64;
                    (radius + ring, 0.3, format!("{number}:{}", overlay.label))
                }
                (None, Some(number)) => (radius, 0.44, number.to_string()),
                (None, None) => (radius, 0.44, overlay.label.clone()),
            };
            for &Spot(index) in &overlay.spots {
                self.disc(place(index, distance), 0.46, overlay.colour, overlay.colour);
                self.text(place(index, distance), height, overlay.colour.contrast(), &text);
            }
        }
        (2.0 * extent, 2.0 * extent)
    }

    fn graph(
        &mut self,
        drawing: &Drawing,
        vertices: &[(u16, u16)],
        edges: &[(Spot, Spot)],
        overlays: &[Overlay],
    ) -> Point {
        let centres: Vec<Point> =
            vertices.iter().map(|&(x, y)| (f64::from(x) + 0.5, f64::from(y) + 0.5)).collect();
        let centres_of = |spots: &[Spot]| -> Vec<Point> {
            spots.iter().filter_map(|spot| centres.get(spot.0).copied()).collect()
        };
        for &(one, other) in edges {
            self.path(&centres_of(&[one, other]), 0.05, LINE);
        }
        for (&centre, &mark) in centres.iter().zip(&drawing.marks) {
            if mark != Mark::Absent {
                self.disc(centre, 0.42, FREE, LINE);
                self.piece(centre, mark);
            }
        }
        for overlay in overlays {
            let marked = centres_of(&overlay.spots);
            self.path(&marked, 0.2, overlay.colour);
            marked
                .iter()
                .for_each(|&centre| self.disc(centre, 0.42, overlay.colour, overlay.colour));
            self.label(middle(&marked), overlay);
        }
        centres.iter().fold((0.0, 0.0), |size, (x, y)| (size.0.max(x + 0.5), size.1.max(y + 0.5)))
    }

    fn heaps(&mut self, drawing: &Drawing, overlays: &[Overlay]) -> Point {
        let heaps: Vec<u32> =
            drawing.marks.iter().map(|&mark| number_on(mark).unwrap_or(0)).collect();
        let tallest = heaps.iter().copied().fold(1, u32::max);
        let height = 0.6 * f64::from(tallest.min(TALLEST_HEAP));
        let level = |count: u32| height - height * f64::from(count) / f64::from(tallest);
        let counter = height / f64::from(tallest);
        for (index, &heap) in heaps.iter().enumerate() {
            let left = 1.4 * index as f64 + 0.1;
            let stack = |canvas: &mut Self, from: u32, colour| {
                let step =
                    if tallest > TALLEST_HEAP { heap.saturating_sub(from).max(1) } else { 1 };
                for below in (from..heap).step_by(step as usize) {
                    let top = level(below + step);
                    canvas.rectangle((left, top), (1.2, level(below) - top), colour, PAPER);
                }
            };
            stack(self, 0, LINE);
            for (kept, overlay) in deepest_first(overlays, Spot(index)) {
                stack(self, kept, overlay.colour);
                if has_room_for_labels(counter) {
                    self.label((left + 0.6, level(kept) - counter / 2.0), overlay);
                }
            }
            self.text((left + 0.6, height + 0.4), 0.36, TAKEN, &heap.to_string());
        }
        (1.4 * heaps.len() as f64, height)
    }

    fn bar(&mut self, drawing: &Drawing, overlays: &[Overlay]) -> Point {
        let side = |index| drawing.marks.get(index).copied().and_then(number_on).unwrap_or(1);
        let (rows, columns) = (side(0), side(1));
        let scale = (f64::from(LONGEST_BAR) / f64::from(rows.max(columns))).min(1.0);
        let length = |count: u32| scale * f64::from(count);
        let (width, height) = (length(columns), length(rows));
        self.rectangle((0.0, 0.0), (width, height), FREE, LINE);
        for (kept, overlay) in deepest_first(overlays, Spot(0)) {
            self.rectangle((0.0, 0.0), (width, height - length(kept)), overlay.colour, LINE);
            if has_room_for_labels(scale) {
                self.label((0.5, height - length(kept) - scale / 2.0), overlay);
            }
        }
        for (kept, overlay) in deepest_first(overlays, Spot(1)) {
            self.rectangle(
                (length(kept), 0.0),
                (width - length(kept), height),
                overlay.colour,
                LINE,
            );
            if has_room_for_labels(scale) {
                self.label((length(kept) + scale / 2.0, height - scale / 2.0), overlay);
            }
        }
        if rows.max(columns) <= LONGEST_BAR {
            (1..rows).map(length).for_each(|y| self.path(&[(0.0, y), (width, y)], 0.03, LINE));
            (1..columns).map(length).for_each(|x| self.path(&[(x, 0.0), (x, height)], 0.03, LINE));
        }
        (width, height)
    }

    /// Letters below and numbers at the left, as moves are named.
    fn coordinates(&mut self, size: Size, gap: f64) -> Point {
        for column in 0..size.columns {
            let name = cell_name(size, 0, column);
            let letters = name.trim_end_matches(|found: char| found.is_ascii_digit());
            self.text((column as f64 + 0.5, size.rows as f64 + gap + 0.4), 0.36, TAKEN, letters);
        }
        for row in 0..size.rows {
            self.text((-gap - 0.4, row as f64 + 0.5), 0.36, TAKEN, &(size.rows - row).to_string());
        }
        (size.columns as f64, size.rows as f64)
    }

    fn piece(&mut self, at: Point, mark: Mark) {
        match mark {
            Mark::Free | Mark::Absent => {}
            Mark::Taken => self.disc(at, 0.24, TAKEN, TAKEN),
            Mark::Mover => self.disc(at, 0.34, Colour::MOVER, INK),
            Mark::Waiter => self.disc(at, 0.34, Colour::WAITER, INK),
            Mark::Number(number) => self.text(at, 0.44, INK, &number.to_string()),
        }
    }

    fn label(&mut self, at: Point, overlay: &Overlay) {
        self.text(at, LABEL_HEIGHT, overlay.colour.contrast(), &overlay.label);
    }

    fn rectangle(&mut self, corner: Point, extent: Point, fill: Colour, edge: Colour) {
        self.0.push(Shape::Rectangle { corner, extent, fill, edge });
    }

    fn disc(&mut self, at: Point, radius: f64, fill: Colour, edge: Colour) {
        self.0.push(Shape::Disc { at, radius, fill, edge });
    }

    fn path(&mut self, points: &[Point], thickness: f64, colour: Colour) {
        self.0.push(Shape::Path { points: points.to_vec(), thickness, colour });
    }

    fn outline(&mut self, corners: &[Point]) {
        if let Some(&first) = corners.first() {
            self.path(&[corners, &[first]].concat(), 0.1, INK);
        }
    }

    fn text(&mut self, at: Point, height: f64, colour: Colour, text: &str) {
        if !text.is_empty() {
            self.0.push(Shape::Text { at, height, colour, text: text.to_owned() });
        }
    }
}

/// Where the cuts of a squeezed heap or bar lie closer than this, only their colours show.
fn has_room_for_labels(spacing: f64) -> bool {
    spacing >= 1.25 * LABEL_HEIGHT
}

/// The cuts of one heap or side with what each keeps, in an order that leaves them all visible.
fn deepest_first(overlays: &[Overlay], spot: Spot) -> Vec<(u32, &Overlay)> {
    let on_spot = overlays.iter().filter(|overlay| overlay.spots.contains(&spot));
    let mut cuts: Vec<_> = on_spot.map(|overlay| (overlay.leaves.unwrap_or(0), overlay)).collect();
    cuts.sort_by_key(|&(kept, _)| kept);
    cuts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_graph_has_a_disc_for_each_vertex_and_passes_over_spots_that_it_lacks() {
        let edges = vec![(Spot(0), Spot(1)), (Spot(1), Spot(9))];
        let graph = Geometry::Graph { vertices: vec![(0, 0), (2, 1)], edges };
        let image = render(&Drawing::new(graph, [Mark::Free; 3]), &[], "");
        assert_eq!(image.matches("<circle").count(), 2);
        assert!(image.contains("cx=\"80\" cy=\"48\""), "{image}");
    }

    #[test]
    fn titles_and_labels_stay_text() {
        let drawing =
            Drawing::new(Geometry::Basic(Layout::Cells { rows: 1, columns: 2 }), [Mark::Free; 2]);
        let overlay = Overlay {
            spots: vec![Spot(1)],
            leaves: None,
            colour: Colour::MOVER,
            label: "<b".into(),
        };
        let image = render(&drawing, &[overlay], "<script>&");
        assert!(image.contains("<title>&lt;script&gt;&amp;</title>") && image.contains(">&lt;b<"));
        assert!(
            image.contains("<rect x=\"32\" y=\"0\" width=\"32\" height=\"32\" fill=\"#0072b2\"")
        );
    }

    #[test]
    fn the_title_is_not_drawn() {
        let drawing = Drawing::new(Geometry::Basic(Layout::Heaps), [Mark::Number(2)]);
        let title = "a title that is far wider than the heap";
        assert_eq!(render(&drawing, &[], title).replacen(title, "", 1), render(&drawing, &[], ""));
    }

    #[test]
    fn a_huge_heap_makes_a_small_image() {
        let drawing =
            Drawing::new(Geometry::Basic(Layout::Heaps), [Mark::Number(60_000), Mark::Number(0)]);
        assert!(render(&drawing, &[], "").len() < 1000);
    }
}
