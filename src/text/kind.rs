//! What a line is. That never depends on the lines around it, which is what lets a file be cut
//! into chunks.

use bstr::ByteSlice;

use super::spelling::{Content, Span, is_filler};
use crate::puzzle::Size;

/// The two numbers of a size line, which may be impossible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declared {
    pub rows: usize,
    pub columns: usize,
}

impl Declared {
    pub fn is_possible(self) -> bool {
        Size::new(self.rows, self.columns).is_ok()
    }
}

#[derive(Clone, Copy)]
pub enum Kind<'a> {
    Blank,
    Size(Declared),
    /// A board on one line.
    Whole {
        size: Option<Declared>,
        rows: Span<'a>,
    },
    Row {
        width: usize,
    },
    Note,
}

/// A line, or an excerpt from one.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub span: Span<'a>,
    pub kind: Kind<'a>,
    pub setting: Setting,
    /// Where in the line the part before it ends.
    pub lead_start: usize,
}

/// What stands around a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// Nothing but filler and comment marks.
    Alone,
    /// Code or a remark.
    Code,
    /// The same, and the line goes on to hold a whole board.
    StartOfBoard,
    /// It may be something else, and counts only where a board needs it.
    Doubtful,
}

impl<'a> Kind<'a> {
    #[inline]
    pub fn of(content: Span<'a>) -> Kind<'a> {
        if content.bytes().is_empty() {
            return Kind::Blank;
        }
        if let Some((size, rest)) = leading_size(content) {
            if rest.bytes().is_empty() {
                return Kind::Size(size);
            }
            // `# 0 0 B #` is a row with two holes.
            if size != (Declared { rows: 0, columns: 0 })
                && (is_slashed_board(rest) || row_width(rest).is_some())
            {
                return Kind::Whole { size: Some(size), rows: rest };
            }
        }
        if !content.bytes().contains(&b'#') {
            return Kind::Note;
        }
        if is_slashed_board(content) {
            return Kind::Whole { size: None, rows: content };
        }
        row_width(content).map_or(Kind::Note, |width| Kind::Row { width })
    }

    pub fn starts_board(self) -> bool {
        matches!(self, Kind::Size(_) | Kind::Whole { .. })
    }
}

/// The number, if the line is nothing else.
pub fn lone_number(content: Span<'_>) -> Option<usize> {
    leading_number(content).and_then(|(number, rest)| rest.bytes().is_empty().then_some(number))
}

/// The rows of a board on one line.
pub fn rows_of_whole(size: Option<Declared>, rows: Span<'_>) -> Vec<Span<'_>> {
    if rows.bytes().contains(&b'/') {
        return rows.split(|character| character == '/').collect();
    }
    let words: Vec<Span<'_>> = rows.split(is_filler).collect();
    // Where blanks stand between cells as well, only the size tells where a row ends.
    let has_spaced_cells = words.iter().all(|word| word.symbols().count() == 1);
    let words_in_row = size.filter(|_| has_spaced_cells).map_or(1, |size| size.columns.max(1));
    words.chunks(words_in_row).map(|row| Span { end: row[row.len() - 1].end, ..row[0] }).collect()
}

fn leading_size(content: Span<'_>) -> Option<(Declared, Span<'_>)> {
    content.bytes().first().filter(|&&byte| byte == b'#' || byte.is_ascii_digit())?;
    let after = |span, mark: &str| -> Option<Span<'_>> {
        Span::bytes(span).starts_with_str(mark).then(|| Span::after(span, mark.len()).trimmed())
    };
    let (rows, rest) = leading_number(after(content, "#").unwrap_or(content))?;
    let rest = ["x", "X", "×"].into_iter().find_map(|times| after(rest, times)).unwrap_or(rest);
    let (columns, rest) = leading_number(rest)?;
    Some((Declared { rows, columns }, rest))
}

/// A number too large to hold becomes the largest that is.
fn leading_number(span: Span<'_>) -> Option<(usize, Span<'_>)> {
    let digits = span.bytes().iter().take_while(|byte| byte.is_ascii_digit());
    let (length, number) = digits.fold((0, 0usize), |(length, number), digit| {
        (length + 1, number.saturating_mul(10).saturating_add(usize::from(digit - b'0')))
    });
    (length > 0).then(|| (number, span.after(length).trimmed()))
}

/// The number of symbols, if there is a wall among them and three quarters are cells.
pub fn row_width(span: Span<'_>) -> Option<usize> {
    let (mut symbols, mut cells, mut has_wall) = (0, 0, false);
    for (_, symbol) in span.symbols() {
        symbols += 1;
        cells += usize::from(Content::of(symbol).is_some());
        has_wall |= symbol == '#';
    }
    (has_wall && 4 * cells >= 3 * symbols).then_some(symbols)
}

pub fn is_slashed_board(span: Span<'_>) -> bool {
    if !span.bytes().contains(&b'/') {
        return false;
    }
    let (mut parts, mut walled, mut symbols, mut cells) = (0, 0, 0, 0);
    for part in span.split(|character| character == '/') {
        parts += 1;
        walled += usize::from(part.bytes().starts_with(b"#"));
        symbols += part.symbols().count();
        cells += part.symbols().filter(|&(_, symbol)| Content::of(symbol).is_some()).count();
    }
    let is_mostly_cells = walled > 0 && 4 * cells >= 3 * symbols;
    let could_be_row = symbols < *Size::SIDES.end() && (parts == 1 || span.bytes().ends_with(b"#"));
    match parts {
        // A board that was cut short, or else a row with a slash typed for a dot.
        0..=2 => is_mostly_cells && walled == parts && !could_be_row,
        // However garbled it is, it must keep its place among the answers.
        _ => is_mostly_cells || (walled >= 3 && 2 * walled > parts),
    }
}
