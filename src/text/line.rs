//! Where lines end: at LF, CRLF, a lone CR, or the CR CR LF of a file converted twice.

use memchr::{memchr2, memrchr2};

/// The most bytes in a line, without its end.
pub const LONGEST: usize = 64 * 1024;
/// A text this long that holds no whole line starts with one that is too long.
pub const SURELY_TOO_LONG: usize = LONGEST + 4;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    /// Empty if the input ended first.
    pub end: &'a [u8],
}

impl<'a> Line<'a> {
    /// The first line of the text. One that is too long is cut one byte past [`LONGEST`].
    pub fn first_of(text: &'a [u8]) -> Line<'a> {
        let searched = &text[..text.len().min(LONGEST + 1)];
        let (text, rest) = text.split_at(memchr2(b'\n', b'\r', searched).unwrap_or(searched.len()));
        let end = match rest {
            [b'\r', behind @ ..] => 1 + rest_of_end(behind),
            [b'\n', ..] => 1,
            _ => 0,
        };
        Line { text, end: &rest[..end] }
    }

    pub fn bytes_with_end(self) -> usize {
        self.text.len() + self.end.len()
    }
}

/// How many bytes of the text are whole lines, whatever follows it.
pub fn whole_lines(text: &[u8]) -> usize {
    // The last two CRs may yet turn out to be the start of a longer line end.
    let undecided = text.iter().rev().take(2).take_while(|&&byte| byte == b'\r').count();
    memrchr2(b'\n', b'\r', &text[..text.len() - undecided]).map_or(0, |end| end + 1)
}

/// How many bytes of a text that follows a CR belong to the same line end.
pub fn rest_of_end(text: &[u8]) -> usize {
    match text {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        _ => 0,
    }
}

/// The lines that are not empty, the last first, each with where it starts.
pub fn backwards(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut rest = Some(text);
    let lines = std::iter::from_fn(move || {
        let text = rest?;
        let previous_end = memrchr2(b'\n', b'\r', text);
        rest = previous_end.map(|end| &text[..end]);
        let start = previous_end.map_or(0, |end| end + 1);
        Some((start, &text[start..]))
    });
    lines.filter(|(_, line)| !line.is_empty())
}
