//! What `--strict` asks of a line, beyond what makes a board valid.

use bstr::ByteSlice;

use super::error::{Cause, ParseError};
use super::line::Line;
use super::token::{self, Kind, Token};

/// What is not exactly spelt in line `number`. `count` is the number of boards, if that is what the
/// line gives.
pub fn objection(
    number: u64,
    line: Line<'_>,
    tokens: &[Token],
    count: Option<usize>,
) -> Option<ParseError> {
    let text = line.text;
    let error = |cause, offset| Some(ParseError::new(cause, number, text, offset));
    let misspelt_at = match (count, token::first(tokens).kind) {
        (Some(count), _) => first_difference(text, &count.to_string()),
        (_, Kind::Blank) => return error(Cause::NotStrict("blank line"), 0),
        (_, Kind::Note | Kind::Mark(_)) => {
            return error(Cause::NotStrict("text besides boards"), 0);
        }
        (_, Kind::Board(Some(_))) => {
            return error(Cause::NotStrict("size on the same line as rows"), 0);
        }
        (_, Kind::Size(size) | Kind::Announcement(size)) => {
            first_difference(text, &format!("{} {}", size.rows, size.columns))
        }
        (_, Kind::Row(_)) => text.find_not_byteset(b"#.RBO"),
        (_, Kind::Board(None)) => (0..text.len()).find(|&offset| match text[offset] {
            b'/' => offset == 0 || matches!(text.get(offset + 1), None | Some(b'/')),
            byte => !b"#.RBO".contains(&byte),
        }),
    };
    if let Some((offset, symbol)) =
        misspelt_at.and_then(|at| Some((at, text[at..].chars().next()?)))
    {
        return error(Cause::NotStrictSymbol(symbol), offset);
    }
    match line.end {
        b"\n" | b"\r\n" => None,
        b"" => error(Cause::NotStrict("last line without a line end"), text.len()),
        _ => error(Cause::NotStrict("line end but LF and CRLF"), text.len()),
    }
}

fn first_difference(text: &[u8], exact: &str) -> Option<usize> {
    (0..text.len()).find(|&offset| exact.as_bytes().get(offset) != Some(&text[offset]))
}
