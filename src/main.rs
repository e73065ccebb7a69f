//! The `marble-escape` program.

fn main() -> std::process::ExitCode {
    marble_escape::internals::main(std::env::args_os().collect()).into()
}
