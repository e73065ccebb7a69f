use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::cli::Status;
use crate::cli::arguments::{Arguments, Common};
use crate::cli::output::Output;

#[derive(Args)]
#[command(after_help = "Example:\n  source <(marble-escape completions bash)")]
pub struct Options {
    /// The shell
    shell: Shell,
}

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut Arguments::command(), "marble-escape", &mut script);
    let mut output = Output::open(common.output.as_deref(), &[])?;
    output.write(script)?;
    output.finish()?;
    Ok(Status::Fine)
}
