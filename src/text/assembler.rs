//! Which rows belong to which board: a state machine, fed the tokens of a line at a time.
//!
//! A size claims its rows. Rows without one form *blocks* of even [spacing](super::gap). A block
//! that is no board is held back, since the next block may be the rest of it.

use std::cell::LazyCell;
use std::mem::take;
use std::sync::Arc;

use super::draft::Draft;
use super::error::{Cause, ParseError};
use super::found::Found;
use super::gap::{Gap, Ruler};
use super::line::{self, Line};
use super::row::{Excerpt, Row};
use super::token::{Declared, Kind, Setting, Token};
use super::{cells, strict};
use crate::puzzle::Board;

/// A size can claim the rows of four boards. The fifth then ends where it would with any text
/// above, and so all that is known after the sixth is certain.
const BOARDS_TO_SETTLE: usize = 6;

#[derive(Clone, Debug, Default)]
pub struct Assembler {
    strict: bool,
    draft: Draft,
    /// Whether the draft's size stands in code, and has no row yet.
    is_announced: bool,
    ruler: Ruler,
    /// The last block if it was no board, and the first note below it.
    held: Draft,
    note: Option<Row>,
    /// What the draft was, if it was handed over during a pause.
    answered_early: Option<Result<Board, ParseError>>,
    /// How many blocks were boards by themselves.
    clear_boards: usize,
}

impl Assembler {
    pub fn new(strict: bool) -> Assembler {
        Assembler { strict, ..Assembler::default() }
    }

    pub fn is_strict(&self) -> bool {
        self.strict
    }

    #[inline]
    pub fn is_idle(&self) -> bool {
        self.draft.is_empty() && self.held.is_empty()
    }

    /// Whether narrowly spaced rows that come now would be a block of their own.
    pub fn is_between_blocks(&self) -> bool {
        let is_plain_block = self.draft.size.is_none() && self.draft.rows.len() <= 10;
        self.draft.is_empty() || (is_plain_block && !self.ruler.gap.is_narrow())
    }

    /// Whether its state would be the same if it had started on an earlier line.
    pub fn is_settled(&self) -> bool {
        self.clear_boards >= BOARDS_TO_SETTLE
    }

    /// Takes line `number` of the text.
    pub fn feed(&mut self, number: u64, line: Line<'_>, tokens: &[Token], found: &mut Found) {
        let shared = LazyCell::new(|| Arc::<[u8]>::from(line.text));
        let excerpt = |token: &Token| Excerpt {
            number,
            line: Arc::clone(&shared),
            place: token.place.clone(),
        };
        let count = (number == 1).then(|| line::count(line.text)).flatten();
        let objection =
            self.strict.then(|| strict::objection(number, line, tokens, count)).flatten();
        for token in tokens {
            match token.kind {
                Kind::Mark(mark) => {
                    self.ruler.add(mark);
                    continue;
                }
                Kind::Blank => self.blank(found),
                Kind::Note if self.draft.lacks_rows() && !self.is_announced => {
                    let opens_list = line.text.iter().all(|byte| b"([{ \t".contains(byte));
                    if !(opens_list && self.draft.rows.is_empty()) {
                        self.draft.push(Row::new(
                            excerpt(token),
                            Setting::default(),
                            Gap::default(),
                        ));
                    }
                }
                Kind::Note => {
                    self.end_block(found);
                    self.ruler.gap.has_note = true;
                    if !self.held.is_empty() && self.note.is_none() {
                        self.note =
                            Some(Row::new(excerpt(token), Setting::default(), self.ruler.gap));
                    }
                    if count.is_some() {
                        found.remarks.count = count;
                    } else if tokens.len() == 1 {
                        found.remarks.add_notes(number, 1);
                    }
                }
                Kind::Size(size) | Kind::Announcement(size) => {
                    self.close(found);
                    self.draft.size = Some((size, excerpt(token)));
                    self.is_announced = matches!(token.kind, Kind::Announcement(_));
                }
                Kind::Row(setting) => {
                    let ruler =
                        std::mem::replace(&mut self.ruler, Ruler::behind_row(setting.is_prose));
                    self.row(
                        Row::new(excerpt(token), setting, ruler.up_to_row(setting.is_prose)),
                        found,
                    );
                }
                Kind::Board(size) => {
                    self.board(size, excerpt(token), objection.clone(), found);
                    continue;
                }
            }
            match objection.clone() {
                Some(error) if self.draft.is_empty() => found.complain(error),
                objection => self.draft.objection = self.draft.objection.take().or(objection),
            }
        }
    }

    fn blank(&mut self, found: &mut Found) {
        self.ruler.gap.blank_lines += 1;
        let is_past_spacing = match &self.draft.rows[..] {
            _ if self.draft.declared().is_some() => self.is_announced || !self.draft.lacks_rows(),
            [_, .., last] => self.ruler.gap.blank_lines > last.gap.blank_lines,
            _ => false,
        };
        if is_past_spacing {
            self.end_block(found);
        }
    }

