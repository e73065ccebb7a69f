//! A file of claims, and why it may not have one for each board.

use std::cmp::Ordering;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};

use crate::cli::output::is_standard_stream;
use crate::cli::terminal::messages::{self, counted, name_of};
use crate::read::source::{Decoding, Source};
use crate::tools::verify::{ClaimLines, Tally};

/// Claims behind the last board are counted up to this many, since a pipe may never end.
const MOST_SURPLUS: usize = 100_000_000;

pub struct ClaimFile {
    name: String,
    lines: ClaimLines<'static>,
}

impl ClaimFile {
    /// A line of more than `longest` bytes is cut just past that.
    pub fn open(
        path: &Path,
        decoding: Decoding,
        has_pairs: bool,
        longest: usize,
    ) -> Result<ClaimFile> {
        let (name, source) = match is_standard_stream(path) {
            true => ("<stdin>".to_owned(), Source::standard_input(None, decoding)),
            false => (
                name_of(path),
                File::open(path).and_then(|file| Source::file(file, None, decoding)),
            ),
        };
        let source = source.with_context(|| format!("cannot read {name}"))?;
        Ok(ClaimFile { name, lines: ClaimLines::new(source, has_pairs).with_longest(longest) })
    }

    /// Empty once they have run out.
    pub fn next(&mut self) -> Result<&[u8]> {
        Ok(self.next_if_any()?.unwrap_or_default())
    }

    fn next_if_any(&mut self) -> Result<Option<&[u8]>> {
        self.lines.next_claim().with_context(|| format!("cannot read {}", self.name))
    }

    /// Returns whether it had a claim for each board, and no more.
    pub fn close(mut self, boards: u64) -> Result<bool> {
        for _ in 0..MOST_SURPLUS {
            if self.next_if_any()?.is_none() {
                break;
            }
        }
        let Tally { claims, blanks, starts_with_title, has_moves_below_count } = self.lines.tally();
        let cause = match claims.cmp(&boards) {
            Ordering::Equal => return Ok(true),
            Ordering::Less if claims == 1 => "the solver may read only one board",
            Ordering::Less => "the solver may have stopped early, or skipped a board",
            _ if has_moves_below_count => "moves on a line of their own need --problem 15644",
            _ if starts_with_title => {
                "its first line looks like a title, which shifts every claim; a table with boards and claims goes to verify alone"
            }
            _ if blanks > 0 => {
                "each of its blank lines is a missing claim, and shifts those behind it"
            }
            _ => "it may have debug lines, or a count on its first line, or be for other boards",
        };
        let (claims, boards) = (counted(claims, "claim"), counted(boards, "board"));
        messages::error(format_args!("{} has {claims} for {boards}: {cause}", self.name));
        Ok(false)
    }
}
