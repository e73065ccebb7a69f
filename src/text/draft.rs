//! Rows in, a board or the reason why not out.

use super::error::{Cause, ParseError};
use super::row::{Excerpt, Row};
use super::spelling::{Content, Piece};
use super::token::Declared;
use crate::puzzle::{Board, Inner, Size};

const LONGEST_SIDE: usize = *Size::SIDES.end();
/// Room for two boards, so that one standing on another can be found.
const MOST_ROWS: usize = 2 * LONGEST_SIDE + 1;

/// Rows that may be a board. It takes the same room however many it is given.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub size: Option<(Declared, Excerpt)>,
    pub rows: Vec<Row>,
    /// The first thing in its lines that `--strict` does not allow.
    pub objection: Option<ParseError>,
}

impl Draft {
    pub fn is_empty(&self) -> bool {
        self.size.is_none() && self.rows.is_empty()
    }

    /// Its size, if that is a possible one.
    pub fn declared(&self) -> Option<Declared> {
        self.size.as_ref().map(|&(size, _)| size).filter(|size| size.is_possible())
    }

    pub fn lacks_rows(&self) -> bool {
        self.declared().is_some_and(|size| self.rows.len() < size.rows)
    }

    pub fn start(&self) -> &Excerpt {
        self.size.as_ref().map_or_else(|| &self.rows[0].text, |(_, text)| text)
    }

    pub fn push(&mut self, row: Row) {
        self.rows.truncate(MOST_ROWS - 1);
        self.rows.reserve(LONGEST_SIDE.saturating_sub(self.rows.len()));
        self.rows.push(row);
    }

    /// The rows from this one on, which it loses.
    pub fn split_off(&mut self, top: usize) -> Draft {
        Draft { rows: self.rows.split_off(top), ..Draft::default() }
    }

    /// The top row of a second board that stands directly below the first: two walls meet there,
    /// and two kinds of pieces are on both sides.
    pub fn second_board(&self) -> Option<usize> {
        let (rows, (last, above)) = (&self.rows, self.rows.split_last()?);
        if last.tally.pieces & pieces(above) == 0 {
            return None;
        }
        let tops = (1..rows.len()).filter(|&top| {
            rows[top - 1].is_wall()
                && rows[top].is_wall()
                && self.size.as_ref().is_none_or(|(size, _)| size.rows == top)
                && (pieces(&rows[..top]) & pieces(&rows[top..])).count_ones() >= 2
        });
        tops.max_by_key(|&top| (rows[top - 1].width() != rows[top].width(), top <= LONGEST_SIDE))
    }

    /// Whether these rows and some later ones, neither a board, are two parts of one.
    pub fn goes_on_in(&self, lower: &Draft) -> bool {
        let (Some(above), Some(below)) = (self.rows.last(), lower.rows.first()) else {
            return false;
        };
        let fits = above.width() == below.width() && !below.gap.has_prose;
        !(above.is_wall() && below.is_wall())
            && pieces(&self.rows) & pieces(&lower.rows) == 0
            && (fits || !below.gap.skips_lines())
            && !(below.gap.has_note && self.is_note() && lower.is_note())
    }

    /// Ruled lines, banners, headings and rows that are only mentioned are no boards.
    pub fn is_note(&self) -> bool {
        let rows = &self.rows[..];
        let is_bare = |row: &Row| row.tally.cells == row.width() && !row.setting.has_words;
        let has_inside = rows.iter().any(|row| row.tally.cells > row.tally.walls);
        match rows {
            _ if self.size.is_some() => false,
            [top, next] if top.width() == next.width() && top.is_wall() && has_inside => false,
            [last, bottom] if last.width() == bottom.width() && bottom.is_wall() => {
                last.tally.pieces == 0
            }
            [] | [_] | [_, _] => {
                rows.iter().all(|row| row.tally.pieces == 0 || row.setting.has_words)
            }
            _ if has_inside => rows.iter().all(|row| row.setting.has_words && !row.is_wall()),
            _ => {
                !rows.iter().all(is_bare) || !rows[1..].iter().all(|row| row.gap == <_>::default())
            }
        }
    }

