//! A template from a board that the grammar reads.

use std::ops::Range;

use super::template::{Shape, Template};
use crate::read::text::Found;
use crate::read::text::grammar::{Assembler, Kind, Lexer};
use crate::read::text::line::Line;

/// A board as lists of characters, the longest spelling in use, takes about half as many bytes.
const MOST_BYTES: usize = 1024;

/// Makes a template of the first board, unless other cells in it would be lexed differently.
pub fn learn(text: &[u8], strict: bool) -> Option<Template> {
    let (mut lexer, mut found) = (Lexer::default(), Found::default());
    let (mut assembler, mut shape, mut bytes) = (Assembler::new(strict), Shape::Rows, 0);
    let (mut rows, mut is_gapped) = (Vec::<Vec<usize>>::new(), false);
    while found.size() == 0 {
        let line = Line::first_within(&text[bytes..], MOST_BYTES);
        lexer.lex(line.text);
        match lexer.tokens.first().map(|token| token.kind) {
            Some(Kind::Row) => {}
            Some(Kind::Size(..)) if bytes == 0 => shape = Shape::Sized,
            Some(Kind::OneLine(_)) if rows.is_empty() => {}
            None if shape == Shape::Sized && (rows.is_empty() || is_gapped) => is_gapped = true,
            _ => break,
        }
        assembler.feed(2, line, &lexer, &mut found).ok()?;
        // The lexer treats all cells alike, but for a wall that is escaped and a row that is all wall.
        let (tokens, mut walled) = (lexer.tokens.clone(), line.text.to_vec());
        let offsets = |row: Range<usize>| lexer.tidy.origins[row].iter().map(|&at| usize::from(at));
        for row in lexer.rows() {
            offsets(row.clone()).for_each(|at| walled[at] = b'#');
            rows.push(offsets(row).map(|at| bytes + at).collect());
        }
        lexer.lex(&walled);
        bytes += line.bytes_with_end();
        // What follows a CR might make it part of a longer line end.
        if lexer.tokens != tokens || bytes > MOST_BYTES || !line.end.ends_with(b"\n") {
            return None;
        }
    }
    if assembler.is_idle() && !lexer.tokens.is_empty() {
        shape = Shape::OneLine { is_in_list: assembler.is_in_list == Some(true) };
    }
    // A run takes it that one more blank line ends the board.
    assembler.add_blank_line(&mut found);
    let is_all = assembler.is_idle() && found.size() == 1 && found.remarks.notes == 0;
    let board = found.boards.first().filter(|_| is_all)?;
    Some(Template::new(&text[..bytes], board.size(), shape, |row, column| rows[row][column]))
}
