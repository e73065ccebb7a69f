//! The boards that whole programs are timed on, and the answers that they must give.

use std::fs::File;
use std::io::{BufWriter, Seek, Write};

use anyhow::{Context, Result};

use super::process::Disqualified;
use super::source::Source;
use crate::cli::status::Status;
use crate::cli::terminal::messages::counted;
use crate::cli::terminal::progress::Progress;
use crate::engine::Solver;
use crate::printable::printable;
use crate::write::{Form, write_board};

/// Of a word that a solver prints, no more is shown.
const LONGEST_WORD: usize = 40;
const BOARDS_BETWEEN_UPDATES: usize = 10_000;
const CANNOT_WRITE: &str = "cannot write a temporary file";

/// The boards are in the Baekjoon format, which is all that other solvers read, in a file with no name.
pub struct Course {
    pub name: String,
    pub hash: String,
    file: File,
    answers: Vec<i16>,
}

impl Course {
    pub fn new(source: Source) -> Result<(Course, Status)> {
        let mut file = BufWriter::new(tempfile::tempfile().context(CANNOT_WRITE)?);
        let (mut hash, mut solver) = (crc32fast::Hasher::new(), Solver::new());
        let (name, mut text, mut answers) = (source.name(), Vec::new(), Vec::new());
        let mut progress = Progress::new(None);
        let status = source.each(|board| {
            if answers.len().is_multiple_of(BOARDS_BETWEEN_UPDATES) {
                progress.update(answers.len() as u64, || format!("preparing {name}"));
            }
            text.clear();
            write_board(&mut text, &board, Form::Baekjoon);
            hash.update(&text);
            answers.push(solver.fewest_tilts(&board).map_or(-1, u16::cast_signed));
            file.write_all(&text).context(CANNOT_WRITE)
        })?;
        let file = file.into_inner().context(CANNOT_WRITE)?;
        Ok((Course { name, hash: format!("{:08x}", hash.finalize()), file, answers }, status))
    }

    pub fn boards(&self) -> usize {
        self.answers.len()
    }

    /// The file, for one reader at a time.
    pub fn open(&self) -> Result<File> {
        let mut file = self.file.try_clone()?;
        file.rewind()?;
        Ok(file)
    }

    pub fn check(&self, output: &[u8]) -> Result<(), Disqualified> {
        let mut words = output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let (name, all) = (&self.name, counted(self.boards() as u64, "board"));
        for (done, &answer) in self.answers.iter().enumerate() {
            return Err(Disqualified(match words.next() {
                Some(word) if word == itoa::Buffer::new().format(answer).as_bytes() => continue,
                Some(word) => format!(
                    "board {} of {name} has the answer {answer}, but it prints {}",
                    done + 1,
                    printable(&word[..word.len().min(LONGEST_WORD)])
                ),
                None => format!(
                    "it answers {done} of the {all} of {name}, and must read boards until its input ends"
                ),
            }));
        }
        match words.next() {
            Some(_) => {
                Err(Disqualified(format!("it prints more than the answers to the {all} of {name}")))
            }
            None => Ok(()),
        }
    }
}
