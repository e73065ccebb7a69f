//! Which rows belong to which board: a state machine that is fed a line at a time.
//!
//! A size claims the rows below it. Other rows form *stacks*, which end at a size, a one-line board,
//! a note, or a wider gap. A stack is cut into [parts](super::stack). A part that is a board is handed
//! over, and the others that lie between two such boards are one damaged board.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use super::draft::{self, Declared, MOST_ROWS};
use super::lexer::{Kind, Lexer, Token, trimmed};
use super::row::{Row, Setting, Spot};
use super::{stack, strict::objection};
use crate::read::text::ParseErrorKind::{NoBoard, NotText, Other};
use crate::read::text::line::{self, Line};
use crate::read::text::{Found, ParseError, Parsed};

/// A size can claim the rows of four boards, and the fifth may then run into what is left of the
/// fourth. So after this many boards in a row, nothing above them matters any more.
const BOARDS_TO_SETTLE: usize = 7;
const STRAY_NUL: &str = "this looks like a binary file, or like UTF-16 with no byte-order mark";
const ANSWERED_EARLY: &str = "a board went on after a pause, in which it was answered";

#[derive(Clone, Debug, Default)]
pub struct Assembler {
    pub strict: bool,
    /// Whether this is a list of one-line boards. `None` while at most a title has been read.
    pub is_in_list: Option<bool>,
    size: Option<Declared>,
    /// The rows of the size, or the parts that were no boards.
    held: Vec<Row>,
    stack: Vec<Row>,
    /// The first thing in their lines that a strict reading does not allow.
    objection: Option<ParseError>,
    /// What has been passed since the last row.
    gap: Setting,
    /// The boards that were handed over during a pause, before the text had shown where they end.
    pub early: VecDeque<Parsed>,
    boards_in_a_row: usize,
}

impl Assembler {
    pub fn new(strict: bool) -> Assembler {
        Assembler { strict, ..Assembler::default() }
    }

    /// Whether no board is being read.
    pub fn is_idle(&self) -> bool {
        self.size.is_none() && self.stack.is_empty()
    }

    /// Goes on behind a board that has certainly ended.
    pub fn resume(&mut self, is_in_list: bool) {
        (self.is_in_list, self.boards_in_a_row) = (Some(is_in_list), BOARDS_TO_SETTLE);
        self.gap = Setting::default();
    }

    /// Whether its state would be the same if it had started on an earlier line.
    pub fn is_settled(&self) -> bool {
        self.boards_in_a_row >= BOARDS_TO_SETTLE
    }

    fn lacks_rows(&self) -> bool {
        self.size.as_ref().is_some_and(|&(rows, ..)| self.held.len() < rows.min(MOST_ROWS))
    }

    fn is_within_board(&self) -> bool {
        let is_open = |last: &Row| !last.is_wall() || self.stack.len() == 1;
        self.lacks_rows() || (self.gap.blank_lines == 0 && self.stack.last().is_some_and(is_open))
    }

