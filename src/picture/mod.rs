//! Boards and games for people to look at.

mod frames;
mod printable;
mod svg;

pub use frames::frames;
pub use printable::printable;
pub use svg::svg;

use crate::puzzle::Tilt;

/// A tilt as a word.
pub fn direction(tilt: Tilt) -> &'static str {
    match tilt {
        Tilt::Down => "down",
        Tilt::Left => "left",
        Tilt::Right => "right",
        Tilt::Up => "up",
    }
}

/// `1 tilt`, `2 tilts`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(number), if number == 1 { "" } else { "s" })
}
