//! The sizes, rows and one-line boards of a line, from left to right.

use std::ops::Range;

use bstr::ByteSlice;

use super::tidy::{BREAK_TAG, ESCAPED_END, Tidy, is_letter};
use crate::read::text::line::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// With its rows and columns.
    Size(usize, usize),
    Row,
    /// Rows that are joined by `/`, and whether words stand before them.
    OneLine(bool),
    /// A line that has words and none of the above, or the words between two rows of a line.
    Note,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    /// Where it is in the tidy text.
    pub span: Range<usize>,
}

/// What the latest line holds. A blank line has no token.
#[derive(Clone, Debug, Default)]
pub struct Lexer {
    pub tidy: Tidy,
    pub tokens: Vec<Token>,
    /// Whether the line has words that are in no token and no comment.
    pub has_words: bool,
    /// The first byte of the mark of its first comment.
    pub comment: Option<u8>,
}

impl Lexer {
    pub fn lex(&mut self, line: &[u8]) {
        self.tidy.take(line);
        self.tokens.clear();
        (self.has_words, self.comment) = (false, None);
        let text = &self.tidy.text[..];
        let (mut at, mut has_cells, mut is_in_string) = (0, false, false);
        // What has been passed since the last token. Debris is a word with a wall that is no row.
        let (mut words, mut debris, mut bracket) = (false, false, false);
        while at < text.len() {
            let (rest, follows_blank) = (&text[at..], at == 0 || text[at - 1] == b' ');
            let is_mark = match rest {
                [b'<', b'-', ..] | [b'/', b'/', ..] => true,
                [b'#', b' ', ..] => follows_blank,
                // Behind a bracket, a parenthesis is source code.
                [b'(', ..] => follows_blank && !bracket,
                _ => false,
            };
            let end = at + word_length(rest);
            if has_cells && let Some(length) = comment_length(rest, is_mark, is_in_string) {
                (self.comment, at) = (self.comment.or(Some(rest[0])), at + length);
            } else if matches!(text[at..end].trim_with(|sign| "/ ".contains(sign)), b"" | b"#") {
                words &= debris || !matches!(rest[0], ESCAPED_END | BREAK_TAG);
                bracket |= b"()[]{}".contains(&rest[0]);
                is_in_string ^= rest[0] == b'"';
                at = end.max(at + 1 + usize::from(rest.starts_with(b"//")));
            } else if let Some(token) = token(text, at..end, words, self.tokens.last()) {
                let is_parted =
                    words && token.kind == Kind::Row && (has_cells || self.tokens.is_empty());
                self.tokens.extend(is_parted.then_some(Token { kind: Kind::Note, span: at..at }));
                has_cells |= !matches!(token.kind, Kind::Size(..));
                (at, words, debris, bracket) = (end.max(token.span.end), false, false, false);
                self.tokens.push(token);
            } else {
                // Signs before the first row, such as `--`, are only a margin.
                words |= has_cells || text[at..end].iter().any(|&byte| is_letter(byte));
                debris |= has_cells && text[at..end].contains(&b'#');
                (self.has_words, at) = (true, end);
            }
        }
        // Words before a line's first row part it from those above only if the line has a whole board.
        if matches!(self.tokens.len(), 2 | 3) && self.tokens[0].kind == Kind::Note && !debris {
            self.tokens.remove(0);
        }
        if self.tokens.is_empty() && (self.has_words || is_missing_mark(text)) {
            self.tokens.push(Token { kind: Kind::Note, span: trimmed(text, 0..text.len()) });
        }
    }

    /// Whether the line has one row or board, at most its size, and nothing else.
    pub fn is_alone(&self) -> bool {
        let others = self.tokens.iter().filter(|token| !matches!(token.kind, Kind::Size(..)));
        !self.has_words && self.comment.is_none() && others.count() == 1
    }