    /// Takes the `nth` line, which the lexer has just read. An error means that this is not text.
    pub fn feed(&mut self, nth: u64, line: Line, lexer: &Lexer, found: &mut Found) -> Parsed<()> {
        let (tidy, shared) = (&lexer.tidy, LazyCell::new(|| Arc::<[u8]>::from(line.text)));
        let spot = |at: usize| Spot { number: nth, line: shared.clone(), offset: tidy.origins[at] };
        let row = |span: Range<usize>, setting| Row::new(spot(span.start), tidy, span, setting);
        let garbled = [Token { kind: Kind::Row, span: trimmed(&tidy.text, 0..tidy.text.len()) }];
        let tokens = match lexer.stray_nul() {
            None => &lexer.tokens[..],
            Some(_) if self.is_within_board() => &garbled,
            Some(at) => return Err(spot(at).error(NotText.because(STRAY_NUL))),
        };
        if self.is_idle() && lexer.is_lost_board(self.is_in_list) {
            found.add(Err(spot(0).error(NoBoard.because("there is no board"))));
            self.is_in_list = Some(true);
            return Ok(());
        }
        let count = (nth == 1).then(|| line::count(line.text)).flatten();
        let (first, has_size) = (tokens.first().map(|first| first.kind), self.lacks_rows());
        let objection = self.strict.then(|| objection(line, first, count, has_size)).flatten();
        let objection = objection.map(|(cause, at)| ParseError::new(cause, nth, line.text, at));
        let signs_in = |text: &[u8]| text.iter().filter(|&&byte| byte != b' ').count();
        let (is_alone, mut end, mut follows_damage) = (lexer.is_alone(), 0, false);
        for token in tokens {
            let (span, before) = (token.span.clone(), &tidy.text[end..token.span.start]);
            (self.gap.signs, end) = (self.gap.signs + signs_in(before), span.end);
            match self.end_before(token, found) {
                Kind::Size(rows, columns) => self.size = Some((rows, columns, spot(span.start))),
                Kind::Row => {
                    let setting = Setting { is_alone, ..take(&mut self.gap) };
                    self.add_row(row(span, setting), found);
                }
                Kind::OneLine(follows_words) => {
                    let rows = lexer.rows_in(span).map(|span| row(span, Setting::default()));
                    let board = self.one_line(rows.take(MOST_ROWS + 1).collect(), found);
                    // A blank within a damaged board does not make it two.
                    let goes_on = follows_damage && !follows_words && board.is_err();
                    follows_damage = board.is_err();
                    if !goes_on {
                        found.add(objection.clone().map_or(board, Err));
                    }
                    self.resume(is_alone && !tidy.text.trim_ascii_start().starts_with(b"# "));
                    // So short a one may be a row of a board above, and so settles nothing.
                    self.boards_in_a_row *= usize::from(token.span.len() > MOST_ROWS);
                }
                Kind::Note if count.is_some() => found.remarks.count = count,
                Kind::Note if tokens.len() == 1 => {
                    found.remarks.add_notes(nth, 1);
                    self.is_in_list = (nth > 1).then_some(false);
                }
                Kind::Note => {}
            }
        }
        self.gap.signs += signs_in(&tidy.text[end..]);
        if tokens.is_empty() {
            self.add_blank_line(found);
        }
        match objection {
            objection if !self.is_idle() => self.objection = self.objection.take().or(objection),
            Some(error) if matches!(first, None | Some(Kind::Note)) => found.complain(error),
            _ => {}
        }
        Ok(())
    }

    /// Ends what the token ends, and returns what it is taken for here.
    pub fn end_before(&mut self, token: &Token, found: &mut Found) -> Kind {
        // No board is this short, so its slash is a damaged cell.
        let is_row = token.span.len() <= MOST_ROWS && self.is_within_board();
        match token.kind {
            Kind::Row => {}
            Kind::OneLine(_) if is_row => return Kind::Row,
            Kind::Note if self.lacks_rows() && !self.held.is_empty() => return Kind::Row,
            Kind::OneLine(_) if self.lacks_rows() && self.held.is_empty() && !self.strict => {}
            Kind::OneLine(_) | Kind::Note => self.close(found),
            Kind::Size(..) => {
                self.resume(false);
                self.close(found);
            }
        }
        token.kind
    }

    /// A size directly before a one-line board is its own if it fits, or stands on its line.
    fn one_line(&mut self, rows: Vec<Row>, found: &mut Found) -> Parsed {
        let is_own = |(height, width, spot): &mut Declared| {
            (*height, *width) == (rows.len(), rows[0].width) || spot.number == rows[0].start.number
        };
        let size = self.size.take_if(is_own);
        self.end_stack(found);
        draft::board(size.as_ref(), &rows)
    }

    fn add_row(&mut self, row: Row, found: &mut Found) {
        if self.lacks_rows() {
            return self.held.push(row);
        }
        let gap = |row: &Row| row.setting.blank_lines;
        match (&self.held[..], &self.stack[..]) {
            // One more row is damage, unless it clearly starts something else.
            ([.., last], []) if row.width == last.width && gap(&row) <= gap(last) => {}
            (_, []) => self.end_stack(found),
            (_, [_, .., last]) if gap(&row) > gap(last) && row.is_wall() => self.end_stack(found),
            (_, [.., above, top]) if gap(&row) < gap(top) && (above.is_wall() || top.is_wall()) => {
                self.end_stack_above_last_row(found);
            }
            _ => self.is_in_list = Some(false),
        }
        self.stack.push(row);
        while self.stack.len() > stack::ENOUGH_ROWS {
            self.take_part(found);
        }
    }

