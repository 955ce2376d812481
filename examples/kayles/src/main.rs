//! The whole perebor command line, for Kayles.

mod game;
mod rules;

fn main() -> std::process::ExitCode {
    perebor::main(&[perebor::Entry::new::<game::Kayles, rules::KaylesRules>()])
}

#[test]
fn conforms() {
    perebor_solver::conformance::check::<game::Kayles>(&perebor_solver::Setup::size("kayles", "9"));
}
