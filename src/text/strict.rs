//! What `--strict` asks of a line, beyond what makes a board valid.

use bstr::ByteSlice;

use super::error::Cause;
use super::kind::Kind;
use super::line::Line;

/// What is not exactly spelt in a line, and at which offset. `count` is the number of boards, if
/// that is what the line gives.
pub fn objection(line: Line<'_>, kind: Kind<'_>, count: Option<usize>) -> Option<(Cause, usize)> {
    let text = line.text;
    let misspelt_at = match (count, kind) {
        (Some(count), _) => first_difference(text, &count.to_string()),
        (_, Kind::Blank) => return Some((Cause::NotStrict("blank line"), 0)),
        (_, Kind::Note) => return Some((Cause::NotStrict("text besides boards"), 0)),
        (_, Kind::Whole { size: Some(_), .. }) => {
            return Some((Cause::NotStrict("size on the same line as rows"), 0));
        }
        (_, Kind::Size(size)) => first_difference(text, &format!("{} {}", size.rows, size.columns)),
        (_, Kind::Row { .. }) => text.find_not_byteset(b"#.RBO"),
        (_, Kind::Whole { .. }) => (0..text.len()).find(|&offset| match text[offset] {
            b'/' => offset == 0 || matches!(text.get(offset + 1), None | Some(b'/')),
            byte => !b"#.RBO".contains(&byte),
        }),
    };
    if let Some((offset, symbol)) =
        misspelt_at.and_then(|at| Some((at, text[at..].chars().next()?)))
    {
        return Some((Cause::NotStrictSymbol(symbol), offset));
    }
    match line.end {
        b"\n" | b"\r\n" => None,
        b"" => Some((Cause::NotStrict("last line without a line end"), text.len())),
        _ => Some((Cause::NotStrict("line end but LF and CRLF"), text.len())),
    }
}

fn first_difference(text: &[u8], exact: &str) -> Option<usize> {
    (0..text.len()).find(|&offset| exact.as_bytes().get(offset) != Some(&text[offset]))
}
