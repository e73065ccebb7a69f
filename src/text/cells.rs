//! Which words belong together as cells, and whether those are a row or a whole board.
//!
//! ```text
//! check("#ROB#", 1)     # R O B # red     #OR B#     #####/#ROB#/##### #####/#ORB#/#####
//!        -----          ---------         ------     ----------------- -----------------
//! ```

use bstr::ByteSlice;

use super::spelling::Span;
use super::words::{Mark, Marks};
use crate::puzzle::Size;

/// Marks that may stand between the rows on one line. Quotes and brackets keep rows apart.
const SOFT: &[Mark] = &[Mark::Blank, Mark::Comma, Mark::Sign, Mark::Equals, Mark::Star];

/// Words that have been joined so far.
struct Run<'a> {
    all: Span<'a>,
    last_word: Span<'a>,
    /// All behind the last slash.
    last_row: Span<'a>,
    /// The width of the row before the first slash.
    top: Option<usize>,
    /// Whether a quote may come before the next cell, as in `'#', 'R'` but not in `'# R', '# B'`.
    quotes_cells: bool,
}

/// The cells that start with this word, if any can.
pub fn starting_with(word: Span<'_>) -> Option<Span<'_>> {
    let next = || word.behind().first_word();
    let can_start = match word.bytes() {
        // The mark of a comment, as in `# #ROB#`.
        b"#" | b"##" => {
            let (gap, next) = next();
            !gap.has(Mark::Blank) || !matches!(next.bytes(), [b'#', _, _, ..]) || is_single(next)
        }
        // A spaced row that has lost its first wall. Just one sign before a wall numbers the row.
        _ if is_single(word) && !word.has(b'#') => is_single(next().1) && !next().1.has(b'#'),
        // The start of a raw string in Rust.
        b"r#" | b"r##" | b"br#" | b"@r#" => false,
        _ => word.has(b'#') && !is_hashtag(word),
    };
    let mut run = Run { all: word, last_word: word, last_row: word, top: None, quotes_cells: true };
    let mut up_to_wall = can_start.then_some(word)?;
    run.add(word);
    loop {
        let (gap, word) = run.all.behind().first_word();
        if !run.takes(gap, word) {
            return Some(if up_to_wall.is_walled() { up_to_wall } else { run.all });
        }
        run.quotes_cells &= gap.has(Mark::Quote) || run.last_word.start > run.all.start;
        run.add(word);
        if word.has(b'#') {
            up_to_wall = run.all;
        }
    }
}

impl<'a> Run<'a> {
    fn add(&mut self, word: Span<'a>) {
        (self.all.end, self.last_row.end, self.last_word) = (word.end, word.end, word);
        if let Some(slash) = word.bytes().rfind_byte(b'/') {
            let width = || self.all.slashed_rows().next().map_or(0, |row| row.tally().symbols);
            self.top = Some(self.top.unwrap_or_else(width));
            self.last_row.start = word.start + slash + 1;
        }
    }

    fn takes(&self, gap: Marks, word: Span<'_>) -> bool {
        let is_filler = gap.are_among(Marks::FILLER);
        let at_slash = self.last_word.bytes().ends_with(b"/") || word.bytes().starts_with(b"/");
        if word.bytes().is_empty() || (self.has_bottom() && !at_slash) {
            return false;
        }
        if is_single(self.last_word) && is_single(word) && !gap.has(Mark::Sign) {
            let is_quoted = gap.are_among(&[Mark::Blank, Mark::Comma, Mark::Quote]);
            return is_filler || (is_quoted && self.quotes_cells);
        }
        let (tally, is_closed) = (word.tally(), self.last_row.is_walled());
        if tally.walls == 0 || !self.all.has(b'#') {
            return is_filler && (tally.cells == tally.symbols || word.bytes() == b"/");
        }
        // One stray sign within a row is a damaged cell, but a quote ends a row that is complete.
        let is_complete =
            is_closed && (word.is_walled() || (gap.has(Mark::Quote) && self.top.is_none()));
        let is_stray = self.all.until(word).bytes().len() == 1 && !is_complete;
        let opens_remark = is_closed && is_remark_mark(word);
        match self.top {
            _ if opens_remark || !(gap.are_among(SOFT) || is_stray) => false,
            _ if at_slash => is_filler,
            Some(top) if word.has(b'/') => word.slashed_rows().next().is_some_and(|row| {
                let (row, cut_short) = (row.tally(), self.last_row.symbols().take(top).count());
                !row.is_wall() || cut_short + row.symbols <= top
            }),
            Some(_) => true,
            None if word.has(b'/') => false,
            None => !is_closed || word.is_walled() || tally.cells == tally.symbols,
        }
    }

    /// Whether it is a board with slashes whose last row is a wall as wide as its first.
    fn has_bottom(&self) -> bool {
        self.top.is_some_and(|top| {
            let row = self.last_row.symbols().map(|(_, symbol)| symbol);
            top <= *Size::SIDES.end() && row.eq(std::iter::repeat_n('#', top))
        })
    }
}

/// Whether a word is one symbol, or the `#/#` between two spaced rows.
fn is_single(word: Span<'_>) -> bool {
    match word.bytes() {
        [_] | b"#/#" | b"#/" | b"/#" => true,
        [b'\\' | 0x80.., ..] => word.symbols().nth(1).is_none(),
        _ => false,
    }
}

/// Such as `#door` or `#100`.
fn is_hashtag(span: Span<'_>) -> bool {
    let is_name = |(_, symbol): (_, char)| symbol.is_ascii_lowercase() || symbol.is_ascii_digit();
    matches!(span.bytes(), [b'#', _, ..]) && span.symbols().skip(1).all(is_name)
}

/// Whether a word is a `#` with a blank behind it.
pub fn is_remark_mark(word: Span<'_>) -> bool {
    word.bytes() == b"#" && word.behind().bytes().first().is_some_and(u8::is_ascii_whitespace)
}

/// Whether it is several words of one symbol each.
pub fn is_spaced(span: Span<'_>) -> bool {
    span.words().all(is_single) && span.words().nth(1).is_some()
}

/// Whether cells are a board with slashes between its rows.
pub fn is_slashed_board(span: Span<'_>) -> bool {
    if !span.has(b'/') {
        return false;
    }
    let (mut rows, mut walled, mut symbols, mut cells) = (0, 0, 0, 0);
    for row in span.slashed_rows() {
        let tally = row.tally();
        (rows, symbols, cells) = (rows + 1, symbols + tally.symbols, cells + tally.cells);
        walled += usize::from(row.symbols().next().is_some_and(|(_, symbol)| symbol == '#'));
    }
    let is_mostly_cells = walled > 0 && 4 * cells >= 3 * symbols;
    let could_be_row = symbols < *Size::SIDES.end() && (rows == 1 || span.bytes().ends_with(b"#"));
    match rows {
        // A board that was cut short, or else a row with a slash typed for a dot.
        0..=2 => is_mostly_cells && walled == rows && !could_be_row,
        // However garbled it is, it must keep its place among the answers.
        _ => is_mostly_cells || (walled >= 3 && 2 * walled > rows),
    }
}

/// Whether cells are a board that has lost its line ends, and not one row of boards side by side.
pub fn is_unfolded_board(span: Span<'_>, is_quoted: bool) -> bool {
    // No board has so few cells, and most rows do.
    let mut rows = span.words().filter(|&word| !is_single(word));
    let ends = (span.tally().symbols > 10).then(|| rows.next().zip(rows.skip(1).last()));
    let Some((top, bottom)) = ends.flatten() else { return false };
    let (tally, ends) = (span.tally(), [top, bottom].map(|row| u32::from(row.tally().is_wall())));
    ends[0] + ends[1] + tally.pieces.count_ones() >= 4
        || (is_quoted && ends == [1, 1] && !tally.is_wall())
}

/// Whether cells are a row, whole or damaged.
pub fn is_row(span: Span<'_>, is_quoted: bool) -> bool {
    let (tally, text) = (span.tally(), span.bytes());
    let digits = || text.iter().filter(|byte| byte.is_ascii_digit()).count();
    if tally.walls == 0
        || tally.symbols < 2
        || is_hashtag(span)
        || (!span.is_walled() && digits() > 2)
    {
        return false;
    }
    if tally.is_mostly_cells() {
        return true;
    }
    let between_walls = text.find_byte(b'#').zip(text.rfind_byte(b'#'));
    let has_inside = between_walls.is_some_and(|(first, last)| {
        text[first..last].iter().any(|&byte| matches!(byte, b'.' | b'R' | b'B' | b'O'))
    });
    (tally.symbols == 3 && tally.cells == 2 && digits() == 0)
        || (span.is_walled() && is_quoted)
        || (has_inside && (span.words().nth(1).is_none() || is_spaced(span)))
}

/// The rows of a whole board. Where cells are spaced too, only `columns` tells where a row ends.
pub fn rows_of_board(board: Span<'_>, columns: Option<usize>) -> Vec<Span<'_>> {
    if board.has(b'/') {
        return board.slashed_rows().collect();
    }
    let words_in_row = columns.filter(|_| is_spaced(board)).unwrap_or(1).max(1);
    let words: Vec<_> = board.words().collect();
    words.chunks(words_in_row).map(|row| row[0].through(row[row.len() - 1])).collect()
}
