//! How far apart two rows are. The rows of one board are evenly spaced, so a gap that is wider
//! than its neighbour stands between two boards.
//!
//! ```text
//! a = ["#####", "#ROB#", "#####"]; b = ["#####", "#ORB#", "#####"]
//!             ----     ----     ----------     ----     ----
//!             comma    comma     bracket       comma    comma
//! ```

use super::words::Mark;

/// Of two gaps, the first field that differs tells the wider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    pub has_note: bool,
    pub blank_lines: usize,
    pub has_prose: bool,
    /// How many brackets it closes, or else opens.
    brackets: usize,
    has_assignment: bool,
    /// Whether it parts two strings, which a quote behind `\n` does not.
    parts_strings: bool,
}

impl Gap {
    /// Whether it is no more than the line end and the quotes between two rows of a plain list.
    pub fn is_narrow(self) -> bool {
        Gap { parts_strings: false, ..self } == Gap::default()
    }

    pub fn skips_lines(self) -> bool {
        self.has_note || self.blank_lines > 0
    }
}

/// Measures the gap since the last row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ruler {
    pub gap: Gap,
    closed: usize,
    opened: usize,
    has_break: bool,
    has_quote: bool,
}

impl Ruler {
    pub fn behind_row(is_prose: bool) -> Ruler {
        Ruler { gap: Gap { has_prose: is_prose, ..Gap::default() }, ..Ruler::default() }
    }

    pub fn add(&mut self, mark: Mark) {
        match mark {
            Mark::Open => self.opened += 1,
            Mark::Close if self.opened > 0 => self.opened -= 1,
            Mark::Close => self.closed += 1,
            Mark::Equals | Mark::Tag => self.gap.has_assignment = true,
            Mark::Break => self.has_break = true,
            Mark::Quote => self.has_quote = true,
            Mark::Comma => self.gap.parts_strings |= self.has_quote,
            _ => {}
        }
    }

    /// The gap, if a row comes now.
    pub fn up_to_row(self, is_prose: bool) -> Gap {
        let has_prose = self.gap.has_prose || is_prose;
        Gap {
            has_note: self.gap.has_note || (has_prose && self.gap.blank_lines > 0),
            has_prose,
            brackets: self.closed.max(self.opened),
            parts_strings: self.gap.parts_strings || (self.has_quote && !self.has_break),
            ..self.gap
        }
    }
}
