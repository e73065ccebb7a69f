//! The spellings that are forgiven within a line.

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
    pub const fn of(symbol: char) -> Option<Content> {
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
        if symbol.is_ascii() { ASCII[symbol as usize] } else { None }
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

/// A stretch of a line. It knows the whole line, so that a message can show it.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub line: &'a [u8],
    pub start: usize,
    pub end: usize,
}

/// What the symbols of a span add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub symbols: usize,
    pub cells: usize,
    pub walls: usize,
    /// A bit for each kind of [`Piece`].
    pub pieces: u8,
}

impl Tally {
    pub fn is_wall(self) -> bool {
        self.walls == self.symbols
    }

    pub fn is_mostly_cells(self) -> bool {
        4 * self.cells >= 3 * self.symbols
    }
}

impl<'a> Span<'a> {
    pub fn bytes(self) -> &'a [u8] {
        &self.line[self.start..self.end]
    }

    /// From its start to the end of a later span.
    pub fn through(self, later: Span<'_>) -> Span<'a> {
        Span { end: later.end, ..self }
    }

    /// The gap up to a later span.
    pub fn until(self, later: Span<'_>) -> Span<'a> {
        Span { start: self.end, end: later.start, ..self }
    }

    /// The rest of the line.
    pub fn behind(self) -> Span<'a> {
        Span { start: self.end, end: self.line.len(), ..self }
    }

    #[inline]
    pub fn has(self, byte: u8) -> bool {
        self.bytes().contains(&byte)
    }

    /// Whether it has three symbols or more, and a wall at either end.
    pub fn is_walled(self) -> bool {
        matches!(self.bytes(), [b'#', .., b'#'] | [b'\\', b'#', .., b'#'])
            && self.symbols().nth(2).is_some()
    }

    #[inline]
    pub fn tally(self) -> Tally {
        // For each byte, three counts of 16 bits, a bit for each piece, and one for "not so simple".
        static COUNTS: [u64; 256] = {
            let (mut counts, mut byte) = ([1 << 63; 256], 0u8);
            while byte < 128 {
                counts[byte as usize] = match (byte, Content::of(byte as char)) {
                    (b'\\' | ..b' ', _) => 1 << 63,
                    (b' ' | b',' | b';' | b'"' | b'\'', _) => 0,
                    (_, None) => 1,
                    (_, Some(Content::Floor)) => 1 | 1 << 16,
                    (_, Some(Content::Wall)) => 1 | 1 << 16 | 1 << 32,
                    (_, Some(Content::Piece(piece))) => 1 | 1 << 16 | 1 << (48 + piece as u8),
                };
                byte += 1;
            }
            counts
        };
        let counts = self.bytes().iter().map(|&byte| COUNTS[usize::from(byte)]);
        let (sum, any) =
            counts.fold((0u64, 0), |(sum, any), count| (sum.wrapping_add(count), any | count));
        if any >> 63 == 1 || self.bytes().len() > u16::MAX.into() {
            return self.plain_tally();
        }
        let [symbols, cells, walls] = [0, 16, 32].map(|shift| usize::from((sum >> shift) as u16));
        Tally { symbols, cells, walls, pieces: (any >> 48) as u8 }
    }

    pub(super) fn plain_tally(self) -> Tally {
        let mut tally = Tally::default();
        for content in self.symbols().map(|(_, symbol)| Content::of(symbol)) {
            tally.symbols += 1;
            tally.cells += usize::from(content.is_some());
            tally.walls += usize::from(content == Some(Content::Wall));
            if let Some(Content::Piece(piece)) = content {
                tally.pieces |= 1 << piece as u8;
            }
        }
        tally
    }

    /// Its characters, less filler and the backslashes of `\#`, `\.` and `\/`, each with its offset
    /// in the line. Bytes that are not UTF-8 count as U+FFFD.
    #[inline]
    pub fn symbols(self) -> impl Iterator<Item = (usize, char)> {
        let mut rest = self.bytes();
        let characters = std::iter::from_fn(move || {
            let (character, bytes) = match *rest {
                [] => return None,
                [b'\\', escaped @ (b'#' | b'.' | b'/'), ..] => (Some(escaped.into()), 2),
                [byte @ ..0x80, ..] => (Some(byte.into()), 1),
                _ => bstr::decode_utf8(rest),
            };
            let offset = self.end - rest.len();
            rest = &rest[bytes..];
            Some((offset, character.unwrap_or(char::REPLACEMENT_CHARACTER)))
        });
        characters.filter(|&(_, character)| !is_filler(character))
    }

    /// The parts between slashes, less those with no symbol.
    pub fn slashed_rows(self) -> impl Iterator<Item = Span<'a>> {
        let mut start = self.start;
        self.bytes().split(|&byte| byte == b'/').filter_map(move |part| {
            let whole = Span { start, end: start + part.len(), ..self };
            start = whole.end + 1;
            let escape = usize::from(whole.end < self.end && part.ends_with(b"\\"));
            let part = Span { end: whole.end - escape, ..whole };
            part.symbols().next().map(|(start, _)| Span { start, ..part })
        })
    }
}
