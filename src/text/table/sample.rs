//! What the first records of something that may be a table hold in the board's column.

use bstr::ByteSlice;

use super::array::{self, Step};
use super::columns::Columns;
use super::csv::{Layout, Places};
use super::field::{holds_board, is_missing_mark};
use super::{Extent, json};
use crate::text::lexer::tokens_of;
use crate::text::line;
use crate::text::token::{self, Kind, Token};

pub const MOST_RECORDS: usize = 1000;

/// What one record holds, from the least telling to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    #[default]
    Missing,
    Other,
    /// It does not look like a record, or has a board in another column.
    Stray,
    Board,
}

#[derive(Default)]
pub struct Sample {
    pub most: Sight,
    pub records: usize,
    /// How far it went, and whether more text could change it.
    pub bytes: usize,
    pub is_open: bool,
    /// Whether the text ends within a record.
    pub is_cut: bool,
    /// Which of the wanted columns are there, and what all the keys are.
    pub has: Vec<bool>,
    pub keys: Vec<String>,
    pub is_ambiguous: bool,
    /// Whether another header came before any board, so that the first was a title.
    pub is_title: bool,
}

impl Sample {
    fn new(wanted: &Columns) -> Sample {
        Sample { has: vec![false; wanted.names().len()], ..Sample::default() }
    }

    fn add(&mut self, sight: Sight) {
        (self.most, self.records) = (self.most.max(sight), self.records + 1);
    }

    fn is_done(&self, wanted: &Columns) -> bool {
        self.records >= MOST_RECORDS
            || (self.most == Sight::Board && wanted.lacking(&self.has).is_none())
    }

    /// The records below a header, up to a line that is another header.
    pub fn of_csv(
        layout: Layout,
        text: &[u8],
        is_own_header: impl Fn(&[u8]) -> bool,
        is_other_header: impl Fn(&[u8]) -> bool,
    ) -> Sample {
        let (mut sample, mut fields) = (Sample::default(), Places::new());
        let (mut has_board, mut has_misfit) = (false, false);
        while sample.bytes < text.len() && sample.records < MOST_RECORDS {
            let rest = &text[sample.bytes..];
            let record = layout.record(rest, &mut fields);
            let first_line = line::Line::first_of(rest).text;
            if record.flaw.is_some() {
                layout.dialect.unquoted().split(first_line, &mut fields);
            }
            let field = layout.dialect.field(rest, &fields, layout.board);
            let has_shape = fields.len() == layout.width || (fields.len() > 1 && !has_misfit);
            // In the first column, a delimiter may be part of a remark.
            let is_field = layout.board > 0
                || layout.width == 1
                || rest[0] == b'"'
                || matches!(field.trim_ascii().last(), Some(b'#' | b')'));
            let sight = match record.flaw {
                _ if is_blank(record.lines.text) => Sight::Missing,
                None if is_own_header(record.lines.text) => Sight::Missing,
                None if is_other_header(record.lines.text) => {
                    return Sample { is_title: true, ..sample };
                }
                _ if !has_shape || (layout.width == 1 && fields.len() > 1) => Sight::Stray,
                Some(_) if holds_board(first_line) && !is_json(first_line) => Sight::Board,
                None if is_field && holds_board(&field) && is_balanced(&field) => Sight::Board,
                None if holds_board(record.lines.text) => Sight::Stray,
                None if is_missing_mark(&field) => Sight::Missing,
                _ => Sight::Other,
            };
            has_misfit |= fields.len() == 1 && sight != Sight::Missing;
            sample.bytes += record.lines.bytes_with_end();
            sample.is_cut = record.is_open;
            match (layout.width, sight) {
                // Under one name, nothing else may stand.
                (1, Sight::Board) if boards_in(&field) == 1 => has_board = true,
                (1, Sight::Other | Sight::Stray | Sight::Board) => {
                    return Sample { most: Sight::Stray, is_open: record.is_open, ..sample };
                }
                (_, Sight::Board) if !record.is_open => return Sample { most: sight, ..sample },
                _ => {}
            }
            sample.add(if has_board { Sight::Board } else { sight });
        }
        Sample { is_open: sample.records < MOST_RECORDS, ..sample }
    }

    pub fn of_json_lines(wanted: &Columns, text: &[u8], takes_bare: bool) -> Sample {
        let mut sample = Sample::new(wanted);
        for (line, from_here) in line::lines(text).filter(|(line, _)| !is_blank(line)) {
            if sample.is_done(wanted) {
                break;
            }
            let (line, is_record) =
                (line::without_mark(line), json::starts_record(line::without_mark(line)));
            let sight =
                match (is_record || takes_bare).then(|| sample.see_json(wanted, line)).flatten() {
                    Some(sight) => sight,
                    None if !is_record && shows_board(line) => Sight::Stray,
                    None => Sight::Missing,
                };
            sample.add(sight);
            sample.bytes = text.len() - from_here.len() + line.len();
        }
        Sample { is_open: !sample.is_done(wanted), ..sample }
    }