    fn row(&mut self, mut row: Row, found: &mut Found) {
        self.is_announced = false;
        row.gap.has_prose |= self.draft.rows.last().is_some_and(|above| above.is_unlike(&row));
        match (self.draft.declared(), &self.draft.rows[..]) {
            _ if self.draft.lacks_rows() => {}
            // One more row is damage, unless it clearly starts something else.
            (Some(size), [.., last])
                if row.gap > last.gap || ![size.columns, last.width()].contains(&row.width()) =>
            {
                self.end_block(found)
            }
            (Some(_), _) => {}
            (None, [.., _]) if row.gap.has_note => self.end_block(found),
            (None, [_, .., last]) if row.gap > last.gap => self.end_block(found),
            (None, [above @ .., _, last]) if row.gap < last.gap => self.cut(above.len() + 1, found),
            (None, _) => {}
        }
        self.draft.push(row);
        if let Some(top) = self.draft.second_board().filter(|_| !self.strict) {
            let clear_boards = self.clear_boards;
            self.cut(top, found);
            self.clear_boards = clear_boards;
        }
    }

    fn board(
        &mut self,
        size: Option<Declared>,
        text: Excerpt,
        objection: Option<ParseError>,
        found: &mut Found,
    ) {
        let is_below_its_size =
            size.is_none() && self.draft.rows.is_empty() && !text.span().has(b'/');
        let size_above = self.draft.size.take_if(|_| is_below_its_size);
        self.close(found);
        let size = size_above.or(size.map(|size| (size, text.clone())));
        let mut draft = Draft { size, objection, ..Draft::default() };
        let columns = draft.size.as_ref().map(|(size, _)| size.columns);
        for row in cells::rows_of_board(text.span(), columns) {
            let row = Excerpt { place: row.start..row.end, ..text.clone() };
            draft.push(Row::new(row, Setting::default(), Gap::default()));
            if let Some(top) = draft.second_board().filter(|_| !self.strict) {
                let second = draft.split_off(top);
                found.add(std::mem::replace(&mut draft, second).finish());
            }
        }
        found.add(draft.objection.take().map_or_else(|| draft.finish(), Err));
    }

    /// Ends the block above this row, which starts the next.
    fn cut(&mut self, top: usize, found: &mut Found) {
        let next = self.draft.split_off(top);
        self.end_block(found);
        self.draft = next;
    }

    fn end_block(&mut self, found: &mut Found) {
        if self.draft.is_empty() {
            return;
        }
        let mut block = take(&mut self.draft);
        let outcome = block.finish();
        if take(&mut self.is_announced) {
            self.pass_over(&block, found);
        } else if let Some(answered) = self.answered_early.take() {
            // Its place in the output is taken already, so later answers keep theirs.
            match (answered, self.verdict(&block, outcome)) {
                (Ok(_), Err(error)) => found.complain(error),
                (Ok(answered), Ok(board)) if board != answered => {
                    found.complain(block.start().error_at_start(Cause::AnsweredTooEarly))
                }
                _ => {}
            }
        } else if outcome.is_ok() || block.size.is_some() {
            self.release_held(found);
            self.clear_boards += usize::from(outcome.is_ok());
            found.add(self.verdict(&block, outcome));
        } else if self.held.goes_on_in(&block) {
            let rows = self.note.take().into_iter().chain(block.rows.drain(..));
            rows.for_each(|row| self.held.push(row));
            if self.held.finish().is_ok() {
                self.release_held(found);
            }
        } else {
            self.release_held(found);
            self.held = block;
        }
    }

    fn release_held(&mut self, found: &mut Found) {
        let held = take(&mut self.held);
        self.note = None;
        match held.is_note() {
            true if held.is_empty() => {}
            true => self.pass_over(&held, found),
            false => found.add(self.verdict(&held, held.finish())),
        }
    }

    fn pass_over(&self, note: &Draft, found: &mut Found) {
        found.remarks.add_notes(note.start().number, note.rows.len().max(1) as u64);
        if let (true, Err(error)) = (self.strict, self.verdict(note, note.finish())) {
            found.complain(error);
        }
    }

    /// What becomes of a block's outcome when the rules of `--strict` count too.
    fn verdict(
        &self,
        block: &Draft,
        outcome: Result<Board, ParseError>,
    ) -> Result<Board, ParseError> {
        if self.strict && block.size.is_none() {
            return Err(block.start().error(Cause::NotStrict("rows without a size line"), 0));
        }
        block.objection.clone().map_or(outcome, Err)
    }

    /// Ends whatever is being read, so that nothing above matters any more.
    pub fn close(&mut self, found: &mut Found) {
        if !self.is_idle() {
            self.end_block(found);
            self.release_held(found);
        }
        self.clear_boards = BOARDS_TO_SETTLE;
    }

    /// Hands over a board that looks complete, without waiting to see the next line.
    pub fn pause(&mut self, found: &mut Found) {
        if self.draft.is_empty() {
            if matches!(&self.held.rows[..], [top, _, .., bottom] if top.is_wall() && bottom.is_wall())
            {
                self.release_held(found);
            }
        } else if self.answered_early.is_none() && !self.draft.lacks_rows() {
            let outcome = self.draft.finish();
            if outcome.is_ok() || self.draft.declared().is_some() {
                self.release_held(found);
                let outcome = self.verdict(&self.draft, outcome);
                found.add(self.answered_early.insert(outcome).clone());
            }
        }
    }
}
