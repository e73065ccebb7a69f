//! The places of JSON Lines and of a JSON array.

use super::{Learnt, Records, Table};
use crate::text::error::{Cause, ParseError};
use crate::text::found::Found;
use crate::text::table::array::{self, Step};
use crate::text::table::skeleton::Skeleton;
use crate::text::table::{Extent, Field, json};

impl Records {
    /// Returns the bytes that it took.
    pub(super) fn array_step(
        &mut self,
        text: &[u8],
        skeleton: &mut Learnt,
        found: &mut Found,
    ) -> Result<usize, ParseError> {
        let bytes = match self.step(text) {
            Ok(Step::Blank(bytes)) => bytes,
            Ok(Step::End) => 1,
            Ok(Step::Item(Extent::Whole(length), bytes)) => {
                self.json_record(&text[..length], skeleton, found);
                bytes
            }
            Ok(Step::Item(extent, bytes)) => {
                self.refuse_if_long(&text[..bytes])?;
                let offset = if extent == Extent::Open(0) { 0 } else { bytes };
                return Err(self.error(
                    Cause::BrokenArray,
                    &text[..text.len().min(offset + 1)],
                    offset,
                ));
            }
            Err(line) if array::without_dialect(line.text).contains(&b'#') => {
                return Err(self.error(Cause::BehindArray, line.text, 0));
            }
            Err(line) => return self.refuse_if_long(line.text).map(|()| self.note(line, found)),
        };
        self.lines += memchr::memchr_iter(b'\n', &text[..bytes]).count() as u64;
        Ok(bytes)
    }

    #[inline]
    pub(super) fn json_record(&self, text: &[u8], skeleton: &mut Learnt, found: &mut Found) {
        let Table { wanted, names, .. } = &*self.table;
        if let Some(skeleton) = skeleton.get_or_insert_with(|| Skeleton::of(text, &wanted.names()))
            && skeleton.fits(text)
        {
            self.add_json_fields(|name| skeleton.value(text, name), found);
            return found.add(self.board(&json::text_of(skeleton.value(text, 0))));
        }
        json::read(text, |record| {
            self.add_json_fields(|name| record.as_ref().ok()?.get(&names[name]).ok()?, found);
            found.add(match record.map(|record| record.board(wanted.board.as_deref())) {
                Ok(Ok(board)) => self.board(&json::text_of(board)),
                Ok(Err(_)) => Err(self.error(Cause::AmbiguousColumn, text, 0)),
                Err(offset) => Err(self.error(Cause::BrokenJson, text, offset)),
            });
        })
    }

    /// `value` gives the value for a name, by its index.
    #[inline]
    fn add_json_fields<'a>(&self, value: impl Fn(usize) -> Option<&'a [u8]>, found: &mut Found) {
        let Table { ref names, claims, .. } = *self.table;
        if claims > 0 {
            let parts =
                [1, 2].map(|name| json::text_of((name <= claims).then(|| value(name)).flatten()));
            found.fields.push_claim([&parts[0], &parts[1]]);
        }
        for name in 1 + claims..names.len() {
            found.fields.push(Field::Json(value(name).unwrap_or(b"null")));
        }
    }
}