    /// Whether the line stands for a board that is lost: it is a mark for a missing value, or what is
    /// left of a one-line board. `None` is for the start of a text, where a list may begin.
    pub fn is_lost_board(&self, is_in_list: Option<bool>) -> bool {
        let line = self.tidy.text.trim_ascii();
        let (rows, width) = (|| line.split_str("/"), line.find_byte(b'/').unwrap_or(0));
        let is_garbled = |row: &[u8]| row.len() == width && row.iter().all(u8::is_ascii_alphabetic);
        let is_garbled = || rows().all(is_garbled) && rows().count() >= 3;
        match (is_in_list, self.tokens.first().map(|first| first.kind)) {
            (Some(true), None) => line == b"#",
            (None | Some(true), Some(_)) => line == b"##" || is_missing_mark(line) || is_garbled(),
            _ => false,
        }
    }

    /// Where the line has a NUL byte that is in no row and no board.
    pub fn stray_nul(&self) -> Option<usize> {
        let mut tokens = self.tokens.iter().filter(|token| token.kind != Kind::Note).peekable();
        memchr::memchr_iter(0, &self.tidy.text).find(|at| {
            while tokens.next_if(|token| token.span.end <= *at).is_some() {}
            tokens.peek().is_none_or(|token| !token.span.contains(at))
        })
    }

    /// All rows of the line, those of its one-line boards included.
    pub fn rows(&self) -> impl Iterator<Item = Range<usize>> {
        let has_cells = |token: &&Token| matches!(token.kind, Kind::Row | Kind::OneLine(_));
        self.tokens.iter().filter(has_cells).flat_map(|token| self.rows_in(token.span.clone()))
    }

    /// The rows of a one-line board.
    pub fn rows_in(&self, board: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut start = board.start;
        self.tidy.text[board].split(|&byte| byte == b'/').map(move |row| {
            let span = start..start + row.len();
            start = span.end + 1;
            trimmed(&self.tidy.text, span)
        })
    }
}

/// Whether this is how data tools write a missing value.
pub fn is_missing_mark(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    matches!(text, b"\"\"" | b"NA" | b"<NA>" | b"#N/A" | b"\\N" | b"NaN" | b"nan" | b"None")
        || matches!(text, b"null" | b"NULL")
}

/// The bytes of the first line, if it is a short note that holds nothing for the lexer to look at.
pub fn plain_note(text: &[u8]) -> Option<usize> {
    let is_sign = |byte| matches!(byte, ..32 | b'"'..=b'\'' | b'/' | b'<' | b'>' | b'\\' | b'`');
    let start = if text.starts_with(b"// ") { 3 } else { 0 };
    let mut bytes = text[start..].iter().take(256);
    let length = match bstr::decode_utf8(&text[start..]).0?.is_alphabetic() {
        true => bytes.position(|&byte| is_sign(byte)),
        false => bytes.position(|&byte| !byte.is_ascii_digit() && byte != b'-'),
    };
    let line = Line::ending_at(text, start + length?);
    let is_note = !line.end.is_empty() && length? > 0 && !is_missing_mark(line.text);
    is_note.then_some(line.bytes_with_end())
}

/// The length of the comment that starts the text, if one does.
fn comment_length(text: &[u8], is_mark: bool, is_in_string: bool) -> Option<usize> {
    if is_mark {
        let ends: &[u8] = if is_in_string { &[BREAK_TAG, ESCAPED_END, b'"'] } else { &[BREAK_TAG] };
        return Some(text.find_byteset(ends).unwrap_or(text.len()));
    }
    let end = match text {
        [b'/', b'*', ..] => "*/",
        [b'<', b'!', b'-', b'-', ..] => "-->",
        _ => return None,
    };
    Some(text[2..].find(end).map_or(text.len(), |at| 2 + at + end.len()))
}

/// A word ends at a blank or a sign of source code. It goes on across `/` and ` / `.
fn word_length(text: &[u8]) -> usize {
    let ends_word = |byte: &u8| match *byte {
        b' ' | ESCAPED_END | BREAK_TAG | b'"' | b'`' | b'/' | b'[' | b']' => true,
        _ => matches!(byte, b'\''..=b',' | b':'..=b'>' | b'{'..=b'}'),
    };
    let mut length = 0;
    loop {
        length += text[length..].iter().take_while(|byte| !ends_word(byte)).count();
        length += match text[length..] {
            [b' ', b'/', b' ', ..] => 3,
            [b'/', b'/' | b'*', ..] => return length,
            [b'/', ..] => 1,
            _ => return length,
        };
    }
}

