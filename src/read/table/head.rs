//! Which format an input has, and which column holds its boards, as its first lines show it.

use bstr::ByteSlice;

use super::columns::index_of;
use super::holding::{Holding, open_brackets};
use super::records::{Syntax, Table};
use super::{Columns, LONGEST_RECORD, csv_head, is_blank, json_head};
use crate::printable::printable;
use crate::read::InputFormat;
use crate::read::text::cause::{Remedy, broken};
use crate::read::text::grammar::{Kind, Lexer, Token};
use crate::read::text::{Ending, ParseError, line};

/// The most records and bytes that are looked at.
pub const MOST_RECORDS: usize = 1000;
pub const LONGEST_HEAD: usize = 2 * LONGEST_RECORD;

/// The start of an input, and what is asked of it.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub text: &'a [u8],
    /// Its whole lines, within [`LONGEST_HEAD`].
    pub lines: &'a [u8],
    pub ending: Ending,
    pub wanted: &'a Columns,
    pub format: Option<InputFormat>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Head {
    /// More text is needed to tell.
    Undecided,
    Table(Table),
    /// With the columns of what looks like a table, though none of them holds a board.
    Text(Vec<String>),
    /// A table that lacks this wanted column, and has these.
    Lacks(String, Vec<String>),
    Refused(ParseError),
}

/// A way to read the input as a table, and the most telling field in each of its columns.
pub struct Survey {
    pub table: Table,
    pub columns: Vec<(String, Holding)>,
    /// Whether the syntax is that of a table.
    pub is_regular: bool,
    /// Whether no more records are looked at, and whether one of them shows a board.
    pub is_full: bool,
    pub shows_board: bool,
}

impl Start<'_> {
    /// Chooses the format from the lines down to the first board, since no table starts below it.
    pub fn head(self) -> Head {
        let text = &self.text[..self.text.len().min(LONGEST_HEAD)];
        let (mut lexer, mut depth, mut above) = (Lexer::default(), 0, &[][..]);
        let (mut json_starts, mut first_board, mut list) = (Vec::new(), None, None);
        for (line, rest) in line::lines(text).filter(|(line, _)| !is_blank(line)) {
            let (at, is_code) = (text.len() - rest.len(), depth > 0 || above.ends_with(b" ="));
            if !is_code && json_head::may_start(self.format, line, above.is_empty()) {
                json_starts.push(at);
            }
            if shows_board(line, &mut lexer) || line.contains(&0) {
                first_board = Some(at + line.len()).filter(|&end| end <= self.lines.len());
                break;
            }
            (depth, above) = ((depth + open_brackets(line)).max(0), line.trim_ascii());
            list = opens_list(above).then_some(at + line.len()).or(list);
        }
        // A few starts of JSON are tried, which keeps the time linear. Those that may be fields of
        // a delimited table come last.
        let is_quoted = |&at: &usize| text[..at].find_iter("\"").count() % 2 == 1;
        let is_empty = |at| json_head::survey(self, at).is_ok_and(|it| !any_has_board(&it.columns));
        let (mut late, mut early): (Vec<_>, _) =
            json_starts.into_iter().take(20).partition(is_quoted);
        if early.first().is_some_and(|&at| at > 0 && is_empty(at)) {
            late.splice(..0, early.drain(..));
        }
        let json = |starts: Vec<usize>| starts.into_iter().map(|at| json_head::survey(self, at));
        let is_code = depth > 0 && list.is_some_and(|at| !is_quoted(&at));
        let delimited = csv_head::surveys(self, first_board, is_code);
        let mut columns = Vec::new();
        for survey in json(early).chain(delimited.into_iter().map(Ok)).chain(json(late)) {
            match survey.map_or_else(|head| head, |survey| self.choose(survey)) {
                Head::Text(names) => columns = std::cmp::max_by_key(names, columns, Vec::len),
                head => return head,
            }
        }
        let must_wait = first_board.is_none() && self.may_go_on();
        if must_wait { Head::Undecided } else { Head::Text(columns) }
    }

    fn choose(self, survey: Survey) -> Head {
        let Survey { mut table, columns, is_regular, is_full, shows_board } = survey;
        let (names, held): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        let index = |name: &str| index_of(&names, name).ok().flatten();
        let named = index(table.column.as_deref().unwrap_or("board")).map(|index| held[index]);
        let holders = (0..names.len()).filter(|&index| held[index] == Holding::Board);
        let holders: Vec<_> = holders.map(|index| names[index].as_str()).collect();
        let lacking = self.wanted.lacking(|name| index(name).is_some());
        let is_asked_for = table.column.is_some();
        let is_settled = named.is_some_and(|held| is_asked_for || held >= Holding::BoardAndMore);

        // During a pause somebody may be waiting, so what has come decides if it can.
        let is_clear = lacking.is_none() && (is_settled || (named.is_none() && holders.len() < 2));
        let is_urgent = self.ending == Ending::Pause && shows_board && (is_clear || !is_regular);
        let is_empty_table = named == Some(Holding::Missing) || is_full || self.needs_table();
        let refusal = |words: &str| self.refusal(words, Remedy::Column, table.titles);
        match holders[..] {
            _ if self.may_go_on() && !is_full && !is_urgent => return Head::Undecided,
            _ if !is_regular => return Head::Text(Vec::new()),
            _ if self.wanted.names().iter().any(|name| index_of(&names, name).is_err()) => {
                return refusal("the names of several columns differ only in letter case");
            }
            _ if is_settled => {}
            [only] if !is_asked_for => table.column = Some(only.to_owned()),
            [_, _, ..] if !is_asked_for => {
                let names = printable(holders.join("', '").as_bytes());
                return refusal(&format!("several columns hold boards: '{names:.400}'"));
            }
            _ if named.is_some() && is_empty_table => {}
            _ => return Head::Text(names),
        }
        let Some(name) = lacking else { return Head::Table(table) };
        let is_object = table.is_trusted && matches!(table.syntax, Syntax::Json(_));
        if is_object && self.text.contains_str(format!("\"{name}\"")) {
            let words = "a wanted field lies outside the records, so save the table as JSON Lines";
            return self.refusal(words, Remedy::Format, table.titles);
        }
        Head::Lacks(name.to_owned(), names)
    }

    /// Whether more will come that is looked at.
    pub(super) fn may_go_on(self) -> bool {
        self.ending != Ending::End && self.text.len() < LONGEST_HEAD
    }

    pub fn needs_table(self) -> bool {
        self.wanted.need_table(self.format)
    }

    pub(super) fn refusal(self, words: &str, remedy: Remedy, at: usize) -> Head {
        Head::Refused(ParseError::within(broken(words.to_owned(), remedy), 1, self.text, at))
    }
}

pub fn any_has_board(columns: &[(String, Holding)]) -> bool {
    columns.iter().any(|&(_, held)| held >= Holding::BoardAndMore)
}

/// Whether the line opens a list in source code, and is no record that ends in a bracket.
fn opens_list(line: &[u8]) -> bool {
    let has = |signs: &str| line.find_byteset(signs).is_some();
    matches!(line, [.., b'(' | b'[' | b'{']) && (has("=(") || !has(",;\t"))
}

/// Unlike a ruled line or a row that a sentence mentions, a board cannot be a title.
fn shows_board(line: &[u8], lexer: &mut Lexer) -> bool {
    let is_below_size = matches!(lexer.tokens[..], [Token { kind: Kind::Size(..), .. }]);
    lexer.lex(line);
    lexer.rows().any(|row| is_below_size || lexer.tidy.text[row].iter().any(|&cell| cell != b'#'))
}
