//! What the lexer makes of a line.

use std::ops::Range;

use super::words::Mark;
use crate::puzzle::Size;

/// The two numbers of a size, which may be impossible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declared {
    pub rows: usize,
    pub columns: usize,
}

impl Declared {
    pub fn is_possible(self) -> bool {
        Size::new(self.rows, self.columns).is_ok()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    /// Where it is in its line.
    pub place: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A line with nothing but filler and comment marks.
    Blank,
    /// Any other line with no size, row or board; or a string between rows that is none.
    Note,
    /// A line that is a size.
    Size(Declared),
    /// A size in code, which counts only if a row follows.
    Announcement(Declared),
    /// A whole board, and the size before it on its line.
    Board(Option<Declared>),
    Row(Setting),
    /// Punctuation, which tells how far apart two rows are.
    Mark(Mark),
}

/// What stands round a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Setting {
    /// A quote, a bracket or a spelt-out line end touches it.
    pub is_quoted: bool,
    /// Its line has words too, besides remarks.
    pub has_words: bool,
    /// Whether a word of any kind is before it, and whether one is behind it if it is unquoted.
    pub has_word_beside: [bool; 2],
    /// It may be a heading, or a row that a sentence mentions.
    pub is_prose: bool,
    /// Its cells are spaced and words follow, so one of its walls may be the `# ` of a remark.
    pub may_hold_remark: bool,
}

/// The first token that is no punctuation. Every line has one.
pub fn first(tokens: &[Token]) -> &Token {
    tokens.iter().find(|token| !matches!(token.kind, Kind::Mark(_))).expect("a line is not empty")
}