    /// `text` starts behind the opening bracket.
    pub fn of_array(wanted: &Columns, text: &[u8]) -> Sample {
        let mut sample = Sample::new(wanted);
        // A list of boards may yet turn out to be part of a text.
        while !(sample.records >= MOST_RECORDS
            || (sample.is_done(wanted) && !sample.keys.is_empty()))
        {
            let rest = &text[sample.bytes..];
            match (!rest.is_empty()).then(|| array::step(rest)) {
                Some(Step::Blank(bytes)) => sample.bytes += bytes,
                Some(Step::Item(Extent::Whole(length), bytes)) => {
                    let sight = sample.see_json(wanted, &rest[..length]).unwrap_or(Sight::Missing);
                    let is_list = rest[0] == b'[' && boards_in(&rest[..length]) > 1;
                    if (is_list || json::is_mixed_array(&rest[..length])) && sample.keys.is_empty()
                    {
                        return Sample { most: Sight::Stray, ..sample };
                    }
                    sample.add(sight);
                    sample.bytes += bytes;
                }
                Some(Step::End) => {
                    let is_all_of_text =
                        !sample.keys.is_empty() || !array::without_dialect(rest).contains(&b'#');
                    let most = if is_all_of_text { sample.most } else { Sight::Stray };
                    return Sample {
                        most,
                        is_open: is_all_of_text && sample.keys.is_empty(),
                        ..sample
                    };
                }
                // Read as text, a list of boards loses no place unless it has keys or a `null`.
                step => {
                    let is_json =
                        matches!(text.trim_ascii_start().first(), Some(b'{' | b'"' | b'n'));
                    let key = format!("\"{}\"", wanted.board_name());
                    let has_key = text.contains_str(key) || text.contains_str("null");
                    sample.has[0] |= is_json && has_key;
                    let most = if is_json && has_key { Sight::Board } else { Sight::Stray };
                    let is_cut = !matches!(step, Some(Step::Item(Extent::Broken(_), _)));
                    return Sample { most, is_open: true, is_cut, ..sample };
                }
            }
        }
        sample
    }

    /// `None` if its syntax is broken.
    fn see_json(&mut self, wanted: &Columns, text: &[u8]) -> Option<Sight> {
        json::read(text, |record| {
            let record = record.ok()?;
            for key in record.keys() {
                if self.keys.len() < 100 && !self.keys.iter().any(|known| known.as_bytes() == key) {
                    self.keys.push(key.to_str_lossy().into());
                }
            }
            let board = record.board(wanted.board.as_deref());
            let values = wanted.names().into_iter().map(|name| record.get(name));
            for (has, value) in self.has.iter_mut().zip(values) {
                *has |= !matches!(value, Ok(None));
                self.is_ambiguous |= value.is_err();
            }
            let Ok(board) = board.map(json::text_of) else { return Some(Sight::Board) };
            self.has[0] |= holds_board(&board);
            Some(match () {
                () if holds_board(&board) => Sight::Board,
                () if is_missing_mark(&board) && !holds_board(text) => Sight::Missing,
                () if text.contains(&b'#') => Sight::Stray,
                () => Sight::Other,
            })
        })
    }
}

/// A table that was copied from Markdown ends in its fence.
#[inline]
pub fn is_blank(line: &[u8]) -> bool {
    matches!(line::without_mark(line).trim_ascii(), b"" | b"```")
}

fn is_json(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"[") || line.contains_str("\":")
}

/// Whether the next line goes on with this one, as code does.
pub fn leads_on(line: &[u8]) -> bool {
    match line.trim_ascii_end() {
        [.., b'[' | b'(' | b'{'] | [.., b']' | b')' | b'}' | b'"' | b'\'', b','] => true,
        [.., before, b'='] => *before != b'=',
        _ => false,
    }
}

/// Whether it closes as many brackets as it opens, which a piece of code seldom does.
pub fn is_balanced(field: &[u8]) -> bool {
    let count = |brackets: &[u8]| field.iter().filter(|byte| brackets.contains(byte)).count();
    count(b"([{") == count(b")]}")
}

fn boards_in(field: &[u8]) -> usize {
    crate::text::boards(field).count()
}

/// Unlike a ruled line or a row that a sentence mentions, this cannot be a title.
pub fn shows_board(line: &[u8]) -> bool {
    let line = &line[..line.len().min(line::LONGEST)];
    tokens_of(line).into_iter().any(|Token { kind, place }| match kind {
        Kind::Row(setting) => !setting.is_prose && line[place].find_byteset(b".RBOrbo0").is_some(),
        kind => matches!(kind, Kind::Board(_)),
    })
}

pub fn is_size(line: &[u8]) -> bool {
    matches!(token::first(&tokens_of(line)).kind, Kind::Size(size) if size.is_possible())
}
