//! What a strict reading asks of a line, beyond what makes a board valid.

use bstr::ByteSlice;

use super::lexer::Kind;
use crate::read::text::cause::{Cause, ParseErrorKind, shown};
use crate::read::text::line::Line;

/// A cause, and its offset in the line.
type Objection = Option<(Cause, usize)>;

/// What is not exactly spelt in a line whose first token is of this kind.
pub fn objection(line: Line, first: Option<Kind>, count: Option<usize>, sized: bool) -> Objection {
    let text = line.text;
    let forbids = |what: &str, offset| {
        let words = format!("a strict reading does not allow {what}");
        Some((ParseErrorKind::Other.because(words), offset))
    };
    let differing =
        |own: String| (0..text.len()).find(|&at| !own.as_bytes().starts_with(&text[..=at]));
    let misspelt_at = match (first, count) {
        (_, Some(count)) => differing(count.to_string()),
        (None, _) => return forbids("a blank line", 0),
        (Some(Kind::Note), _) => return forbids("text besides boards", 0),
        (Some(Kind::Row), _) if !sized => return forbids("rows without a size line", 0),
        (Some(Kind::Row), _) => text.find_not_byteset(b"#.RBO"),
        (Some(Kind::Size(rows, columns)), _) => differing(format!("{rows} {columns}")),
        _ if matches!(text, [.., b'/'] | [.., b'#', b'.']) => Some(text.len() - 1),
        _ => text.find_not_byteset(b"#.RBO/").or_else(|| text.find("//")),
    };
    match (misspelt_at, line.end) {
        (Some(at), _) => forbids(&format!("{} here", shown(text[at..].chars().next()?)), at),
        (None, b"\n" | b"\r\n") => None,
        (None, b"") => forbids("a last line without a line end", text.len()),
        (None, _) => forbids("line ends other than LF and CRLF", text.len()),
    }
}