    /// The board, if no more rows come.
    pub fn finish(&self) -> Result<Board, ParseError> {
        let at_start = |cause| self.start().error_at_start(cause);
        let rows = self.rows.len();
        if let Some((size, _)) = self.size {
            let is_swapped = size.columns == rows && size.rows != rows;
            if is_swapped && rows > 0 && self.rows.iter().all(|row| row.width() == size.rows) {
                return Err(at_start(Cause::SwappedSize { rows, columns: size.rows }));
            }
            if !size.is_possible() {
                return Err(at_start(Cause::ImpossibleSize));
            }
        }
        let (columns, mut inside) = (self.columns(), Inside::default());
        for index in 0..rows {
            self.add_row(index, columns, &mut inside)?;
        }
        if let Some(Declared { rows: declared, .. }) = self.declared().filter(|_| self.lacks_rows())
        {
            return Err(at_start(Cause::FewerRowsThanDeclared { rows, declared }));
        }
        let size = Size::new(rows, columns).map_err(|_| at_start(Cause::TooFewRows(rows)))?;
        if let Some(offset) = inside.in_last_row {
            return Err(self.rows[rows - 1].text.error(Cause::OpenBorder, offset));
        }
        let [red, blue, hole] = Piece::ALL.map(|piece| {
            inside.pieces[piece as usize].ok_or_else(|| at_start(Cause::MissingPiece(piece)))
        });
        let inner = Inner { open: inside.open, red: red?, blue: blue?, hole: hole? };
        Ok(Board::from_inner(size, inner).expect("each cell was checked"))
    }

    /// What the size says, or else the first row whose width is certain.
    fn columns(&self) -> usize {
        let certain = self.rows.iter().find(|row| !row.setting.may_hold_remark);
        let width =
            certain.or(self.rows.iter().min_by_key(|row| row.width())).map_or(0, Row::width);
        self.declared().map_or(width.clamp(*Size::SIDES.start(), LONGEST_SIDE), |size| size.columns)
    }

    fn add_row(&self, index: usize, columns: usize, inside: &mut Inside) -> Result<(), ParseError> {
        let (row, cells) = (&self.rows[index], self.rows[index].width());
        let misfit = match self.declared() {
            Some(size) if index == size.rows => {
                return Err(row.text.error_at_start(Cause::MoreRowsThanDeclared(index)));
            }
            None if index == LONGEST_SIDE => {
                return Err(row.text.error_at_start(Cause::TooManyRows));
            }
            Some(_) => Cause::WidthNotAsDeclared { row: index + 1, cells, declared: columns },
            None if index == 0 => Cause::ImpossibleWidth(cells),
            None => Cause::WidthNotAsFirst { row: index + 1, cells, first: columns },
        };
        inside.in_last_row = None;
        for (column, (offset, symbol)) in row.cells(columns, misfit)?.symbols().enumerate() {
            let content = Content::of(symbol);
            if content == Some(Content::Wall) {
                continue;
            }
            if !(1..LONGEST_SIDE - 1).contains(&index) || !(1..columns - 1).contains(&column) {
                return Err(row.text.error(Cause::OpenBorder, offset));
            }
            let bit = ((index - 1) * 8 + column - 1) as u8;
            inside.open |= 1 << bit;
            inside.in_last_row.get_or_insert(offset);
            if let Some(Content::Piece(piece)) = content
                && inside.pieces[piece as usize].replace(bit).is_some()
            {
                return Err(row.text.error(Cause::SecondPiece(piece), offset));
            }
        }
        Ok(())
    }
}

/// The cells that are not wall.
#[derive(Default)]
struct Inside {
    open: u64,
    pieces: [Option<u8>; 3],
    /// Where the latest row has one. It is a fault if no row follows.
    in_last_row: Option<usize>,
}

fn pieces(rows: &[Row]) -> u8 {
    rows.iter().fold(0, |pieces, row| pieces | row.tally.pieces)
}
