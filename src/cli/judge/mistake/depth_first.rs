//! Mistakes that only a depth-first search can make.
//!
//! What such a slip does to the answer depends on choices that are harmless in a right solution,
//! so each slip comes in every [`Style`]. A limit that is off by one gives the same answers as in a
//! breadth-first search, and is listed [there](super::search).

use std::fmt;

use super::Crash;
use super::leaks::{Leak, LeakyRoller};
use crate::engine::Limit;
use crate::engine::bfs::{Marbles, Step};
use crate::puzzle::{Axis, Board, Cell, Tilt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DepthFirstMistake {
    pub slip: Slip,
    style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    KeepsMarks,
    WinLeavesMark,
    LimitLeavesMark,
    PruningLeavesMark,
    RedNotPutBack,
    BlueNotPutBack,
    /// The next direction is tried from where the last one ended.
    MarblesNotPutBack,
    /// The same, where the calls below have moved the marbles too.
    NeverPutBack,
    HoleNotPutBack,
    PrunesOneTooSoon,
    StopsAtFirstWin,
    Leaks(Leak),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Style {
    marks: Marks,
    /// It never tilts twice running along one axis.
    always_turns: bool,
    /// It gives up a way that cannot beat the best so far.
    prunes: bool,
    /// After a tilt that wins, it tries no other from the same position.
    returns_on_win: bool,
}

/// When a call marks its position: before or after it tests whether to go deeper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Marks {
    Before,
    After,
    Never,
}

impl DepthFirstMistake {
    pub fn all(limit: Limit) -> impl Iterator<Item = DepthFirstMistake> {
        use Slip::*;
        let slips = [
            KeepsMarks,
            WinLeavesMark,
            LimitLeavesMark,
            PruningLeavesMark,
            MarblesNotPutBack,
            RedNotPutBack,
            BlueNotPutBack,
            NeverPutBack,
            HoleNotPutBack,
            PrunesOneTooSoon,
            StopsAtFirstWin,
        ];
        // With no limit, a search that takes its marks back would never end.
        let slips = slips.into_iter().chain(Leak::all().map(Leaks));
        slips.filter(move |&slip| limit != Limit::None || slip == KeepsMarks).flat_map(|slip| {
            let styles = Style::all().filter(move |style| style.suits(slip));
            styles.map(move |style| DepthFirstMistake { slip, style })
        })
    }

    pub fn leak(self) -> Option<Leak> {
        if let Slip::Leaks(leak) = self.slip { Some(leak) } else { None }
    }

    pub fn answer(
        self,
        board: &Board,
        limit: Limit,
        order: [Tilt; 4],
    ) -> Result<Option<u16>, Crash> {
        let mut search = Search {
            mistake: self,
            limit: limit.tilts(),
            order,
            roller: LeakyRoller::new(board, self.leak()),
            notes: vec![Notes::default(); Cell::COUNT * Cell::COUNT],
            best: None,
            can_win: true,
        };
        search.visit((board.red(), board.blue()), 1, None)?;
        Ok(search.best)
    }
}

impl Style {
    fn all() -> impl Iterator<Item = Style> {
        [Marks::Before, Marks::After, Marks::Never].into_iter().flat_map(|marks| {
            (0..8).map(move |bits| Style {
                marks,
                always_turns: bits & 1 == 0,
                prunes: bits & 2 == 0,
                returns_on_win: bits & 4 == 0,
            })
        })
    }

    /// Whether the slip is tried in this style. The style must have the code that slips, and of
    /// styles that give the same answers only the fastest is tried.
    fn suits(self, slip: Slip) -> bool {
        let is_fastest = self.prunes && self.returns_on_win;
        match slip {
            Slip::KeepsMarks => self.marks != Marks::Never,
            Slip::WinLeavesMark => self.marks == Marks::After && self.returns_on_win,
            Slip::LimitLeavesMark => self.marks == Marks::Before,
            Slip::PruningLeavesMark => self.marks == Marks::Before && self.prunes,
            // With these two, every way must be walked, so there must not be millions.
            Slip::NeverPutBack => self.marks != Marks::Before && !self.tries_every_way(),
            Slip::Leaks(_) => self.marks == Marks::Never && self.always_turns && is_fastest,
            _ => self.marks != Marks::Before && is_fastest,
        }
    }

    fn tries_every_way(self) -> bool {
        self.marks == Marks::Never && !self.always_turns
    }
}

struct Search<'a> {
    mistake: DepthFirstMistake,
    limit: u16,
    order: [Tilt; 4],
    roller: LeakyRoller<'a>,
    notes: Vec<Notes>,
    best: Option<u16>,
    can_win: bool,
}

