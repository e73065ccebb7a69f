//! Mistakes in what a tilt does: a slip, made always or only in some circumstances.

use std::fmt;

use crate::cli::judge::roll::Roll;
use crate::engine::bfs::Step;
use crate::puzzle::{Board, Cell, Tilt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleMistake {
    pub slip: Slip,
    /// `None` for all four.
    direction: Option<Tilt>,
    when: When,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum When {
    Always,
    FirstTilt,
    Late,
    Touching,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    BothDroppingWins,
    BothDroppingWinsIfRedIsFirst,
    BlueDroppingWins,
    BlueRestsInHole,
    BlueRollsOverHole,
    BlueStaysOutOfHole,
    RedDropsOnlyAtWall,
    MarblesOverlap,
    WrongOneStepsBack,
    RedAlwaysStepsBack,
    BlueAlwaysStepsBack,
    RedRollsFirst,
    BlueRollsFirst,
    StepsBackInAnyLine,
    RollsAtMostSix,
    SkipsMeetings,
    SkipsIfRedRests,
    SkipsIfBlueRests,
    SkipsWinInBluesLine,
    /// On red, the hole and blue in three cells side by side.
    Crashes,
}

/// Each slip, and its words.
const SLIPS: [(Slip, &str); 20] = [
    (Slip::BothDroppingWins, "red dropping won even when blue drops in the same tilt"),
    (
        Slip::BothDroppingWinsIfRedIsFirst,
        "blue could not follow red into the hole in the same tilt",
    ),
    (Slip::BlueDroppingWins, "blue dropping alone were a win"),
    (Slip::BlueRestsInHole, "the game went on after blue has dropped"),
    (Slip::BlueRollsOverHole, "blue rolled over the hole and never dropped"),
    (Slip::BlueStaysOutOfHole, "blue stayed where it is instead of dropping"),
    (Slip::RedDropsOnlyAtWall, "red rolled over the hole unless a wall stops it there"),
    (Slip::MarblesOverlap, "both marbles could end on one cell"),
    (Slip::WrongOneStepsBack, "the marble in front stepped back where the two meet"),
    (Slip::RedAlwaysStepsBack, "red always stepped back where the two marbles meet"),
    (Slip::BlueAlwaysStepsBack, "blue always stepped back where the two marbles meet"),
    (Slip::RedRollsFirst, "red always rolled first, and was stopped by blue where blue started"),
    (Slip::BlueRollsFirst, "blue always rolled first, and was stopped by red where red started"),
    (Slip::StepsBackInAnyLine, "marbles in one line met even with a wall between them"),
    (Slip::RollsAtMostSix, "a marble rolled at most six cells"),
    (Slip::SkipsMeetings, "a tilt in which the marbles meet were not allowed"),
    (Slip::SkipsIfRedRests, "a tilt that moves only blue were not allowed"),
    (Slip::SkipsIfBlueRests, "a tilt that moves only red were not allowed"),
    (Slip::SkipsWinInBluesLine, "red could not win with blue in its row or column"),
    (Slip::Crashes, "it crashed with the hole right between the marbles"),
];

impl RuleMistake {
    pub fn all() -> impl Iterator<Item = RuleMistake> {
        let directions = [None].into_iter().chain(Tilt::ALL.map(Some));
        let scopes = directions.flat_map(|direction| {
            [When::Always, When::FirstTilt, When::Late, When::Touching]
                .map(|when| (direction, when))
        });
        let all = scopes.flat_map(|(direction, when)| {
            SLIPS.map(|(slip, _)| RuleMistake { slip, direction, when })
        });
        // This slip spans several tilts. Made in only some, it is `BothDroppingWins` again.
        all.filter(|RuleMistake { slip, direction, when }| {
            *slip != Slip::BlueRestsInHole || (direction.is_none() && *when == When::Always)
        })
    }

    /// What the tilt leads to with this mistake, or `None` if the mistake makes no difference here.
    pub fn step(self, board: &Board, roll: &Roll) -> Option<Step> {
        let applies = match self.when {
            When::Always => true,
            When::FirstTilt => roll.number == 1,
            When::Late => roll.number >= 6,
            When::Touching => roll.from.0.distance(roll.from.1) == 1,
        };
        (applies && self.direction.is_none_or(|direction| direction == roll.tilt))
            .then(|| self.slip.step(board, roll))?
    }
}

impl Slip {
    fn step(self, board: &Board, roll: &Roll) -> Option<Step> {
        let &Roll { tilt, from: (red, blue), alone, to, .. } = roll;
        let (meet, red_is_ahead, drops, hole) =
            (roll.marbles_meet(), roll.red_is_ahead(), roll.drops(), board.hole());
        let hole_is_between = roll
            .ahead(red, hole)
            .zip(roll.ahead(blue, hole))
            .is_some_and(|(from_red, from_blue)| from_red * from_blue <= 0);
        // One marble is stopped by the other, or both drop.
        let share_run = alone.0 == alone.1 && (meet || !hole_is_between);
        let is_wall = |cell: Cell| board.wall_cells().contains(cell);
        let past_hole =
            || if is_wall(hole.next(tilt)) { hole } else { board.slide(hole.next(tilt), tilt) };
        let back = |cell: Cell| cell.previous(tilt);
        let at = |marbles| Some(Step::at(board, marbles));
        match self {
            Slip::BothDroppingWins if drops == (true, true) => Some(Step::Won),
            Slip::BothDroppingWinsIfRedIsFirst if drops == (true, true) && red_is_ahead => {
                Some(Step::Won)
            }
            Slip::BlueDroppingWins if drops == (false, true) => Some(Step::Won),
            Slip::BlueRestsInHole | Slip::BlueRollsOverHole if drops == (true, true) => {
                Some(Step::Won)
            }
            Slip::BlueRestsInHole if drops.1 => Some(Step::To(to)),
            Slip::BlueRollsOverHole if drops.1 && past_hole() != hole => {
                at((to.0, if past_hole() == to.0 { back(to.0) } else { past_hole() }))
            }
            Slip::BlueStaysOutOfHole if drops == (false, true) => at((to.0, blue)),
            Slip::RedDropsOnlyAtWall if drops == (true, false) && past_hole() != hole => {
                at((if past_hole() == to.1 { back(to.1) } else { past_hole() }, to.1))
            }
            Slip::MarblesOverlap if meet => at(alone),
            Slip::WrongOneStepsBack if meet => at((to.1, to.0)),
            Slip::RedAlwaysStepsBack if meet => at((back(alone.0), alone.1)),
            Slip::BlueAlwaysStepsBack if meet => at((alone.0, back(alone.1))),
            Slip::RedRollsFirst if share_run && red != blue && !red_is_ahead => {
                at((back(blue), alone.1))
            }
            Slip::BlueRollsFirst if share_run && red_is_ahead => at((alone.0, back(red))),
            Slip::StepsBackInAnyLine
                if !share_run && drops == (false, false) && roll.ahead(red, blue).is_some() =>
            {
                let (red_end, blue_end) =
                    if red_is_ahead { (to.0, back(to.1)) } else { (back(to.0), to.1) };
                (!is_wall(red_end) && !is_wall(blue_end))
                    .then(|| Step::at(board, (red_end, blue_end)))
            }
            Slip::RollsAtMostSix => {
                let short =
                    |from: Cell, to: Cell| if from.distance(to) > 6 { back(to) } else { to };
                at((short(red, to.0), short(blue, to.1)))
            }
            Slip::SkipsMeetings if meet => Some(Step::DeadEnd),
            Slip::SkipsIfRedRests if red == to.0 => Some(Step::DeadEnd),
            Slip::SkipsIfBlueRests if blue == to.1 && !drops.0 => Some(Step::DeadEnd),
            Slip::SkipsWinInBluesLine if drops.0 && roll.ahead(red, blue).is_some() => {
                Some(Step::DeadEnd)
            }
            Slip::Crashes
                if (roll.ahead(red, hole), roll.ahead(red, blue)) == (Some(1), Some(2))
                    || (roll.ahead(red, hole), roll.ahead(red, blue)) == (Some(-1), Some(-2)) =>
            {
                Some(Step::Won)
            }
            _ => None,
        }
    }
}

impl fmt::Display for RuleMistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(SLIPS[self.slip as usize].1)?;
        if let Some(direction) = self.direction {
            write!(f, ", when tilting {}", direction.word())?;
        }
        f.write_str(match self.when {
            When::Always => "",
            When::FirstTilt => ", in the first tilt",
            When::Late => ", late in a solution",
            When::Touching => ", if the marbles start side by side",
        })
    }
}
