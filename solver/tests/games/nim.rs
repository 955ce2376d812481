//! Tests of nim.

use perebor_solver::games::nim::Nim;
use perebor_solver::{Setup, conformance};

#[test]
fn conforms() {
    for misere in [false, true] {
        for (heaps, max_take) in [("3+4+5", None), ("0", None), ("20+2", Some(3)), ("40", None)] {
            conformance::check::<Nim>(&Setup::size("nim", heaps).with(|options| {
                options.misere = misere;
                options.max_take = max_take;
            }));
        }
    }
}
