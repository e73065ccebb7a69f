//! Where lines end: at LF, CRLF, a lone CR, or the CR CR LF of a file converted twice.

use bstr::ByteSlice;
use memchr::{memchr_iter, memchr2, memrchr2};

/// The most bytes in a line, without its end.
pub const LONGEST: usize = 64 * 1024;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    /// Empty if the input ended first.
    pub end: &'a [u8],
}

impl<'a> Line<'a> {
    /// The first line of the text. One that is too long is cut one byte past [`LONGEST`].
    pub fn first_of(text: &'a [u8]) -> Line<'a> {
        Line::first_within(text, LONGEST)
    }

    /// The same for another limit.
    pub fn first_within(text: &'a [u8], longest: usize) -> Line<'a> {
        let searched = &text[..text.len().min(longest + 1)];
        Line::ending_at(text, memchr2(b'\n', b'\r', searched).unwrap_or(searched.len()))
    }

    /// The first `length` bytes, and the line end behind them.
    pub fn ending_at(text: &'a [u8], length: usize) -> Line<'a> {
        let (text, rest) = text.split_at(length);
        let end = match rest {
            [b'\r', behind @ ..] => 1 + rest_of_end(behind),
            [b'\n', ..] => 1,
            _ => 0,
        };
        Line { text, end: &rest[..end] }
    }

    /// The rest of the text that it starts.
    pub fn behind(self, text: &[u8]) -> &[u8] {
        &text[self.bytes_with_end()..]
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
    if text.starts_with(b"\r\n") { 2 } else { usize::from(text.starts_with(b"\n")) }
}

/// Each line, and the text from its start on.
pub fn lines(mut text: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> + Clone {
    std::iter::from_fn(move || {
        let (line, from_here) = (Line::first_within(text, text.len()), text);
        text = &text[line.bytes_with_end()..];
        (!from_here.is_empty()).then_some((line.text, from_here))
    })
}

/// How many line ends the text has.
pub fn ends_in(text: &[u8]) -> u64 {
    let lone_returns = memchr_iter(b'\r', text).filter(|at| rest_of_end(&text[at + 1..]) == 0);
    (memchr_iter(b'\n', text).count() + lone_returns.count()) as u64
}

/// The number of boards, if a first line is nothing else. A spreadsheet adds empty cells to it.
pub fn count(line: &[u8]) -> Option<usize> {
    let is_filler = |sign: char| sign.is_whitespace() || ",;".contains(sign);
    let digits = without_mark(line).trim_ascii_start().trim_end_with(is_filler);
    let is_number = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    is_number.then(|| digits.to_str_lossy().parse().unwrap_or(usize::MAX))
}

/// Without the byte-order mark of UTF-8.
pub fn without_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text)
}

/// Whether the text starts with the byte-order mark of UTF-16.
pub fn is_utf16(text: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(text).is_some_and(|(encoding, _)| encoding != encoding_rs::UTF_8)
}
