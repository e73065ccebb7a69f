//! Where a run of rows ends when there is no size or blank line to say so, and whether it was a
//! board at all. In a plain file every row goes on; all doubt comes with code and prose.

use super::kind::{Part, Setting};
use super::spelling::{Content, is_quote};

/// What the rows so far look like.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outline {
    rows: usize,
    last_width: usize,
    last_lead: usize,
    ends_in_wall: bool,
    ends_in_doubt: bool,
    has_excerpt: bool,
    /// Whether some row has floor or a piece between two walls.
    has_inside: bool,
    /// Whether some row has a piece, and could be nothing but a row.
    is_marked: bool,
}

impl Outline {
    pub fn add(&mut self, row: Part<'_>, width: usize) {
        let (span, is_doubtful) = (row.span, row.setting == Setting::Doubtful);
        let is_piece =
            |symbol| symbol == '/' || matches!(Content::of(symbol), Some(Content::Piece(_)));
        let is_named = row.setting != Setting::Alone
            && span.line[..span.start].iter().any(u8::is_ascii_alphabetic);
        (self.rows, self.last_width, self.last_lead) = (self.rows + 1, width, lead(row));
        (self.ends_in_wall, self.ends_in_doubt) = (span.is_wall(), is_doubtful);
        self.has_excerpt |= row.setting != Setting::Alone;
        self.has_inside |= match is_doubtful {
            true => span.is_walled() && span.bytes().iter().any(|byte| b".RBO".contains(byte)),
            false => !self.ends_in_wall,
        };
        self.is_marked |=
            !is_doubtful && !is_named && span.symbols().any(|(_, symbol)| is_piece(symbol));
    }

    /// Whether the next row belongs to the same board.
    pub fn goes_on_with(&self, row: Part<'_>, width: usize) -> bool {
        let (is_wall, is_doubtful) = (row.span.is_wall(), row.setting == Setting::Doubtful);
        let is_misfit =
            (self.has_excerpt || row.setting != Setting::Alone) && width != self.last_width;
        if self.ends_in_wall && self.has_inside {
            // The board may be complete, and more code before a wall starts the next.
            let starts_another =
                row.setting == Setting::StartOfBoard || (is_wall && lead(row) > self.last_lead);
            !(is_doubtful || is_misfit || starts_another)
        } else if is_wall && !self.is_marked && (self.rows == 1 || !self.has_inside) {
            // This is a top row, unless the one before was.
            !(is_doubtful
                || is_misfit
                || self.ends_in_doubt
                || (self.has_excerpt && !self.ends_in_wall))
        } else {
            true
        }
    }

    /// Ruled lines, banners and rows that are only mentioned are notes.
    pub fn is_note(&self) -> bool {
        if self.rows <= 2 { !self.is_marked } else { self.has_excerpt && !self.has_inside }
    }
}

/// How much code leads up to a row, since the last comma or closing bracket. The first row of a
/// board has more than its others:
///
/// ```text
/// b = ["#####",        4
///      "#ROB#",        1
/// ```
fn lead(row: Part<'_>) -> usize {
    let text = &row.span.line[row.lead_start..row.span.start];
    let since_comma = text.iter().rev().take_while(|byte| !b",)]}\\".contains(byte));
    let is_escape = text.ends_with(b"\\n");
    let is_code =
        |&&byte: &&u8| is_quote(byte) || byte.is_ascii_alphabetic() || b"=([{".contains(&byte);
    if is_escape { 0 } else { since_comma.filter(is_code).count() }
}
