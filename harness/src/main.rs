fn main() -> std::process::ExitCode {
    docanary::cli::main()
}