/// What the search has noted of a position.
#[derive(Clone, Copy, Default)]
struct Notes {
    is_marked: bool,
    /// A search that tries every way has found all that lies within so many tilts of it. To look
    /// again would change no answer, and take millions of tilts.
    searched: u8,
}

impl Search<'_> {
    /// `number` is that of the next tilt. Returns where the call leaves the marbles.
    fn visit(&mut self, from: Marbles, number: u16, last: Option<Axis>) -> Result<Marbles, Crash> {
        let DepthFirstMistake { slip, style } = self.mistake;
        let (notes, tilts_left) = (*self.notes(from), self.limit - (number - 1));
        let is_searched = style.tries_every_way() && u16::from(notes.searched) >= tilts_left;
        if !self.can_win || notes.is_marked || is_searched {
            return Ok(from);
        }
        let is_too_deep = tilts_left == 0;
        let margin = u16::from(slip == Slip::PrunesOneTooSoon);
        if is_too_deep || style.prunes && self.best.is_some_and(|best| number + margin >= best) {
            self.notes(from).is_marked = match slip {
                Slip::KeepsMarks => style.marks == Marks::Before,
                Slip::LimitLeavesMark => true,
                Slip::PruningLeavesMark => !is_too_deep,
                _ => false,
            };
            return Ok(from);
        }

        self.notes(from).is_marked = style.marks != Marks::Never;
        let (mut marbles, mut has_won) = (from, false);
        for tilt in self.order {
            if style.always_turns && last == Some(tilt.axis()) || style.returns_on_win && has_won {
                continue;
            }
            let mut ends = self.roller.ends(number, marbles, tilt)?;
            match Step::at(self.roller.board(), ends) {
                Step::Won if self.can_win => {
                    (self.best, has_won) = (Some(self.best.unwrap_or(number).min(number)), true);
                    self.can_win = !matches!(slip, Slip::StopsAtFirstWin | Slip::HoleNotPutBack);
                }
                Step::DeadEnd if slip == Slip::HoleNotPutBack => self.can_win = false,
                Step::To(to) if to != marbles => {
                    let left_at = self.visit(to, number + 1, Some(tilt.axis()))?;
                    ends = if slip == Slip::NeverPutBack { left_at } else { to };
                }
                _ => {}
            }
            marbles = match slip {
                Slip::NeverPutBack | Slip::MarblesNotPutBack => ends,
                Slip::RedNotPutBack => (ends.0, from.1),
                Slip::BlueNotPutBack => (from.0, ends.1),
                _ => from,
            };
        }
        self.notes(from).is_marked =
            slip == Slip::KeepsMarks || slip == Slip::WinLeavesMark && has_won;
        self.notes(from).searched = tilts_left as u8;
        Ok(marbles)
    }

    fn notes(&mut self, (red, blue): Marbles) -> &mut Notes {
        &mut self.notes[red.index() * Cell::COUNT + blue.index()]
    }
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slip = match self {
            Slip::Leaks(leak) => return leak.fmt(f),
            Slip::KeepsMarks => "never came back to a position by a shorter way",
            Slip::WinLeavesMark => "left a position marked when it returns on a win",
            Slip::LimitLeavesMark => "left a position marked when it returns at the limit",
            Slip::PruningLeavesMark => "left a position marked when it cannot beat its best answer",
            Slip::RedNotPutBack => "did not put red back before the next direction",
            Slip::BlueNotPutBack => "did not put blue back before the next direction",
            Slip::MarblesNotPutBack => "did not put the marbles back before the next direction",
            Slip::NeverPutBack => "did not put the marbles back when a call returns",
            Slip::HoleNotPutBack => "did not put the hole back in its grid after a marble drops",
            Slip::PrunesOneTooSoon => "gave up a way that beats its best answer by one tilt",
            Slip::StopsAtFirstWin => "stopped at the first win, which need not be the shortest",
        };
        write!(f, "it searched depth first, and {slip}")
    }
}