/// What starts with the word at `span`, unless it is only a word. `words` says if others precede it.
fn token(text: &[u8], span: Range<usize>, words: bool, last: Option<&Token>) -> Option<Token> {
    let (before, behind) = (text[..span.start].last(), &text[span.end..]);
    let is_quoted = matches!(before, Some(&(b'"' | b'\'' | b'>' | ESCAPED_END | BREAK_TAG)))
        || matches!(behind.first(), Some(&(b'"' | ESCAPED_END | BREAK_TAG)))
        || (before == Some(&b'`')) != behind.starts_with(b"`");
    // A sentence may mention a row or two numbers, but three rows are a board.
    let next_words = behind[..behind.len().min(24)].split(|&byte| byte == b' ').skip(1).take(2);
    let is_mentioned = words && !is_quoted && next_words.filter(|word| is_row(word)).count() < 2;
    let may_be_size = !is_mentioned && last.is_none_or(|last| matches!(last.kind, Kind::Size(..)));
    if let Some((kind, length)) = may_be_size.then(|| size(&text[span.start..])).flatten() {
        return Some(Token { kind, span: span.start..span.start + length });
    }
    let word = &text[span.clone()];
    let board = word.trim_end_with(|sign| "./ ".contains(sign));
    if board.contains(&b'/') && (board.starts_with(b"###") || is_row(board)) {
        let span = span.start..span.start + board.len();
        return Some(Token { kind: Kind::OneLine(words), span });
    }
    let is_row = is_row(word) && !is_mentioned && !(last.is_none() && is_heading(word, behind));
    is_row.then_some(Token { kind: Kind::Row, span })
}

/// Two numbers that end their line, or that a comment or a top row follows.
fn size(text: &[u8]) -> Option<(Kind, usize)> {
    let mut rest = text;
    let [rows, between, columns] = ["0123456789", " ,;xX", "0123456789"].map(|signs| {
        let length = rest.iter().take_while(|byte| signs.as_bytes().contains(byte)).count();
        rest.split_off(..length).filter(|part| !part.is_empty())
    });
    let (rows, _, columns) = (rows?, between?, columns?);
    let ends_there = match rest.trim_start_with(|sign| " ,;".contains(sign)) {
        [] | [ESCAPED_END | BREAK_TAG | b'(', ..] => true,
        [b'<', b'-', ..] | [b'/', b'/', ..] | [b'#', b' ', ..] => true,
        _ => rest.starts_with(b" ") && rest.trim_ascii_start().starts_with(b"###"),
    };
    let number = |digits: &[u8]| digits.to_str_lossy().parse().unwrap_or(usize::MAX);
    let kind = Kind::Size(number(rows), number(columns));
    ends_there.then_some((kind, text.len() - rest.len()))
}

/// A row has a wall at each end, or a wall and at most one character that is no cell.
fn is_row(word: &[u8]) -> bool {
    let strays = || word.iter().filter(|byte| !b"#.RBO/ ".contains(byte)).count();
    matches!(word, [b'#', _, .., b'#'])
        || (word.len() >= 3 && word.contains(&b'#') && strays() <= usize::from(word.len() > 3))
}

/// Whether the `#` signs start a Markdown heading, as in `### Title`.
fn is_heading(word: &[u8], behind: &[u8]) -> bool {
    let is_title = match *behind.trim_start_with(|sign| sign == ' ') {
        [b'R' | b'B' | b'O' | b'r' | b'b' | b'o', letter, ..] | [letter, ..] => is_letter(letter),
        [] => false,
    };
    is_title && behind.starts_with(b" ") && word.iter().all(|&byte| byte == b'#')
}

/// The span without the blanks at its ends.
pub fn trimmed(text: &[u8], span: Range<usize>) -> Range<usize> {
    let start = span.end - text[span.clone()].trim_ascii_start().len();
    start..start + text[span].trim_ascii().len()
}
