//! This program against another solver: whole processes, on one file as standard input.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};

use super::ROUNDS;
use super::report::{Row, Table};
use crate::cli::messages;
use crate::cli::messages::counted;
use crate::cli::options::Common;
use crate::engine::{Engine, Solver};
use crate::puzzle::Board;
use crate::simd::InstructionSet;
use crate::text::printable;
use crate::text::{Form, write_board};

/// Of a word that the other solver prints, no more is kept.
const LONGEST_WORD: usize = 40;

/// The other solver failed, which is a verdict on it and no error of the run.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Disqualified(String);

/// Boards in the Baekjoon format, which is all that other solvers read, in a file with no name.
pub struct Course {
    file: BufWriter<File>,
    hash: crc32fast::Hasher,
    solver: Solver,
    answers: Vec<i16>,
    text: Vec<u8>,
}

type Watch<'a> = &'a dyn Fn(&mut dyn BufRead) -> Result<()>;

pub struct Entrant {
    name: String,
    instructions: &'static str,
    words: Vec<OsString>,
}

impl Entrant {
    pub fn ours(engine: Engine, common: &Common) -> Entrant {
        let options =
            ["--engine", engine.name(), "-j", &common.threads().to_string()].map(OsString::from);
        let is_default = engine == Engine::Auto;
        Entrant {
            name: if is_default {
                "marble-escape".to_owned()
            } else {
                format!("marble-escape {engine}")
            },
            instructions: InstructionSet::chosen().name(),
            words: [common.own_name.clone()].into_iter().chain(options).collect(),
        }
    }

    pub fn other(words: &[OsString]) -> Entrant {
        let name = printable(words.join(" ".as_ref()).as_encoded_bytes());
        Entrant { name, instructions: "", words: words.to_vec() }
    }

    /// `watch` gets the output, which is thrown away if there is no `watch`.
    fn run(&self, mut input: &File, watch: Option<Watch<'_>>) -> Result<()> {
        input.rewind()?;
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(input.try_clone()?);
        if watch.is_some() {
            command.stdout(Stdio::piped());
        } else {
            command.stdout(Stdio::null()).stderr(Stdio::null());
        }
        // It stays in our process group, so that Ctrl-C ends it too.
        let mut child = command
            .spawn()
            .with_context(|| format!("cannot run {}", messages::name_of(self.words[0].as_ref())))?;
        if let (Some(watch), Some(output)) = (watch, child.stdout.take())
            && let Err(error) = watch(&mut BufReader::new(output))
        {
            let _ = child.kill().and_then(|()| child.wait());
            return Err(error.context(self.name.clone()));
        }
        match child.wait()? {
            status if status.success() => Ok(()),
            status => Err(Disqualified(format!("{} ended with {status}", self.name)).into()),
        }
    }
}

impl Course {
    pub fn new() -> Result<Course> {
        let file = BufWriter::new(tempfile::tempfile().context("cannot make a temporary file")?);
        Ok(Course {
            file,
            hash: Default::default(),
            solver: Solver::new(),
            answers: Vec::new(),
            text: Vec::new(),
        })
    }

    pub fn add(&mut self, board: Board) -> Result<()> {
        self.text.clear();
        write_board(&mut self.text, &board, Form::Judge);
        self.hash.update(&self.text);
        self.answers.push(self.solver.fewest_tilts(&board).map_or(-1, u16::cast_signed));
        self.file.write_all(&self.text).context("cannot write a temporary file")
    }

    pub fn is_empty(&self) -> bool {
        self.answers.is_empty()
    }

    /// Checks everybody's answers, which warms them up too. Then they take turns.
    pub fn race(
        mut self,
        name: String,
        entrants: &[Entrant],
        mut after_round: impl FnMut(),
    ) -> Result<Table> {
        self.file.flush().context("cannot write a temporary file")?;
        let (file, boards) = (self.file.get_ref(), self.answers.len());
        for entrant in entrants {
            entrant.run(file, Some(&|output| self.check(&name, output)))?;
        }
        let mut samples = vec![[0.0; ROUNDS]; entrants.len()];
        for round in 0..ROUNDS {
            for (entrant, samples) in entrants.iter().zip(&mut samples) {
                let started = Instant::now();
                entrant.run(file, None)?;
                samples[round] = started.elapsed().as_nanos() as f64 / boards as f64;
            }
            after_round();
        }
        let rows = entrants.iter().zip(&mut samples);
        let results = rows.map(|(entrant, samples)| {
            Row::new(entrant.name.clone(), entrant.instructions, samples)
        });
        Ok(Table {
            name,
            boards,
            hash: format!("{:08x}", self.hash.finalize()),
            results: results.collect(),
        })
    }

    fn check(&self, workload: &str, output: &mut dyn BufRead) -> Result<()> {
        let mut bytes = output.bytes();
        let mut next_word = || -> io::Result<Vec<u8>> {
            let is_blank = |byte: &io::Result<u8>| byte.as_ref().is_ok_and(u8::is_ascii_whitespace);
            let word = bytes.by_ref().skip_while(is_blank).take_while(|byte| !is_blank(byte));
            word.take(LONGEST_WORD).collect()
        };
        let all = counted(self.answers.len() as u64, "board");
        for (number, &answer) in (1..).zip(&self.answers) {
            let complaint = match next_word()? {
                word if word == itoa::Buffer::new().format(answer).as_bytes() => continue,
                word if word.is_empty() => format!(
                    "it answers {} of the {all} of {workload}, and must read boards until its input ends",
                    number - 1
                ),
                word => format!(
                    "board {number} of {workload} has the answer {answer}, but it prints {}",
                    printable(&word)
                ),
            };
            return Err(Disqualified(complaint).into());
        }
        if !next_word()?.is_empty() {
            return Err(Disqualified(format!(
                "it prints more than the answers to the {all} of {workload}"
            ))
            .into());
        }
        Ok(())
    }
}
