//! Tests of rectangles, tactix and cram.

use perebor_solver::games::rectangles::{Cram, Rectangles, Tactix};
use perebor_solver::{Family, Setup, conformance};

/// Few cells, spread so far that they need the wide form: a long strip with a foot, a tall
/// hook, and pieces in the far corners of the largest field.
fn wide_positions() -> [String; 3] {
    let row = |left: &str, right: &str| format!("{left:#<60}{right:#>4}");
    let mut corners = vec![row("", ""); 16];
    (corners[0], corners[1]) = (row("..", ".."), row(".", "."));
    corners[15] = row("", "...");
    [
        format!("{}/{:#<16}", "...############...", "#.").replace("/#.", "/###."),
        "../.#/.#/.#/.#/.#/.#/.#/.#".to_owned(),
        corners.join("/"),
    ]
}

fn conforms<F: Family>(sizes: &[&str]) {
    let name = F::ABOUT.name;
    let sizes = sizes.iter().map(|&size| Setup::size(name, size));
    for setup in sizes.chain(wide_positions().map(|text| Setup::position(name, text))) {
        for misere in [false, true] {
            conformance::check::<F>(&setup.clone().with(|options| options.misere = misere));
        }
    }
}

#[test]
fn rectangles_conforms() {
    conforms::<Rectangles>(&["3", "2x3+2"]);
}

#[test]
fn tactix_conforms() {
    conforms::<Tactix>(&["3", "5x2"]);
}

#[test]
fn cram_conforms() {
    conforms::<Cram>(&["4x3", "1x17", "2x3+3x2"]);
}
