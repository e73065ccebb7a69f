//! Where the items of a JSON array start and end, so that one of any length can be streamed.

use memchr::{memchr2, memchr3};

use super::Extent;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token {
    /// White space, or a remark.
    Blank,
    String,
    /// A string that the text or its line ends in.
    Unclosed,
    /// A number, `null` or anything else.
    Word,
    /// A bracket, a comma or a colon.
    Sign(u8),
}

/// The first token of a text that is not empty, and its bytes.
#[inline]
fn token(text: &[u8]) -> (Token, usize) {
    let is_sign = |byte: &u8| matches!(byte, b'[' | b']' | b'{' | b'}' | b',' | b':');
    let up_to = |end: Option<usize>| end.unwrap_or(text.len());
    match text {
        [b'"', ..] => {
            let mut at = 1;
            while let Some(found) =
                text.get(at..).and_then(|rest| memchr3(b'"', b'\\', b'\n', rest))
            {
                match text[at + found] {
                    b'"' => return (Token::String, at + found + 1),
                    b'\\' => at += found + 2,
                    _ => return (Token::Unclosed, at + found),
                }
            }
            (Token::Unclosed, text.len())
        }
        [b'/', b'/', ..] | [b'#', b' ', ..] => (Token::Blank, up_to(memchr2(b'\n', b'\r', text))),
        [b'/', b'*', rest @ ..] => {
            (Token::Blank, up_to(memchr::memmem::find(rest, b"*/").map(|end| end + 4)))
        }
        [first, ..] if is_sign(first) => (Token::Sign(*first), 1),
        [first, ..] if first.is_ascii_whitespace() => {
            (Token::Blank, text.len() - text.trim_ascii_start().len())
        }
        _ => {
            let ends = |byte: &u8| is_sign(byte) || byte.is_ascii_whitespace() || *byte == b'"';
            (Token::Word, up_to(text.iter().position(ends)))
        }
    }
}

/// What comes next within an array.
#[derive(Clone, Copy)]
pub(super) enum Step {
    /// So many bytes that mean nothing.
    Blank(usize),
    /// An item, and how many bytes it has with the comma behind it.
    Item(Extent, usize),
    /// The closing bracket.
    End,
}

/// The first step of a text that is not empty.
#[inline]
pub(super) fn step(text: &[u8]) -> Step {
    match token(text) {
        (Token::Sign(b']'), _) => return Step::End,
        // A remark may go on in text that has not come yet.
        (Token::Blank, bytes) if bytes < text.len() || text[0].is_ascii_whitespace() => {
            return Step::Blank(bytes);
        }
        _ => {}
    }
    let (mut closers, mut at, mut end, mut last) = (Vec::new(), 0, 0, None);
    while at < text.len() {
        let (token, bytes) = token(&text[at..]);
        let is_broken = match token {
            Token::Blank => false,
            Token::Sign(sign @ (b',' | b']')) if closers.is_empty() => {
                return Step::Item(Extent::Whole(end), at + usize::from(sign == b','));
            }
            Token::Sign(closer @ (b']' | b'}')) => closers.pop() != Some(closer),
            Token::Sign(b':') => closers.is_empty(),
            Token::Unclosed => at + bytes < text.len(),
            // A second value, where a comma is missing.
            _ if closers.is_empty() => {
                last.is_some_and(|last| (last, token) != (Token::Word, Token::Word))
            }
            // A string that has lost a quote ends in the middle of the next.
            Token::Word | Token::String => last == Some(Token::String) && end == at,
            Token::Sign(_) => false,
        };
        if is_broken {
            return Step::Item(Extent::Broken(at), at);
        }
        closers.extend(match token {
            Token::Sign(b'[') => Some(b']'),
            Token::Sign(b'{') => Some(b'}'),
            _ => None,
        });
        at += bytes;
        if token != Token::Blank {
            (end, last) = (at, Some(token));
        }
    }
    Step::Item(Extent::Open(0), text.len())
}

/// The text with `null` for the `None`, `NaN` and `Infinity` of Python, and without remarks or a comma
/// at the end of an array.
pub fn without_dialect(mut text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    while !text.is_empty() {
        let (token, bytes) = token(text);
        plain.extend_from_slice(match (token, &text[..bytes]) {
            (Token::Blank, _) => b" ",
            (Token::Word, b"None" | b"NaN" | b"Infinity" | b"-Infinity") => b"null",
            (Token::Sign(b','), _) if text[1..].trim_ascii_start().starts_with(b"]") => b"",
            (_, same) => same,
        });
        text = &text[bytes..];
    }
    plain
}
