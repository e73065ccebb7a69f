//! Records as CSV and JSON Lines.

pub mod drafts;
pub mod escape;
pub mod kept;

use std::path::Path;

use crate::printable::printable;
use crate::puzzle::{Board, Tilt};
use crate::read::text::ParseError;
use crate::tools::analysis::Analysis;
use crate::write::{Entry, Form, write_board};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RecordFormat {
    Csv,
    JsonLines,
}

/// Appends the fields of a record. Our first is always `index`.
pub struct FieldWriter<'a> {
    format: RecordFormat,
    out: &'a mut Vec<u8>,
}

impl RecordFormat {
    pub fn header(self, names: &[&str]) -> String {
        if self == RecordFormat::Csv {
            format!("index,{}\n", names.join(","))
        } else {
            String::new()
        }
    }

    #[inline]
    pub fn start(self, index: u64, out: &mut Vec<u8>) -> FieldWriter<'_> {
        self.start_with(&[], index, out)
    }

    /// `kept` has fields that come before the index, ready made.
    #[inline]
    pub fn start_with<'a>(self, kept: &[u8], index: u64, out: &'a mut Vec<u8>) -> FieldWriter<'a> {
        out.extend((self == RecordFormat::JsonLines).then_some(b'{'));
        out.extend_from_slice(kept);
        if self == RecordFormat::JsonLines {
            out.extend_from_slice(br#""index":"#);
        }
        out.extend_from_slice(itoa::Buffer::new().format(index).as_bytes());
        self.fields(out)
    }

    /// For a record whose start is written elsewhere.
    #[inline]
    pub fn fields(self, out: &mut Vec<u8>) -> FieldWriter<'_> {
        FieldWriter { format: self, out }
    }

    /// The field `file`, to end records with.
    pub fn file_field(self, path: &Path) -> Vec<u8> {
        let (mut field, name) = (Vec::new(), path.to_string_lossy());
        // `./` keeps a spreadsheet from seeing a formula and, unlike an apostrophe, leaves the path
        // valid.
        let is_guarded = self == RecordFormat::Csv && escape::starts_formula(&name) && name != "-";
        self.fields(&mut field)
            .text("file", &format!("{}{name}", if is_guarded { "./" } else { "" }));
        field
    }
}

impl FieldWriter<'_> {
    #[inline(always)]
    fn name(&mut self, name: &str) {
        self.out.push(b',');
        if self.format == RecordFormat::JsonLines {
            self.out.push(b'"');
            self.out.extend_from_slice(name.as_bytes());
            self.out.extend_from_slice(b"\":");
        }
    }

    #[inline(always)]
    pub fn empty(&mut self, name: &str) -> &mut Self {
        self.name(name);
        if self.format == RecordFormat::JsonLines {
            self.out.extend_from_slice(b"null");
        }
        self
    }

    #[inline(always)]
    pub fn number(&mut self, name: &str, number: impl itoa::Integer) -> &mut Self {
        self.name(name);
        self.out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        self
    }

    /// Always with a point or an exponent, so that no reader takes the column for whole numbers.
    pub fn fraction(&mut self, name: &str, number: f64) -> &mut Self {
        self.name(name);
        self.out.extend(format!("{number:?}").bytes());
        self
    }

    /// Writes text of our own, which needs no quotes in CSV. With no bytes, the field is empty.
    #[inline(always)]
    pub fn word(&mut self, name: &str, bytes: impl ExactSizeIterator<Item = u8>) -> &mut Self {
        if bytes.len() == 0 {
            return self.empty(name);
        }
        self.name(name);
        let quote = (self.format == RecordFormat::JsonLines).then_some(b'"');
        self.out.extend(quote);
        self.out.extend(bytes);
        self.out.extend(quote);
        self
    }

    #[inline(always)]
    fn tilts(&mut self, name: &str, tilts: &[Tilt]) -> &mut Self {
        self.word(name, tilts.iter().map(|&tilt| tilt as u8))
    }

    /// Quoted in CSV too, or readers that guess the dialect take # for a comment mark.
    #[inline(always)]
    pub fn board(&mut self, board: &Board) -> &mut Self {
        self.name("board");
        self.out.push(b'"');
        write_board(self.out, board, Form::OneLine);
        self.out.pop();
        self.out.push(b'"');
        self
    }

    /// Anybody's text. It stays on one line, so in CSV its line ends become escapes.
    pub fn text(&mut self, name: &str, text: &str) -> &mut Self {
        match self.format {
            _ if text.is_empty() => self.empty(name),
            RecordFormat::Csv => self.quoted(name, &printable(text.as_bytes())),
            RecordFormat::JsonLines => self.quoted(name, text),
        }
    }

    fn quoted(&mut self, name: &str, text: &str) -> &mut Self {
        self.name(name);
        self.format.write_quoted(text.as_bytes(), self.out);
        self
    }

    /// The fields of `solve`, for a valid board.
    #[inline(always)]
    pub fn answer(&mut self, Entry { board, fewest_tilts, moves }: Entry<'_>) -> &mut Self {
        self.board(board)
            .number("tilts", fewest_tilts.map_or(-1, i32::from))
            .tilts("moves", moves)
            .empty("error")
    }

    /// The same for a damaged one.
    pub fn damage(&mut self, file: &str, error: &ParseError) -> &mut Self {
        self.empty("board").empty("tilts").empty("moves").text("error", &located(file, error))
    }

    /// The fields of `--analyse`. Solutions over the limit do not count.
    pub fn analysis(&mut self, analysis: &Analysis, is_within_limit: bool) -> &mut Self {
        self.number("solutions", if is_within_limit { analysis.solutions() } else { 0 })
            .tilts("first_tilts", if is_within_limit { analysis.first_tilts() } else { &[] })
            .number("positions", analysis.positions())
    }

    /// The field of `--prompt`, if there is a board to ask about.
    #[inline]
    pub fn prompt(&mut self, board: Option<&Board>) -> &mut Self {
        match board {
            Some(board) => self.quoted("prompt", &board.prompt()),
            None => self,
        }
    }

    /// Fields that were written elsewhere.
    #[inline(always)]
    pub fn ready_made(&mut self, fields: &[u8]) -> &mut Self {
        self.out.extend_from_slice(fields);
        self
    }

    /// `last` has further fields, ready made.
    #[inline(always)]
    pub fn end(&mut self, last: &[u8]) {
        self.ready_made(last);
        self.out.extend((self.format == RecordFormat::JsonLines).then_some(b'}'));
        self.out.push(b'\n');
    }
}

pub const ANSWER_FIELDS: [&str; 4] = ["board", "tilts", "moves", "error"];
pub const ANALYSIS_FIELDS: [&str; 3] = ["solutions", "first_tilts", "positions"];

pub fn located(file: &str, error: &ParseError) -> String {
    format!("line {}, column {} of {file}: {}", error.line(), error.column(), error.reason())
}
