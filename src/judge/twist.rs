//! Small changes to the rules. A board on which a twist changes the answer depends on that very
//! rule, so it exposes any program that gets the rule wrong, in whatever way.

use crate::puzzle::{Board, Cell, Tilt};

type Marbles = (Cell, Cell);
/// By red's cell and blue's. No marble is ever on cell 0, so that stands for any cell.
type Seen = [[bool; Cell::COUNT]; Cell::COUNT];

/// Something that may happen in a tilt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    FirstTilt,
    RedStopsAtBlue,
    BlueStopsAtRed,
    /// The marbles meet, and the one ahead has not moved.
    MeetingAtRest,
    OnlyRedMoves,
    OnlyBlueMoves,
    LongestRedRoll,
    LongestBlueRoll,
    RedDropsAtWall,
    RedDropsMidway,
    RedDropsInBluesLine,
    BlueStopsBesideHole,
}

/// Most twists apply to the tilts of one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twist {
    /// The true rules.
    None,
    /// A tilt in which this happens is not allowed.
    Without(Event),
    BothDroppingWinsIfRedIsFirst,
    BothDroppingWinsIfBlueIsFirst,
    BlueDroppingWins,
    BlueRollsOverHole,
    BlueStaysInHole,
    /// A position is given up if blue could drop from it, alone or with red.
    NoRiskOfBlueDropping,
    NoRiskOfBothDropping,
    MarblesOverlap,
    MarblesPass,
    /// The other marble is an obstacle where it stood before the tilt.
    RedRollsFirst,
    BlueRollsFirst,
    RedNeverReturns,
    BlueNeverReturns,
    /// One of the marbles must be on a cell that is new to it.
    NeverBothReturn,
    MarblesNeverSwap,
}

impl Twist {
    pub const ALL: [Twist; 27] = [
        Twist::BothDroppingWinsIfRedIsFirst,
        Twist::Without(Event::RedStopsAtBlue),
        Twist::RedNeverReturns,
        Twist::Without(Event::OnlyBlueMoves),
        Twist::NoRiskOfBlueDropping,
        Twist::RedRollsFirst,
        Twist::BlueRollsFirst,
        Twist::NeverBothReturn,
        Twist::BlueRollsOverHole,
        Twist::Without(Event::BlueStopsAtRed),
        Twist::Without(Event::OnlyRedMoves),
        Twist::BothDroppingWinsIfBlueIsFirst,
        Twist::NoRiskOfBothDropping,
        Twist::MarblesOverlap,
        Twist::MarblesPass,
        Twist::BlueNeverReturns,
        Twist::MarblesNeverSwap,
        Twist::BlueDroppingWins,
        Twist::BlueStaysInHole,
        Twist::Without(Event::FirstTilt),
        Twist::Without(Event::MeetingAtRest),
        Twist::Without(Event::LongestRedRoll),
        Twist::Without(Event::LongestBlueRoll),
        Twist::Without(Event::RedDropsAtWall),
        Twist::Without(Event::RedDropsMidway),
        Twist::Without(Event::RedDropsInBluesLine),
        Twist::Without(Event::BlueStopsBesideHole),
    ];

    /// The fewest tilts under the twisted rules.
    pub fn answer(self, direction: Tilt, board: &Board, limit: u16) -> Option<u16> {
        self.search(direction, board, limit, &mut [[false; _]; _])
    }

    fn search(self, direction: Tilt, board: &Board, limit: u16, seen: &mut Seen) -> Option<u16> {
        let mut level = vec![(board.red(), board.blue())];
        self.is_new(level[0], seen);
        for tilts in 1..=limit {
            for from in std::mem::take(&mut level) {
                if self.gives_up(&Roll::new(board, from, direction)) {
                    continue;
                }
                for tilt in Tilt::ALL {
                    let roll = Roll::new(board, from, tilt);
                    match if tilt == direction { self.outcome(&roll) } else { roll.outcome() } {
                        Outcome::Won => return Some(tilts),
                        Outcome::At(to) if self.is_new(to, seen) => level.push(to),
                        _ => {}
                    }
                }
            }
            if level.is_empty() {
                break;
            }
        }
        None
    }

    fn is_new(self, (red, blue): Marbles, seen: &mut Seen) -> bool {
        let (red, blue) = (red.index(), blue.index());
        let mut visit = |red: usize, blue: usize| !std::mem::replace(&mut seen[red][blue], true);
        match self {
            Twist::RedNeverReturns => visit(red, 0),
            Twist::BlueNeverReturns => visit(0, blue),
            Twist::NeverBothReturn => visit(red, 0) | visit(0, blue),
            Twist::MarblesNeverSwap => visit(red.min(blue), red.max(blue)),
            _ => visit(red, blue),
        }
    }

    fn gives_up(self, roll: &Roll<'_>) -> bool {
        match self {
            Twist::NoRiskOfBlueDropping => roll.drops() == (false, true),
            Twist::NoRiskOfBothDropping => roll.drops() == (true, true),
            _ => false,
        }
    }

