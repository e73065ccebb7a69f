//! The program: arguments, terminal, signals and exit status, and a file for each command.

mod commands;
mod files;
mod hardest;
mod judge;
mod options;
mod output;
mod problem;
mod records;
mod signals;
mod status;
mod terminal;

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::Result;
use clap::{CommandFactory, Parser};

use self::commands::Arguments;
use self::output::{ClosedPipe, Output};
use self::status::Status;
use self::terminal::messages;
use crate::printable::printable;

/// Runs the program, whose name is the first argument, and returns its status.
pub fn main(arguments: Vec<OsString>) -> u8 {
    signals::watch_if_first_process();
    let outcome = match Arguments::try_parse_from(&arguments) {
        Ok(parsed) => commands::run(parsed, arguments.first().cloned().unwrap_or_default()),
        Err(error) if error.use_stderr() => {
            // The message quotes the arguments, so it is made again from ones that are safe to show.
            let shown = arguments.iter().map(|argument| printable(argument.as_encoded_bytes()));
            let _ = Arguments::try_parse_from(shown).err().unwrap_or(error).print();
            return 2;
        }
        Err(help) => print_help(&help),
    };
    signals::resume_if_fatal();
    match outcome {
        Ok(status) => status as u8,
        Err(error) if error.is::<ClosedPipe>() => 0,
        Err(error) => {
            messages::error(format_args!("{error:#}"));
            2
        }
    }
}

/// Every command and option, with its help.
pub fn command_line() -> clap::Command {
    Arguments::command()
}

fn print_help(help: &clap::Error) -> Result<Status> {
    Output::open(None, &[])?.check(help.print().and_then(|()| io::stdout().flush()))?;
    Ok(Status::Fine)
}
