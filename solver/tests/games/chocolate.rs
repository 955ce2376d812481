//! Tests of chocolate.

use perebor_solver::games::chocolate::Chocolate;
use perebor_solver::{Setup, conformance};

#[test]
fn conforms() {
    for misere in [false, true] {
        for size in ["1", "9x12", "2x45"] {
            let setup = Setup::size("chocolate", size).with(|options| options.misere = misere);
            conformance::check::<Chocolate>(&setup);
        }
    }
}
