fn main() -> std::process::ExitCode {
    perebor::main(perebor_catalog::GAMES)
}
