//! The program, end to end.

#![cfg(unix)]

mod bench;
mod data_sets;
mod defaults;
mod docs;
mod faults;
mod inputs;
mod judge;
mod judge_sources;
mod kept;
mod large;
mod makers;
mod output;
mod promise;
mod solve;
mod verify;

use std::io::Write;
use std::process::{Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_marble-escape");

const WIN_IN_TWO: &str = "4 7\n#######\n#R...B#\n####O##\n#######\n";
const NO_WIN: &str = "#####/#ORB#/#####\n";
const WIN_IN_17: &str = "######/#RB#.#/#....#/##.O##/##...#/######\n";
const NO_HOLE: &str = "#####/#R.B#/#####\n";

struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Outcome {
    /// The output of a run in which all was well.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    fn fails(self, status: i32, message: &str) -> Outcome {
        assert!(
            self.status == Some(status) && self.stderr.contains(message),
            "{:?}: {}",
            self.status,
            self.stderr
        );
        self
    }
}

fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: output.status.code(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// Runs the program with arguments that hold no blanks.
fn run(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    finish(Command::new(PROGRAM).args(arguments.split_whitespace()), input)
}

/// Runs a script in an empty folder, in which `me` is the program and `$ME` its path.
fn script(script: &str, input: impl AsRef<[u8]>) -> Outcome {
    stop_ignoring_signals();
    let folder = tempfile::tempdir().unwrap();
    let script = format!("me() {{ \"$ME\" \"$@\"; }}\n{script}");
    finish(
        Command::new("bash").args(["-c", &script]).env("ME", PROGRAM).current_dir(&folder),
        input,
    )
}

/// A background job or `nohup` ignores some signals, and children would inherit that. They do not
/// inherit a handler, so this one does what the signal would.
fn stop_ignoring_signals() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};

        static ONCE: std::sync::Once = std::sync::Once::new();
        ONCE.call_once(|| {
            for signal in [SIGHUP, SIGINT, SIGQUIT] {
                let always = std::sync::Arc::new(true.into());
                signal_hook::flag::register_conditional_default(signal, always).unwrap();
            }
        });
    }
}
