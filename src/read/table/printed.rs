//! Lists and records as Python prints them. They are no JSON, and so are read as text, in which a
//! missing board would lose its place.

use bstr::ByteSlice;

use super::holding::{Holding, in_text};
use crate::read::text::grammar::is_missing_mark;

/// Whether a board is missing, as in `['…', None]` and `{'board': nan}`.
pub fn lacks_a_board(text: &[u8]) -> bool {
    let Some(first_wall) = text.find("###").or_else(|| text.find("'#'")) else { return false };
    let members = |text| items(text).filter_map(|item| item.split_once_str("':"));
    // The key of the first board is that of all.
    if let Some((key, _)) = members(&text[..first_wall]).next_back() {
        return members(text).any(|(other, value)| other == key && is_gap(value.trim_ascii()));
    }
    let list = text.split_once_str("[").map_or(&[][..], |(_, list)| list);
    // The last item may be cut short.
    let mut others = items(list).rev().skip(1).filter(|item| !item.is_empty() && !is_gap(item));
    let is_flat = list.find_byteset("([{\"").is_none();
    is_flat && items(list).any(is_gap) && others.all(|item| in_text(item) == Holding::Board)
}

fn items(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split(|byte| b",[]{}".contains(byte)).map(<[u8]>::trim_ascii)
}

fn is_gap(item: &[u8]) -> bool {
    is_missing_mark(item) || item == b"''"
}
