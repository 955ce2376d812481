//! The whole perebor command line, for Kayles.

mod game;
mod rules;

type Kayles = perebor_solver::Simple<game::Kayles>;

fn main() -> std::process::ExitCode {
    perebor::main(&[perebor::Entry::new::<Kayles, rules::KaylesRules>()])
}

#[test]
fn conforms() {
    perebor_solver::conformance::check::<Kayles>(&perebor_solver::Setup::size("kayles", "9"));
}
