//! Mistakes in the search: its limit, its marks, its queue and its order.

use std::fmt;

use crate::engine::Limit;
use crate::engine::bfs::{self, Marbles, Step};
use crate::judge::roll::Roller;
use crate::puzzle::{Board, Cell, Tilt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchMistake {
    Limit(u16),
    NoLimit,
    /// The eleventh tilt counts if it is the first that is taken from the queue.
    GoalBeforeLimit,
    CountsOneTooMany,
    CountsOneTooFew,
    Marks(Key),
    /// No more positions than this are queued.
    QueueHolds(usize),
    BlueDropEndsPosition,
    BlueDropEndsSearch,
    NeverTriesLast,
    DepthFirstWithMarks,
}

/// What a search remembers of a position, where that is too little.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Red,
    Blue,
    EachApart,
    Unordered,
    Sum,
    /// All but one of red's row, red's column, blue's row and blue's column.
    Without(usize),
    /// A cell's number is `row * factor + column`.
    RowTimes(usize),
    RowTimesRows,
    /// A position's number is `red * factor + blue`.
    RedTimes(usize),
}

impl SearchMistake {
    pub fn all() -> impl Iterator<Item = SearchMistake> {
        use SearchMistake::*;
        let keys =
            [Key::Red, Key::Blue, Key::EachApart, Key::Unordered, Key::Sum, Key::RowTimesRows]
                .into_iter();
        let keys = keys
            .chain([0, 1, 2, 3].map(Key::Without))
            .chain([4, 7].map(Key::RowTimes))
            .chain([10, 32, 64].map(Key::RedTimes));
        let others = [
            NoLimit,
            GoalBeforeLimit,
            CountsOneTooMany,
            CountsOneTooFew,
            BlueDropEndsPosition,
            BlueDropEndsSearch,
            NeverTriesLast,
            DepthFirstWithMarks,
        ];
        others
            .into_iter()
            .chain([8, 9, 10, 11, 12].map(Limit))
            .chain([50, 100, 128, 200, 256].map(QueueHolds))
            .chain(keys.map(Marks))
    }

    pub fn answer(self, board: &Board, limit: Limit, order: [Tilt; 4]) -> Option<u16> {
        let limit = match self {
            SearchMistake::Limit(tilts) => tilts,
            SearchMistake::NoLimit => u16::MAX,
            SearchMistake::GoalBeforeLimit => limit.tilts().saturating_add(1),
            _ => limit.tilts(),
        };
        let key = if let SearchMistake::Marks(key) = self { Some(key) } else { None };
        let (mut roller, mut seen) = (Roller::new(board), Seen::new(board, key));
        if self == SearchMistake::DepthFirstWithMarks {
            return depth_first(
                &mut roller,
                &mut seen,
                (board.red(), board.blue()),
                1..=limit,
                order,
            );
        }
        let (mut given_up, mut has_ended) = (None, false);
        let win = bfs::walk(board, limit, order, |number, from, tilt| {
            let roll = roller.roll(number, from, tilt);
            let step = Step::at(board, roll.to);
            if has_ended || given_up == Some(from) {
                return Step::DeadEnd;
            }
            match self {
                SearchMistake::GoalBeforeLimit if number == limit => {
                    has_ended = step != Step::DeadEnd
                }
                SearchMistake::BlueDropEndsPosition if roll.drops().1 => given_up = Some(from),
                SearchMistake::BlueDropEndsSearch if roll.drops().1 => has_ended = true,
                SearchMistake::NeverTriesLast if tilt == order[3] => return Step::DeadEnd,
                SearchMistake::QueueHolds(most) if seen.count >= most && step != Step::Won => {
                    return Step::DeadEnd;
                }
                _ => {}
            }
            seen.only_new(step)
        });
        win.map(|(tilts, ..)| {
            tilts + u16::from(self == SearchMistake::CountsOneTooMany)
                - u16::from(self == SearchMistake::CountsOneTooFew)
        })
    }
}

fn depth_first(
    roller: &mut Roller<'_>,
    seen: &mut Seen,
    from: Marbles,
    numbers: std::ops::RangeInclusive<u16>,
    order: [Tilt; 4],
) -> Option<u16> {
    let (number, limit) = numbers.into_inner();
    let answers = order.into_iter().take_while(|_| number <= limit).filter_map(|tilt| {
        match seen.only_new(Step::at(roller.board, roller.roll(number, from, tilt).to)) {
            Step::Won => Some(number),
            Step::DeadEnd => None,
            Step::To(to) => depth_first(roller, seen, to, number + 1..=limit, order),
        }
    });
    answers.min()
}

