//! Writes a man page for the program, and one for each of its commands, into the given folder.

fn main() -> std::io::Result<()> {
    let folder = std::env::args_os().nth(1).expect("the first argument is a folder");
    // The program's own version also names the instructions of the CPU that it runs on.
    let program = marble_escape::internals::command_line().version(env!("CARGO_PKG_VERSION"));
    clap_mangen::generate_to(program, folder)
}
