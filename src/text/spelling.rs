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
    #[inline]
    pub fn of(symbol: char) -> Option<Content> {
        // A table, since branches on the cells of a board cannot be predicted.
        const ASCII: [Option<Content>; 128] = {
            let (mut table, mut byte) = ([None; 128], 0);
            while byte < 128 {
                table[byte as usize] = match byte {
                    b'#' => Some(Content::Wall),
                    b'.' => Some(Content::Floor),
                    b'R' | b'r' => Some(Content::Piece(Piece::Red)),
                    b'B' | b'b' => Some(Content::Piece(Piece::Blue)),
                    b'O' | b'o' | b'0' => Some(Content::Piece(Piece::Hole)),
                    _ => None,
                };
                byte += 1;
            }
            table
        };
        *ASCII.get(symbol as usize)?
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
#[inline]
pub fn is_filler(character: char) -> bool {
    Content::of(character).is_none()
        && (matches!(character, ',' | ';' | '"' | '\'' | '\u{FEFF}' | '\u{200B}')
            || character.is_whitespace())
}

#[inline]
pub fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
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
    #[inline]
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

    /// The gap up to a later span.
    pub fn until(self, later: Span<'_>) -> Span<'a> {
        Span { start: self.end, end: later.start, ..self }
    }

    /// Whether it has three symbols or more, and a wall at either end.
    pub fn is_walled(self) -> bool {
        matches!(self.bytes(), [b'#', .., b'#']) && self.symbols().nth(2).is_some()
    }

    /// Whether it is nothing but wall.
    pub fn is_wall(self) -> bool {
        self.symbols().all(|(_, symbol)| symbol == '#')
    }

    /// Without filler at either end.
    pub fn trimmed(self) -> Span<'a> {
        let is_symbol = |byte: Option<&u8>| {
            byte.is_some_and(|&byte| byte.is_ascii() && !is_filler(byte.into()))
        };
        if is_symbol(self.bytes().first()) && is_symbol(self.bytes().last()) {
            return self;
        }
        let rest = self.bytes().trim_start_with(is_filler);
        let start = self.end - rest.len();
        Span { start, end: start + rest.trim_end_with(is_filler).len(), ..self }
    }

    /// The characters that are not filler, each with its offset in the line. Bytes that are not
    /// UTF-8 count as U+FFFD.
    #[inline]
    pub fn symbols(self) -> impl Iterator<Item = (usize, char)> {
        let mut rest = self.bytes();
        let characters = std::iter::from_fn(move || {
            let (character, bytes) = match *rest.first()? {
                byte @ ..0x80 => (Some(byte.into()), 1),
                _ => bstr::decode_utf8(rest),
            };
            let offset = self.end - rest.len();
            rest = &rest[bytes..];
            Some((offset, character.unwrap_or(char::REPLACEMENT_CHARACTER)))
        });
        characters.filter(|&(_, character)| !is_filler(character))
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