    fn outcome(self, roll: &Roll<'_>) -> Outcome {
        let Roll { from: (red, blue), to, tilt, .. } = *roll;
        let (red_is_ahead, drops) = (red.is_ahead_of(blue, tilt), roll.drops());
        match self {
            Twist::Without(event) if roll.has(event) => Outcome::Lost,
            Twist::BothDroppingWinsIfRedIsFirst if drops == (true, true) && red_is_ahead => {
                Outcome::Won
            }
            Twist::BothDroppingWinsIfBlueIsFirst if drops == (true, true) && !red_is_ahead => {
                Outcome::Won
            }
            Twist::BlueDroppingWins if drops == (false, true) => Outcome::Won,
            Twist::BlueRollsOverHole if drops == (false, true) => {
                Outcome::At((to.0, roll.past_hole()))
            }
            Twist::BlueStaysInHole if drops == (false, true) => Outcome::At((to.0, blue)),
            Twist::MarblesOverlap if roll.met => {
                Outcome::At(if red_is_ahead { (to.0, to.0) } else { (to.1, to.1) })
            }
            Twist::MarblesPass if roll.met => Outcome::At((to.1, to.0)),
            Twist::RedRollsFirst if roll.met && !red_is_ahead => {
                Outcome::At((blue.previous(tilt), to.1))
            }
            Twist::BlueRollsFirst if roll.met && red_is_ahead => {
                Outcome::At((to.0, red.previous(tilt)))
            }
            _ => roll.outcome(),
        }
    }
}

/// Whether a breadth-first search wins, and how many positions it sees.
pub fn effort(board: &Board, limit: u16) -> (bool, usize) {
    let seen = &mut [[false; _]; _];
    let wins = Twist::None.search(Tilt::Down, board, limit, seen).is_some();
    (
        wins,
        seen.iter()
            .map(|row| usize::from(row.iter().map(|&seen| u8::from(seen)).sum::<u8>()))
            .sum(),
    )
}

enum Outcome {
    Won,
    Lost,
    At(Marbles),
}

/// A tilt under the true rules. A marble that drops ends on the hole.
#[derive(Clone, Copy)]
struct Roll<'a> {
    board: &'a Board,
    tilt: Tilt,
    from: Marbles,
    to: Marbles,
    met: bool,
}

impl Roll<'_> {
    fn new(board: &Board, from: Marbles, tilt: Tilt) -> Roll<'_> {
        let (red, blue) = (board.slide(from.0, tilt), board.slide(from.1, tilt));
        // Twisted rules may have put both marbles on one cell.
        let met = red == blue && red != board.hole() && from.0 != from.1;
        let to = match (met, from.0.is_ahead_of(from.1, tilt)) {
            (false, _) => (red, blue),
            (true, true) => (red, blue.previous(tilt)),
            (true, false) => (red.previous(tilt), blue),
        };
        Roll { board, tilt, from, to, met }
    }

    fn drops(&self) -> (bool, bool) {
        (self.to.0 == self.board.hole(), self.to.1 == self.board.hole())
    }

    fn outcome(&self) -> Outcome {
        match self.drops() {
            (_, true) => Outcome::Lost,
            (true, false) => Outcome::Won,
            (false, false) => Outcome::At(self.to),
        }
    }

    /// Where a marble would stop that rolled over the hole.
    fn past_hole(&self) -> Cell {
        let (hole, next) = (self.board.hole(), self.board.hole().next(self.tilt));
        if self.board.walls().contains(next) { hole } else { self.board.slide(next, self.tilt) }
    }

    fn has(&self, event: Event) -> bool {
        let Roll { board, tilt, from: (red, blue), to, met } = *self;
        let (red_rolls, blue_rolls, red_drops) =
            (red.distance(to.0), blue.distance(to.1), self.drops().0);
        let (longest_roll, share_line) = match tilt {
            Tilt::Left | Tilt::Right => (board.columns() - 3, red.row() == blue.row()),
            Tilt::Down | Tilt::Up => (board.rows() - 3, red.column() == blue.column()),
        };
        match event {
            Event::FirstTilt => self.from == (board.red(), board.blue()),
            Event::RedStopsAtBlue => met && blue.is_ahead_of(red, tilt),
            Event::BlueStopsAtRed => met && red.is_ahead_of(blue, tilt),
            Event::MeetingAtRest => met && red_rolls.min(blue_rolls) == 0,
            Event::OnlyRedMoves => blue_rolls == 0 && !red_drops,
            Event::OnlyBlueMoves => red_rolls == 0,
            Event::LongestRedRoll => red_rolls == longest_roll,
            Event::LongestBlueRoll => blue_rolls == longest_roll,
            Event::RedDropsAtWall => red_drops && self.past_hole() == board.hole(),
            Event::RedDropsMidway => red_drops && self.past_hole() != board.hole(),
            Event::RedDropsInBluesLine => red_drops && share_line,
            Event::BlueStopsBesideHole => to.1.distance(board.hole()) == 1,
        }
    }
}
