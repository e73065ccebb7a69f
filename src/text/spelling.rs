//! The spellings that are forgiven within a line.

use std::ops::Range;

use bstr::ByteSlice;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Wall,
    Floor,
    Piece(Piece),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Red,
    Blue,
    Hole,
}

impl Content {
    pub fn of(symbol: char) -> Option<Content> {
        match symbol {
            '#' => Some(Content::Wall),
            '.' => Some(Content::Floor),
            'R' | 'r' => Some(Content::Piece(Piece::Red)),
            'B' | 'b' => Some(Content::Piece(Piece::Blue)),
            'O' | 'o' | '0' => Some(Content::Piece(Piece::Hole)),
            _ => None,
        }
    }
}

impl Piece {
    pub const ALL: [Piece; 3] = [Piece::Red, Piece::Blue, Piece::Hole];

    pub fn name(self) -> &'static str {
        match self {
            Piece::Red => "red marble (R)",
            Piece::Blue => "blue marble (B)",
            Piece::Hole => "hole (O)",
        }
    }
}

/// Whether a character may stand between cells: blanks, the delimiters and quotes of
/// spreadsheets, and what is invisible, such as the byte-order marks of files that were joined.
pub fn is_filler(character: char) -> bool {
    matches!(character, ',' | ';' | '"' | '\u{FEFF}' | '\u{200B}') || character.is_whitespace()
}

/// A stretch of a line. It knows the whole line, so that a message can show it.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub line: &'a [u8],
    pub start: usize,
    pub end: usize,
}

impl<'a> Span<'a> {
    /// A line without its indentation, comment marks and trailing blanks.
    pub fn content_of(line: &'a [u8]) -> Span<'a> {
        let whole = Span { line, start: 0, end: line.len() }.trimmed();
        let bytes = whole.bytes();
        // A comment's opening or closing mark on its own is a note.
        if matches!(bytes, b"/*" | b"/**" | b"*/" | b"**/") {
            return whole;
        }
        let bytes = bytes.strip_suffix(b"*/").unwrap_or(bytes);
        let prefix = match bytes {
            [b'*', ..] | [b'/', b'/' | b'*', ..] => bytes.find_not_byteset(b"/*!"),
            _ => Some(0),
        };
        whole.part(prefix.unwrap_or(bytes.len())..bytes.len()).trimmed()
    }

    pub fn bytes(self) -> &'a [u8] {
        &self.line[self.start..self.end]
    }

    /// The range counts from this span's start.
    pub fn part(self, range: Range<usize>) -> Span<'a> {
        Span { start: self.start + range.start, end: self.start + range.end, ..self }
    }

    /// All but the first `bytes` bytes.
    pub fn after(self, bytes: usize) -> Span<'a> {
        Span { start: self.start + bytes, ..self }
    }

    /// Without filler at either end.
    pub fn trimmed(self) -> Span<'a> {
        let rest = self.bytes().trim_start_with(is_filler);
        let start = self.end - rest.len();
        Span { start, end: start + rest.trim_end_with(is_filler).len(), ..self }
    }

    /// The characters that are not filler, each with its offset in the line. Bytes that are not
    /// UTF-8 count as U+FFFD.
    pub fn symbols(self) -> impl Iterator<Item = (usize, char)> {
        let characters = self.bytes().char_indices();
        characters
            .filter(|&(_, _, character)| !is_filler(character))
            .map(move |(offset, _, symbol)| (self.start + offset, symbol))
    }

    /// The parts between separators, less those with no symbol.
    pub fn split(self, is_separator: fn(char) -> bool) -> impl Iterator<Item = Span<'a>> {
        let separators = self.bytes().char_indices().filter(move |&(_, _, c)| is_separator(c));
        let length = self.end - self.start;
        let mut start = 0;
        separators
            .map(|(from, to, _)| (from, to))
            .chain([(length, length)])
            .map(move |(end, next)| self.part(std::mem::replace(&mut start, next)..end).trimmed())
            .filter(|part| part.start < part.end)
    }
}
