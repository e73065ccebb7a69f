//! Which lines belong to which board: a state machine, fed a line at a time.

use super::draft::Draft;
use super::error::{Cause, ParseError};
use super::found::Found;
use super::kind::{self, Declared, Kind, Part, Setting};
use super::line::Line;
use super::strict;
use crate::puzzle::Board;

/// Past so many rows, a blank line ends even those of an impossible size. So what a line means
/// never depends on lines far above it.
pub const MOST_SPACED_ROWS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    BetweenBoards,
    /// After a size in code, which is a note unless a row follows.
    Announced(Declared),
    /// After a size, with rows still to come.
    Sized(Declared),
    /// After a size and all its rows. One more row would be damage.
    Complete(Declared),
    /// After an impossible size, and perhaps a blank line among its rows.
    Impossible { size: Declared, after_blank: bool },
    /// In a run of rows with no size.
    Run,
    /// At the end of a board on one line.
    Whole,
}

#[derive(Clone, Debug, Default)]
pub struct Plain {
    strict: bool,
    state: State,
    draft: Draft,
    /// What the draft was, if it was handed over during a pause.
    answered_early: Option<Result<Board, ParseError>>,
}

impl Plain {
    pub fn new(strict: bool) -> Plain {
        Plain { strict, ..Plain::default() }
    }

    pub fn is_strict(&self) -> bool {
        self.strict
    }

    #[inline]
    pub fn is_between_boards(&self) -> bool {
        self.state == State::BetweenBoards
    }

    /// Takes a part of line `number` of the text.
    pub fn feed(&mut self, number: u64, line: Line<'_>, part: Part<'_>, found: &mut Found) {
        let Part { span: content, kind, .. } = part;
        if !self.continue_board(number, part) {
            self.close(found);
            self.open(number, part);
        }
        let is_note = self.state == State::BetweenBoards && matches!(kind, Kind::Note);
        let count = if is_note && number == 1 { kind::lone_number(content) } else { None };
        if count.is_some() {
            found.remarks.count = count;
        } else if is_note {
            found.remarks.add_notes(number, 1);
        }
        if self.strict {
            self.object(number, line, strict::objection(line, kind, count), found);
        }
        if self.state == State::Whole {
            self.close(found);
        }
    }

    /// Adds the line to the board being read, if it belongs there.
    fn continue_board(&mut self, number: u64, part: Part<'_>) -> bool {
        let (rows, last_width) = (self.draft.rows(), self.draft.last_width());
        let is_bracket = || part.span.bytes().iter().all(|byte| b"([{ ".contains(byte));
        self.state = match (self.state, part.kind) {
            _ if part.kind.starts_board() => return false,
            (State::Sized(_), Kind::Blank) => return true,
            (State::Sized(_), Kind::Note) if rows == 0 && !self.strict && is_bracket() => {
                return true;
            }
            (State::Announced(size), Kind::Row { .. }) => State::Sized(size),
            (State::Sized(size), _) if rows + 1 == size.rows => State::Complete(size),
            (State::Sized(_), _) => self.state,
            (State::Run, Kind::Row { width }) if self.goes_on_with(part, width) => self.state,
            (State::Complete(size), Kind::Row { width })
                if [size.columns, last_width].contains(&width)
                    && self.goes_on_with(part, width) =>
            {
                self.state
            }
            // Blank lines do not end the rows while the size describes them: double spacing.
            (State::Impossible { size, .. }, Kind::Blank)
                if rows == 0
                    || (rows < size.rows.min(MOST_SPACED_ROWS) && last_width == size.columns) =>
            {
                self.state = State::Impossible { size, after_blank: rows > 0 };
                return true;
            }
            (State::Impossible { size, after_blank }, Kind::Row { width })
                if !after_blank || width == size.columns =>
            {
                State::Impossible { size, after_blank: false }
            }
            _ => return false,
        };
        self.draft.add_row(number, part);
        true
    }

    fn goes_on_with(&self, row: Part<'_>, width: usize) -> bool {
        self.strict || self.draft.outline().goes_on_with(row, width)
    }

    /// Starts a board with the line, if it is the start of one.
    fn open(&mut self, number: u64, part: Part<'_>) {
        let content = part.span;
        self.state = match part.kind {
            Kind::Blank | Kind::Note => State::BetweenBoards,
            Kind::Size(size) => {
                self.draft.restart(number, content, Some(size));
                if part.setting != Setting::Alone {
                    State::Announced(size)
                } else if size.is_possible() {
                    State::Sized(size)
                } else {
                    State::Impossible { size, after_blank: false }
                }
            }
            Kind::Whole { size, rows } => {
                self.draft.restart(number, content, size);
                for span in kind::rows_of_whole(size, rows) {
                    self.draft.add_row(number, Part { span, ..part });
                }
                State::Whole
            }
            Kind::Row { .. } => {
                self.draft.restart(number, content, None);
                if self.strict {
                    self.draft.fault(
                        Cause::NotStrict("rows without a size line"),
                        number,
                        content.line,
                        0,
                    );
                }
                self.draft.add_row(number, part);
                State::Run
            }
        };
    }

    /// An objection damages the board that the line belongs to, if there is one.
    fn object(
        &mut self,
        number: u64,
        line: Line<'_>,
        objection: Option<(Cause, usize)>,
        found: &mut Found,
    ) {
        let Some((cause, offset)) = objection else { return };
        if self.state == State::BetweenBoards {
            found.complain(ParseError::new(cause, number, line.text, offset));
        } else {
            self.draft.fault(cause, number, line.text, offset);
        }
    }

    /// Ends the board being read, if there is one.
    pub fn close(&mut self, found: &mut Found) {
        match (std::mem::take(&mut self.state), self.answered_early.take()) {
            (State::BetweenBoards, _) | (_, Some(Err(_))) => {}
            (State::Announced(_), _) => found.remarks.add_notes(self.draft.first_line(), 1),
            (State::Run, None) if self.draft.outline().is_note() => {
                found.remarks.add_notes(self.draft.first_line(), self.draft.rows() as u64);
                if self.strict
                    && let Err(error) = self.draft.finish()
                {
                    found.complain(error);
                }
            }
            // Its place in the output is taken already, so later answers keep theirs.
            (_, Some(Ok(answered))) => match self.draft.finish() {
                Ok(board) if board == answered => {}
                Ok(_) => found.complain(self.draft.error_at_start(Cause::AnsweredTooEarly)),
                Err(error) => found.complain(error),
            },
            (_, None) => found.add(self.draft.finish()),
        }
    }

    /// Hands over a board that looks complete, without waiting to see the next line.
    pub fn pause(&mut self, found: &mut Found) {
        if self.answered_early.is_some() || !matches!(self.state, State::Complete(_) | State::Run) {
            return;
        }
        let board = self.draft.finish();
        if board.is_ok() || self.state != State::Run {
            self.answered_early = Some(board.clone());
            found.add(board);
        }
    }
}
