//! The `marble-escape` program.

fn main() -> std::process::ExitCode {
    // The shells of Windows leave it to the program to expand `*.txt`.
    marble_escape::internals::main(wild::args_os().collect()).into()
}
