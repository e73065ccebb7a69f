//! A line is words, and marks between them.

use super::spelling::{Span, is_filler};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Blank,
    /// A comma or a semicolon.
    Comma,
    Quote,
    Open,
    Close,
    /// A line end that is spelt out: `\n` or `<br>`.
    Break,
    /// Any other tag of HTML.
    Tag,
    Equals,
    /// `*`, `/*` or `*/`.
    Star,
    /// `//` or `<-`.
    Remark,
    /// Arrows, bars and other signs.
    Sign,
}

impl Mark {
    /// The mark that starts the text, and its bytes.
    #[inline(always)]
    pub fn first_of(text: &[u8]) -> Option<(Mark, usize)> {
        match *text {
            [] => None,
            [first, ..] if is_in_word(first) => None,
            [b' ', ..] => Some((Mark::Blank, 1)),
            [b',' | b';', ..] => Some((Mark::Comma, 1)),
            [quote @ (b'"' | b'\''), next, ..] if next != quote => Some((Mark::Quote, 1)),
            _ => Mark::rarer(text),
        }
    }

    fn rarer(text: &[u8]) -> Option<(Mark, usize)> {
        Some(match *text {
            [b'\\', b'#' | b'.' | b'/', ..] => return None,
            [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => (Mark::Quote, 3),
            [b'"' | b'\'' | b'`', ..] => (Mark::Quote, 1),
            [b'(' | b'[' | b'{', ..] => (Mark::Open, 1),
            [b')' | b']' | b'}', ..] => (Mark::Close, 1),
            [b'\\', b'n' | b'r', ..] => (Mark::Break, 2),
            [b'\\', b't', ..] => (Mark::Blank, 2),
            [b'+', b'=', ..] | [b'-', b'>', ..] => (Mark::Sign, 2),
            [b'=', ..] => (Mark::Equals, 1),
            [b'/', b'*', b'!', ..] => (Mark::Star, 3),
            [b'/', b'*', ..] | [b'*', b'/', ..] => (Mark::Star, 2),
            [b'*', ..] => (Mark::Star, 1),
            [b'/', b'/', b'/' | b'!', ..] | [0xE2, 0x86, 0x90, ..] => (Mark::Remark, 3),
            [b'/', b'/', ..] | [b'<', b'-', ..] => (Mark::Remark, 2),
            [b'<', ..] => tag(text).unwrap_or((Mark::Sign, 1)),
            [b'>' | b':' | b'|' | b'+' | b'\\', ..] => (Mark::Sign, 1),
            _ => match bstr::decode_utf8(text) {
                (Some('→'), bytes) => (Mark::Sign, bytes),
                (Some(character), bytes) if is_filler(character) => (Mark::Blank, bytes),
                _ => return None,
            },
        })
    }
}

/// Whether a byte is one of those that most words are made of, none of which starts a mark.
#[inline(always)]
fn is_in_word(byte: u8) -> bool {
    const USUAL: u128 =
        1 << b'#' | 1 << b'.' | 0x3FF << b'0' | 0x3FF_FFFF << b'A' | 0x3FF_FFFF << b'a';
    // A table, since branches on the cells of a board cannot be predicted.
    static TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 128 {
            table[byte] = USUAL >> byte & 1 == 1;
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

fn tag(text: &[u8]) -> Option<(Mark, usize)> {
    let end = 1 + text[1..].iter().position(|byte| b"<>#".contains(byte))?;
    let name = text[1..end].strip_prefix(b"/").unwrap_or(&text[1..end]);
    let letters = name.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let mark = if name[..letters].eq_ignore_ascii_case(b"br") { Mark::Break } else { Mark::Tag };
    (text[end] == b'>' && letters > 0).then_some((mark, end + 1))
}

/// The kinds of marks between two words.
#[derive(Clone, Copy, Default)]
pub struct Marks(u16);

impl Marks {
    pub const FILLER: &[Mark] = &[Mark::Blank, Mark::Comma];

    pub fn has(self, mark: Mark) -> bool {
        self.0 >> mark as u16 & 1 == 1
    }

    pub fn are_among(self, marks: &[Mark]) -> bool {
        marks.iter().fold(self.0, |rest, &mark| rest & !(1 << mark as u16)) == 0
    }
}

impl<'a> Span<'a> {
    /// Its first word, which is empty if there is none, and the marks before that.
    #[inline]
    pub fn first_word(self) -> (Marks, Span<'a>) {
        let (text, mut marks, mut start) = (&self.line[..self.end], Marks::default(), self.start);
        while let Some((mark, bytes)) = Mark::first_of(&text[start..]) {
            (marks.0, start) = (marks.0 | 1 << mark as u16, start + bytes);
        }
        let mut end = start;
        loop {
            end += text[end..].iter().take_while(|&&byte| is_in_word(byte)).count();
            end += match text[end..] {
                [b'/', b'/', b'#', ..] => 3,
                [_, ..] if Mark::first_of(&text[end..]).is_none() => 1,
                _ => return (marks, Span { start, end, ..self }),
            };
        }
    }

    pub fn words(mut self) -> impl Iterator<Item = Span<'a>> {
        std::iter::from_fn(move || {
            let (_, word) = self.first_word();
            self.start = word.end;
            (word.start < word.end).then_some(word)
        })
    }
}
