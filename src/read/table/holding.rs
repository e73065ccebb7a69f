//! What a field of something that may be a table holds.

use super::json::{parts, text_of};
use crate::read::text::exact::standard_board;
use crate::read::text::grammar::{Lexer, is_missing_mark};
use crate::read::text::{boards, line};
use crate::simd::InstructionSet;

/// From the least telling to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holding {
    Missing,
    Other,
    /// Boards with words beside them, or several.
    BoardAndMore,
    /// One board, sound or damaged, and nothing else.
    Board,
}

pub fn in_text(field: &[u8]) -> Holding {
    let field = field.trim_ascii();
    if field.is_empty() || is_missing_mark(field) {
        return Holding::Missing;
    }
    if standard_board(field, InstructionSet::chosen()).is_some() {
        return Holding::Board;
    }
    let (mut lexer, mut rows, mut has_more) = (Lexer::default(), 0, false);
    for (line, _) in line::lines(field).filter(|(line, _)| line.contains(&b'#')) {
        lexer.lex(line);
        // The delimiter that ended the field may be part of a comment.
        if lexer.comment.is_some_and(|mark| mark != b'(') && line == field {
            return Holding::Other;
        }
        rows += lexer.rows().count();
        has_more |= lexer.has_words || lexer.comment.is_some();
    }
    match rows {
        0 | 1 => Holding::Other,
        _ if has_more || boards(field).count() != 1 => Holding::BoardAndMore,
        _ => Holding::Board,
    }
}

/// An array holds a board only if its items are that board's rows.
pub fn in_json(value: &[u8]) -> Holding {
    let is_row = |item: &[u8]| match item[0] {
        b'[' => parts(item).all(|cell| cell.len() == 3),
        first => first == b'"' && in_text(&text_of(item)) < Holding::BoardAndMore,
    };
    let is_text = value[0] != b'[' || parts(value).all(is_row);
    if is_text { in_text(&text_of(value)) } else { Holding::Other }
}

/// How many more brackets the text opens than it closes. A piece of source code is seldom even.
pub fn open_brackets(text: &[u8]) -> isize {
    let count = |signs: &[u8]| text.iter().filter(|byte| signs.contains(byte)).count() as isize;
    count(b"([{") - count(b")]}")
}
