//! Whole programs against each other: this one in several ways, other solvers, and a line count.

use std::ffi::OsString;
use std::fs::File;
use std::hint::black_box;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use cpu_time::ThreadTime;

use super::course::Course;
use super::process::{self, Finished};
use super::race::{Entrant, Lap, Runner};
use crate::cli::options::Common;
use crate::cli::terminal::messages::counted;
use crate::engine::Engine;
use crate::printable::printable;
use crate::simd::InstructionSet;

/// Makes the rows of one course.
pub struct Lineup<'a> {
    pub course: Rc<Course>,
    pub common: &'a Common,
    pub timeout: Option<Duration>,
}

impl Lineup<'_> {
    /// This program, reading standard input as a rival must.
    pub fn ours(&self, engine: Engine) -> Entrant {
        let name = match engine {
            Engine::Auto => "marble-escape".to_owned(),
            _ => format!("marble-escape {engine}"),
        };
        let threads = self.common.threads().to_string();
        self.own_program(name, &["--engine", engine.name(), "-j", &threads], "-".as_ref()).enter()
    }

    pub fn rival(&self, words: &[OsString]) -> Entrant {
        let name = printable(words.join(" ".as_ref()).as_encoded_bytes());
        self.program(name, "", words.to_vec()).enter()
    }

    /// A count of the lines, and this program on text and on a packed file, which go in `folder`.
    pub fn end_to_end(&self, folder: &Path) -> Result<Vec<Entrant>> {
        let files =
            [("text", folder.join("boards.txt")), ("packed", folder.join("boards.marbles"))];
        let count = LineCount { file: files[0].1.clone(), boards: self.course.boards() };
        let mut entrants = vec![Entrant::new("line count".to_owned(), "", count)];
        let most = self.common.threads().get();
        let doubling = (0..).map(|power| 1 << power).take_while(|&threads| threads < most);
        for (form, file) in &files {
            let filter = self.own_program("filter".to_owned(), &["filter", "-", "-o"], file);
            // This failure is ours, so it must not pass for a verdict on a solver.
            filter
                .run(Stdio::null(), Stdio::inherit())
                .map_err(|error| anyhow!("cannot write the {form} file: {error:#}"))?;
            entrants.extend(doubling.clone().chain([most]).map(|threads| {
                let name = format!("{form}, {}", counted(threads as u64, "thread"));
                self.own_program(name, &["-j", &threads.to_string()], file).enter()
            }));
        }
        Ok(entrants)
    }

    fn own_program(&self, name: String, options: &[&str], file: &Path) -> Program {
        let mut words = vec![self.common.own_name.clone()];
        words.extend(options.iter().map(OsString::from).chain([file.into()]));
        self.program(name, InstructionSet::chosen().name(), words)
    }

    fn program(&self, name: String, instructions: &'static str, words: Vec<OsString>) -> Program {
        // A plain search in a compiled language needs a fraction of this.
        let ample = Duration::from_secs(20 + self.course.boards() as u64 / 5_000);
        let timeout = self.timeout.unwrap_or(ample);
        Program { name, instructions, words, timeout, course: self.course.clone() }
    }
}

/// A command with the course as its standard input.
struct Program {
    name: String,
    instructions: &'static str,
    words: Vec<OsString>,
    timeout: Duration,
    course: Rc<Course>,
}

impl Program {
    fn enter(self) -> Entrant {
        Entrant::new(self.name.clone(), self.instructions, self)
    }

    fn run(&self, output: Stdio, errors: Stdio) -> Result<Finished> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(self.course.open()?).stdout(output).stderr(errors);
        let most_output = 4096 + 32 * self.course.boards();
        process::run(&mut command, self.timeout, most_output).with_context(|| self.name.clone())
    }
}

impl Runner for Program {
    fn check(&mut self) -> Result<()> {
        let Finished { output, .. } = self.run(Stdio::piped(), Stdio::inherit())?;
        self.course.check(&output).with_context(|| self.name.clone())
    }

    fn lap(&mut self) -> Result<Lap> {
        let Finished { clock, cpu, .. } = self.run(Stdio::null(), Stdio::null())?;
        Ok(Lap { boards: self.course.boards(), pieces: vec![clock], cpu })
    }
}

/// What `wc -l` does, which is little more than read the file. Not every system has a fast `wc`.
struct LineCount {
    file: PathBuf,
    boards: usize,
}

impl Runner for LineCount {
    fn check(&mut self) -> Result<()> {
        self.lap().map(drop)
    }

    fn lap(&mut self) -> Result<Lap> {
        let mut buffer = vec![0; 1 << 16];
        let (cpu, started) = (ThreadTime::try_now()?, Instant::now());
        let mut file = File::open(&self.file)?;
        while let bytes @ 1.. = file.read(&mut buffer)? {
            black_box(memchr::memchr_iter(b'\n', &buffer[..bytes]).count());
        }
        Ok(Lap { boards: self.boards, pieces: vec![started.elapsed()], cpu: cpu.try_elapsed()? })
    }
}
