//! Rows in, a board or the reason why not out.

use super::error::{Cause, ParseError};
use super::kind::{Declared, Part};
use super::seam::Outline;
use super::spelling::{Content, Piece, Span};
use crate::puzzle::{Board, Inner, Size};

const LONGEST_SIDE: usize = *Size::SIDES.end();

/// A copy of a line, for a message that may be needed later.
#[derive(Clone, Debug, Default)]
struct KeptLine {
    number: u64,
    text: Vec<u8>,
}

impl KeptLine {
    fn keep(&mut self, number: u64, text: &[u8]) {
        if number != self.number {
            self.number = number;
            text.clone_into(&mut self.text);
        }
    }

    fn error(&self, cause: Cause, offset: usize) -> ParseError {
        ParseError::new(cause, self.number, &self.text, offset)
    }
}

/// The board being read. It takes the same room however many rows it is given.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    first_line: KeptLine,
    last_line: KeptLine,
    so_far: SoFar,
}

#[derive(Clone, Debug, Default)]
struct SoFar {
    /// Where in the first line the board starts.
    start: usize,
    declared: Option<Declared>,
    rows: usize,
    first_width: usize,
    last_width: usize,
    widths_differ: bool,
    open: u64,
    pieces: [Option<u8>; 3],
    outline: Outline,
    /// Where the last row has a cell that is not wall. It is a fault if no row follows.
    last_row_gap: Option<usize>,
    fault: Option<ParseError>,
}

impl Draft {
    /// Starts a board at line `number`.
    pub fn restart(&mut self, number: u64, content: Span<'_>, declared: Option<Declared>) {
        self.first_line.keep(number, content.line);
        self.so_far = SoFar { start: content.start, declared, ..SoFar::default() };
        if declared.is_some_and(|size| !size.is_possible()) {
            self.fault(Cause::ImpossibleSize, number, content.line, content.start);
        }
    }

    pub fn first_line(&self) -> u64 {
        self.first_line.number
    }

    pub fn rows(&self) -> usize {
        self.so_far.rows
    }

    pub fn last_width(&self) -> usize {
        self.so_far.last_width
    }

    pub fn outline(&self) -> &Outline {
        &self.so_far.outline
    }

    /// Marks the board as damaged. The first fault is the one reported.
    pub fn fault(&mut self, cause: Cause, number: u64, text: &[u8], offset: usize) {
        self.so_far.fault.get_or_insert_with(|| ParseError::new(cause, number, text, offset));
    }

    pub fn add_row(&mut self, number: u64, part: Part<'_>) {
        let (row, width) = (part.span, part.span.symbols().count());
        self.last_line.keep(number, row.line);
        self.so_far.outline.add(part, width);
        let fault = self.so_far.misfit(row, width);
        let fault = fault.or(self.so_far.add_cells(row, width));
        if let Some((cause, offset)) = fault {
            let mut rows = row.split(char::is_whitespace).filter(|word| word.is_walled());
            let (cause, offset) =
                rows.nth(1).map_or((cause, offset), |second| (Cause::SideBySide, second.start));
            self.fault(cause, number, row.line, offset);
        }
    }

    pub fn error_at_start(&self, cause: Cause) -> ParseError {
        self.first_line.error(cause, self.so_far.start)
    }

    /// The board, if no more rows come.
    pub fn finish(&self) -> Result<Board, ParseError> {
        let SoFar { rows, first_width: columns, declared, open, pieces, .. } = self.so_far;
        let at_start = |cause| self.error_at_start(cause);
        let is_swapped = declared == Some(Declared { rows: columns, columns: rows });
        if is_swapped && rows != columns && !self.so_far.widths_differ {
            return Err(at_start(Cause::SwappedSize { rows, columns }));
        }
        if let Some(fault) = &self.so_far.fault {
            return Err(fault.clone());
        }
        if let Some(declared) = declared.filter(|declared| rows < declared.rows) {
            return Err(at_start(Cause::FewerRowsThanDeclared { rows, declared: declared.rows }));
        }
        let size = Size::new(rows, columns).map_err(|_| at_start(Cause::TooFewRows(rows)))?;
        if let Some(offset) = self.so_far.last_row_gap {
            return Err(self.last_line.error(Cause::OpenBorder, offset));
        }
        let [red, blue, hole] = Piece::ALL.map(|piece| pieces[piece as usize].ok_or(piece));
        let missing = |piece| at_start(Cause::MissingPiece(piece));
        let (red, blue, hole) =
            (red.map_err(missing)?, blue.map_err(missing)?, hole.map_err(missing)?);
        Ok(Board::from_inner(size, Inner { open, red, blue, hole }).expect("each cell was checked"))
    }
}

impl SoFar {
    /// Why the row cannot be the next one, and where in its line.
    fn misfit(&self, row: Span<'_>, cells: usize) -> Option<(Cause, usize)> {
        match self.declared {
            _ if self.fault.is_some() => return None,
            Some(declared) if self.rows == declared.rows => {
                return Some((Cause::MoreRowsThanDeclared(declared.rows), row.start));
            }
            None if self.rows == LONGEST_SIDE => return Some((Cause::TooManyRows, row.start)),
            _ => {}
        }
        if let Some((offset, symbol)) = row.symbols().find(|&(_, c)| Content::of(c).is_none()) {
            return Some((Cause::UnknownCell(symbol), offset));
        }
        let number = self.rows + 1;
        let (width, cause) = match self.declared {
            Some(Declared { columns: declared, .. }) => {
                (declared, Cause::WidthNotAsDeclared { row: number, cells, declared })
            }
            None if self.rows == 0 => {
                (cells.clamp(*Size::SIDES.start(), LONGEST_SIDE), Cause::ImpossibleWidth(cells))
            }
            None => {
                let first = self.first_width;
                (first, Cause::WidthNotAsFirst { row: number, cells, first })
            }
        };
        // The mark goes under the first cell too many, or else under the last one.
        let marked =
            || row.symbols().take(width + 1).last().map_or(row.start, |(offset, _)| offset);
        (cells != width).then(|| (cause, marked()))
    }

    /// Takes in the row, and returns the first fault among its cells.
    fn add_cells(&mut self, cells: Span<'_>, width: usize) -> Option<(Cause, usize)> {
        let (row, mut fault) = (self.rows, None);
        if row == 0 {
            self.first_width = width;
        }
        self.widths_differ |= width != self.first_width;
        (self.rows, self.last_width, self.last_row_gap) = (row + 1, width, None);

        for (column, (offset, symbol)) in cells.symbols().enumerate() {
            let content = Content::of(symbol);
            if content == Some(Content::Wall) {
                continue;
            }
            self.last_row_gap.get_or_insert(offset);
            let inside = 1..LONGEST_SIDE - 1;
            if !inside.contains(&row) || !inside.contains(&column) || column == width - 1 {
                fault.get_or_insert((Cause::OpenBorder, offset));
                continue;
            }
            let bit = ((row - 1) * 8 + column - 1) as u8;
            self.open |= 1 << bit;
            if let Some(Content::Piece(piece)) = content
                && self.pieces[piece as usize].replace(bit).is_some()
            {
                fault.get_or_insert((Cause::SecondPiece(piece), offset));
            }
        }
        fault
    }
}
