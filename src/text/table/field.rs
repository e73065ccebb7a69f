//! What a field of a table seems to hold.

use crate::text::lexer::tokens_of;
use crate::text::line;
use crate::text::token::{Kind, Token};

/// Whether it has a whole board or several rows, damaged or not.
pub fn holds_board(field: &[u8]) -> bool {
    let tokens = line::lines(field).flat_map(|(line, _)| tokens_of(line));
    let rows = |token: Token| match token.kind {
        Kind::Board(_) => 2,
        kind => usize::from(matches!(kind, Kind::Row(_))),
    };
    field.contains(&b'#') && tokens.map(rows).sum::<usize>() >= 2
}

/// Whether it is how data tools write a missing value.
pub fn is_missing_mark(field: &[u8]) -> bool {
    ["", "NA", "NULL"].iter().any(|mark| field.trim_ascii().eq_ignore_ascii_case(mark.as_bytes()))
}