/// A search's marks, which start with the board's own position.
pub struct Seen {
    key: Option<Key>,
    rows: usize,
    marks: [u64; 256],
    count: usize,
}

impl Seen {
    pub fn new(board: &Board, key: Option<Key>) -> Seen {
        let mut seen = Seen { key, rows: board.rows(), marks: [0; _], count: 0 };
        seen.only_new(Step::To((board.red(), board.blue())));
        seen
    }

    /// Marks where the step leads, and makes it a dead end if that was marked already.
    pub fn only_new(&mut self, step: Step) -> Step {
        let Step::To((red, blue)) = step else { return step };
        let (rows, pair) = (self.rows, |red: usize, blue: usize| red * Cell::COUNT + blue);
        let by_rows = |factor: usize| {
            pair(red.row() * factor + red.column(), blue.row() * factor + blue.column())
        };
        let (r, b) = (red.index(), blue.index());
        let is_new = match self.key {
            None => self.mark(pair(r, b)),
            Some(Key::Red) => self.mark(r),
            Some(Key::Blue) => self.mark(b),
            Some(Key::EachApart) => self.mark(pair(r, 0)) | self.mark(b),
            Some(Key::Unordered) => self.mark(pair(r.min(b), r.max(b))),
            Some(Key::Sum) => self.mark(r + b),
            Some(Key::Without(part)) => {
                let mut parts = [red.row(), red.column(), blue.row(), blue.column()];
                parts[part] = 0;
                self.mark(parts.into_iter().fold(0, |key, part| 10 * key + part))
            }
            Some(Key::RowTimes(factor)) => self.mark(by_rows(factor)),
            Some(Key::RowTimesRows) => self.mark(by_rows(rows)),
            Some(Key::RedTimes(factor)) => self.mark(r * factor + b),
        };
        self.count += usize::from(is_new);
        if is_new { step } else { Step::DeadEnd }
    }

    fn mark(&mut self, bit: usize) -> bool {
        let word = &mut self.marks[bit / 64];
        std::mem::replace(word, *word | 1 << (bit % 64)) >> (bit % 64) & 1 == 0
    }
}

impl fmt::Display for SearchMistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            SearchMistake::Limit(tilts) => write!(f, "the limit were {tilts} tilts"),
            SearchMistake::NoLimit => write!(f, "there were no limit on the tilts"),
            SearchMistake::GoalBeforeLimit => {
                write!(f, "the goal were tested before the limit, which lets a win in 11 through")
            }
            SearchMistake::CountsOneTooMany => write!(f, "it counted one tilt too many"),
            SearchMistake::CountsOneTooFew => write!(f, "it counted one tilt too few"),
            SearchMistake::Marks(key) => write!(f, "its visited set {key}"),
            SearchMistake::QueueHolds(most) => write!(f, "its queue held only {most} positions"),
            SearchMistake::BlueDropEndsPosition => {
                write!(f, "a tilt that drops blue kept it from trying the other directions")
            }
            SearchMistake::BlueDropEndsSearch => {
                write!(f, "a tilt that drops blue ended the whole search")
            }
            SearchMistake::NeverTriesLast => write!(f, "it never tried one of the four directions"),
            SearchMistake::DepthFirstWithMarks => write!(
                f,
                "it searched depth first, and never came back to a position by a shorter way"
            ),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Key::Red => write!(f, "held only red's cell, and not blue's"),
            Key::Blue => write!(f, "held only blue's cell, and not red's"),
            Key::EachApart => write!(f, "held each marble's cells apart, and not the pair"),
            Key::Unordered => write!(f, "did not tell red from blue"),
            Key::Sum => write!(f, "held the sum of the two cells"),
            Key::Without(part) => write!(
                f,
                "left out {}'s {}",
                ["red", "blue"][part / 2],
                ["row", "column"][part % 2]
            ),
            Key::RowTimes(factor) => write!(f, "numbered cells as row * {factor} + column"),
            Key::RowTimesRows => {
                write!(f, "numbered cells by the number of rows, and not of columns")
            }
            Key::RedTimes(factor) => write!(f, "numbered positions as red * {factor} + blue"),
        }
    }
}