    /// Ends a board at once if the gap below it has become wider than the one above its last row.
    pub fn add_blank_line(&mut self, found: &mut Found) {
        self.gap.blank_lines += 1;
        let last = match (&self.held[..], &self.stack[..]) {
            (_, [_, .., last]) if last.is_wall() => last,
            ([.., last], []) if !self.lacks_rows() => last,
            _ => return,
        };
        if self.gap.blank_lines > last.setting.blank_lines {
            self.end_stack(found);
        }
    }

    fn take_part(&mut self, found: &mut Found) {
        let (length, is_in_doubt) = stack::first_part(&self.stack);
        let board = draft::board(None, &self.stack[..length]);
        let counts = self.is_settled() || (board.is_ok() && !is_in_doubt);
        self.boards_in_a_row = if counts { self.boards_in_a_row + 1 } else { 0 };
        if board.is_err() {
            self.held.extend(self.stack.drain(..length));
            return self.held.truncate(MOST_ROWS + 1);
        }
        self.release_held(found);
        self.stack.drain(..length);
        self.tell(board, found);
    }

    fn end_stack_above_last_row(&mut self, found: &mut Found) {
        let (top, objection) = (self.stack.pop(), self.objection.clone());
        self.end_stack(found);
        (self.objection, self.is_in_list) = (objection, Some(false));
        self.stack.extend(top);
    }

    fn end_stack(&mut self, found: &mut Found) {
        while !self.stack.is_empty() {
            self.take_part(found);
        }
        self.release_held(found);
        self.objection = None;
        self.early.clear();
    }

    /// Rows that are not meant as a board, such as a ruled line or a row that code mentions, are a note.
    fn release_held(&mut self, found: &mut Found) {
        let (size, rows) = (self.size.take(), &self.held[..]);
        let is_telling = |row: &Row| row.open != 0 && (row.setting.is_alone || rows.len() == 2);
        // In a list, this is a one-line board that was cut short.
        let is_ruled = |row: &Row| row.is_wall() && row.width > MOST_ROWS;
        let is_cut = |row: &Row| (row.setting.is_alone || row.start.offset == 0) && !is_ruled(row);
        let is_meant = |row| is_telling(row) || (self.is_in_list == Some(true) && is_cut(row));
        if size.is_some() || rows.len() >= 3 || rows.iter().any(is_meant) {
            self.tell(draft::board(size.as_ref(), rows), found);
        } else if let Some(first) = rows.first() {
            found.remarks.add_notes(first.start.number, rows.len() as u64);
            self.objection.iter().for_each(|objection| found.complain(objection.clone()));
        }
        self.held.clear();
    }

    /// An early answer cannot be taken back, so a board that has turned out otherwise gets only a message.
    fn tell(&mut self, board: Parsed, found: &mut Found) {
        match (self.early.pop_front(), self.objection.clone().map_or(board, Err)) {
            (None, board) => found.add(board),
            (Some(Ok(early)), Ok(board)) if early.inner() == board.inner() => {}
            (Some(Err(_)), Err(_)) => {}
            (Some(Err(error)), _) | (_, Err(error)) => found.complain(error),
            _ => found.complain(ParseError::new(Other.because(ANSWERED_EARLY), 1, [], 0)),
        }
    }

    /// Ends whatever is being read.
    pub fn close(&mut self, found: &mut Found) {
        // With no third row to show the spacing, any blank line parts two rows.
        if matches!(&self.stack[..], [_, last] if last.setting.blank_lines > 0) {
            self.end_stack_above_last_row(found);
        }
        self.end_stack(found);
    }

    /// Hands over the boards that look complete, without waiting to see the next line.
    pub fn pause(&mut self, found: &mut Found) {
        let mut ahead = Found::default();
        self.clone().close(&mut ahead);
        let mut boards: Vec<_> = ahead.outcomes().collect();
        if !self.stack.is_empty() || self.lacks_rows() {
            boards.truncate(boards.iter().rposition(Result::is_ok).map_or(0, |last| last + 1));
        }
        self.early.extend(boards.iter().cloned());
        boards.into_iter().for_each(|board| found.add(board));
    }
}
