//! A file of claims, one a line. Whatever a line holds, it is one claim.

use std::io;

use memchr::memchr;

use super::claim::Claim;
use crate::read::source::{Source, Window};
use crate::read::text::{Ending, line};

const READ_BYTES: usize = 64 << 10;

/// What a file of claims has held so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Up to the last that is not blank.
    pub claims: u64,
    /// The blank ones among them.
    pub blanks: u64,
    /// Whether the first could not be read.
    pub starts_with_title: bool,
    /// Whether the first moves without a count came behind a count without moves.
    pub has_moves_below_count: bool,
}

/// Only so many of the first claims are looked at for a [`Tally`].
const CLAIMS_STUDIED: u64 = 100;

/// Claims, one after the other.
pub struct ClaimLines<'a> {
    lines: Lines<'a>,
    /// Whether moves are on the line below their count.
    has_pairs: bool,
    claim: Vec<u8>,
    /// A line that turned out to start the next claim.
    held: Option<Vec<u8>>,
    reading: Claim,
    was_lone_count: bool,
    handed_over: u64,
    tally: Tally,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Blank,
    /// With whether it is over 0, and so needs moves.
    Count(bool),
    Moves,
    Both,
    Other,
}

impl<'a> ClaimLines<'a> {
    /// With `has_pairs`, moves are on the line below their count.
    pub fn new(source: Source<'a>, has_pairs: bool) -> ClaimLines<'a> {
        ClaimLines {
            lines: Lines {
                source,
                window: Window::default(),
                at: 0,
                longest: line::LONGEST,
                line_end: None,
                has_ended: false,
            },
            has_pairs,
            claim: Vec::new(),
            held: None,
            reading: Claim::default(),
            was_lone_count: false,
            handed_over: 0,
            tally: Tally::default(),
        }
    }

    /// Sets the limit on a line's bytes.
    #[must_use]
    pub fn with_longest(mut self, longest: usize) -> ClaimLines<'a> {
        self.lines.longest = longest;
        self
    }

    /// What the file has held so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// One that is too long is cut just past the limit.
    #[inline]
    pub fn next_claim(&mut self) -> io::Result<Option<&[u8]>> {
        match self.held.take() {
            Some(line) => self.claim = line,
            None if self.lines.next_into(&mut self.claim)? => {}
            None => return Ok(None),
        }
        if self.has_pairs {
            self.add_moves()?;
        }
        self.handed_over += 1;
        if self.handed_over <= CLAIMS_STUDIED {
            let shape = shape(&mut self.reading, &self.claim);
            self.tally.starts_with_title |= self.handed_over == 1 && shape == Shape::Other;
            self.tally.has_moves_below_count |= self.was_lone_count && shape == Shape::Moves;
            self.was_lone_count = shape == Shape::Count(true);
        }
        if !line::without_mark(&self.claim).trim_ascii().is_empty() {
            self.tally.blanks += self.handed_over - 1 - self.tally.claims;
            self.tally.claims = self.handed_over;
        }
        Ok(Some(&self.claim))
    }

    /// A count always starts a new claim. Any other line belongs to the one above it if that is a
    /// count that needs moves, and moves belong to whatever stands in a count's place.
    fn add_moves(&mut self) -> io::Result<()> {
        let (first, mut below) = (shape(&mut self.reading, &self.claim), Vec::new());
        if matches!(first, Shape::Count(_) | Shape::Other) && self.lines.next_into(&mut below)? {
            match (first, shape(&mut self.reading, &below)) {
                (_, Shape::Moves) | (Shape::Count(true), Shape::Blank | Shape::Other) => {
                    self.claim.extend([b' '].into_iter().chain(below));
                }
                _ => self.held = Some(below),
            }
        }
        Ok(())
    }
}

fn shape(claim: &mut Claim, line: &[u8]) -> Shape {
    match (claim.read(line), claim.count) {
        (Err(_), _) if line.trim_ascii().is_empty() => Shape::Blank,
        (Err(_), None) => Shape::Other,
        (Ok(()), None) => Shape::Moves,
        (Ok(()), Some(count)) if claim.moves.is_empty() => Shape::Count(count > 0),
        (_, Some(_)) => Shape::Both,
    }
}

struct Lines<'a> {
    source: Source<'a>,
    window: Window,
    at: usize,
    longest: usize,
    /// LF, unless the first bytes have only CR: a stray CR must not make two claims of one.
    line_end: Option<u8>,
    has_ended: bool,
}

impl Lines<'_> {
    /// Returns whether there was a line.
    #[inline]
    fn next_into(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        line.clear();
        loop {
            let rest = &self.window.bytes()[self.at..];
            let end = self.line_end.and_then(|line_end| memchr(line_end, rest));
            let room = (self.longest + 2).saturating_sub(line.len());
            line.extend_from_slice(&rest[..end.unwrap_or(rest.len()).min(room)]);
            self.at += end.map_or(rest.len(), |end| end + 1);
            if end.is_some() || self.has_ended {
                line.pop_if(|byte| *byte == b'\r');
                return Ok(end.is_some() || !line.is_empty());
            }
            self.refill()?;
        }
    }

    fn refill(&mut self) -> io::Result<()> {
        self.source.start(&mut self.window);
        self.at = 0;
        let is_enough = |text: &[u8]| text.contains(&b'\n') || text.len() >= READ_BYTES;
        while !self.has_ended && !is_enough(self.window.bytes()) {
            let wanted = self
                .source
                .stored()
                .plain_bytes()
                .map_or(READ_BYTES, |bytes| READ_BYTES.min(bytes as usize + 1));
            self.has_ended = self.source.widen(&mut self.window, wanted)? == Ending::End;
            self.source.stored().check()?;
        }
        let (text, length) = (self.window.bytes(), self.window.bytes().len());
        let has_only_cr = || !text.contains(&b'\n') && text.contains(&b'\r');
        self.line_end.get_or_insert_with(|| if has_only_cr() { b'\r' } else { b'\n' });
        self.source.cut(&mut self.window, length);
        Ok(())
    }
}
