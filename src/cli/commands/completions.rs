use anyhow::Result;
use bstr::ByteSlice;
use clap::Args;
use clap_complete::Shell;

use crate::cli::options::Common;
use crate::cli::status::Status;

#[derive(Args)]
#[command(after_help = "Example:\n  source <(marble-escape completions bash)")]
pub struct Options {
    /// The shell
    shell: Shell,
}

pub fn run(options: &Options, common: &Common, program: clap::Command) -> Result<Status> {
    let mut script = Vec::new();
    let command = &mut if options.shell == Shell::Zsh { without_files(&program) } else { program };
    clap_complete::generate(options.shell, command, "marble-escape", &mut script);
    let script = script
        .replace(":: :_marble-escape_commands", ":: :{_marble-escape_commands; _files}")
        // For bash, the generator spells the name's hyphen in two ways, and compares them.
        .replace("marble__subcmd__escape", "marble__escape");
    let mut output = common.open_output(&[])?;
    output.write(script)?;
    output.finish()?;
    Ok(Status::Fine)
}

/// The script for zsh looks for a command behind the default command's FILE, where there never is
/// one. So it is made without that, and files are then offered beside the commands.
fn without_files(all: &clap::Command) -> clap::Command {
    let options = all.get_arguments().filter(|argument| !argument.is_positional());
    clap::Command::new("marble-escape")
        .version(env!("CARGO_PKG_VERSION"))
        .args(options)
        .subcommands(all.get_subcommands())
}
