//! The places of CSV and TSV.

use std::borrow::Cow;

use super::{Records, Syntax, Table};
use crate::text::error::{Cause, ParseError};
use crate::text::found::Found;
use crate::text::line;
use crate::text::table::Field;
use crate::text::table::csv::{Places, Quotes};
use crate::text::table::sample::is_blank;

impl Records {
    /// Returns the bytes that it took.
    #[inline]
    pub(super) fn csv_record(
        &mut self,
        table: &Table,
        text: &[u8],
        fields: &mut Places,
        found: &mut Found,
    ) -> Result<usize, ParseError> {
        let Syntax::Csv { layout, ref header, ref places, counts_empty_lines } = table.syntax
        else {
            unreachable!("the caller has looked")
        };
        let record = layout.record(text, fields);
        let content = record.lines.text;
        self.refuse_if_long(content)?;
        let inner_ends =
            memchr::memchr2(b'\n', b'\r', content).map_or(0, |_| line::ends_in(content));
        let is_in_doubt = layout.dialect.quotes == Quotes::InDoubt;
        if is_in_doubt && inner_ends > 0 && record.flaw.is_none() && layout.is_several(content) {
            return Err(self.error(Cause::QuotesInDoubt, content, 0));
        }
        let field = |place: Option<usize>| match (place, record.flaw) {
            (Some(place), None) => layout.dialect.field(text, fields, place),
            _ => Cow::default(),
        };
        let is_empty_row = || {
            layout.width > 1
                && (0..fields.len()).all(|place| field(Some(place)).trim_ascii().is_empty())
        };
        let board = field(places[0]);
        if is_blank(content) {
            self.empty_lines += usize::from(counts_empty_lines);
        } else if self.empty_lines > 0 {
            let number = self.lines + 1 - self.empty_lines as u64;
            self.empty_lines -= 1;
            let fields = table.claims.min(1) + table.wanted.kept.len();
            (0..fields).for_each(|_| found.fields.push(Field::Text(b"")));
            found.add(Err(ParseError::new(Cause::NoBoard, number, b"", 0)));
            return Ok(0);
        } else if record.flaw.is_some() || !board.is_empty() || !is_empty_row() {
            let board = match record.flaw {
                Some(quote) => Err(self.error(
                    Cause::BrokenQuote { may_be_letter: is_in_doubt },
                    content,
                    quote,
                )),
                None => self.board(&board),
            };
            // A header comes again where files were joined.
            if board.is_err()
                && let Some((mut own, mut names)) =
                    layout.dialect.names(content).zip(layout.dialect.names(header))
            {
                if own == names {
                    self.lines += 1;
                    return Ok(record.lines.bytes_with_end());
                }
                [&mut own, &mut names].into_iter().for_each(|names| names.sort());
                if own == names {
                    return Err(self.error(Cause::OtherHeader, content, 0));
                }
            }
            let (claims, kept) = places[1..].split_at(table.claims);
            if !claims.is_empty() {
                let parts = [0, 1].map(|part| field(claims.get(part).copied().flatten()));
                found.fields.push_claim([parts[0].trim_ascii(), parts[1].trim_ascii()]);
            }
            kept.iter().for_each(|&place| found.fields.push(Field::Text(&field(place))));
            found.add(board);
        }
        self.lines += 1 + inner_ends;
        Ok(record.lines.bytes_with_end())
    }
}
