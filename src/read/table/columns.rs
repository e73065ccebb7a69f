//! The columns that are wanted of a table, and what its records hold in them.

use crate::read::InputFormat;

/// What is wanted of a table. If anything is named, the input must be one.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    pub board: Option<String>,
    /// The column of the claim, or those of its count and its moves, of which one is enough.
    pub claims: Vec<String>,
    /// Further columns, to hand on as they are.
    pub kept: Vec<String>,
    /// Whether a kept field that is not UTF-8 ends the reading.
    pub needs_utf8: bool,
}

impl Columns {
    pub fn board_name(&self) -> &str {
        self.board.as_deref().unwrap_or("board")
    }

    /// The board's, then the claim's, then the kept ones.
    pub(super) fn names(&self) -> Vec<&str> {
        let others = self.claims.iter().chain(&self.kept).map(String::as_str);
        [self.board_name()].into_iter().chain(others).collect()
    }

    pub fn need_table(&self, format: Option<InputFormat>) -> bool {
        let is_table = |format| format != InputFormat::Text;
        self.board.is_some() || self.names().len() > 1 || format.is_some_and(is_table)
    }

    /// The first name besides the board's that a table lacks. One of the claim's two is enough.
    pub(super) fn lacking(&self, has: impl Fn(&str) -> bool) -> Option<&str> {
        let claim = self.claims.first().filter(|_| !self.claims.iter().any(|name| has(name)));
        claim.or(self.kept.iter().find(|name| !has(name))).map(String::as_str)
    }
}

/// The first name that is spelt just so, or else one in another letter case. Several are an error.
pub fn index_of(names: &[impl AsRef<[u8]>], wanted: &str) -> Result<Option<usize>, ()> {
    let names = || names.iter().map(AsRef::as_ref).enumerate();
    if let Some((exact, _)) = names().find(|&(_, name)| name == wanted.as_bytes()) {
        return Ok(Some(exact));
    }
    let lower = |name: &[u8]| String::from_utf8_lossy(name).to_lowercase();
    let mut alike = names().filter(|&(_, name)| lower(name) == wanted.to_lowercase());
    let Some((index, first)) = alike.next() else { return Ok(None) };
    if alike.all(|(_, name)| name == first) { Ok(Some(index)) } else { Err(()) }
}

/// What a record holds in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field<'a> {
    /// A field of delimited text, without its quotes.
    Text(&'a [u8]),
    /// A value as it was written, or `null` for none.
    Json(&'a [u8]),
}

/// For each record the claim, if one is wanted, and then the kept fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fields {
    text: Vec<u8>,
    /// Where each ends, and whether it is JSON.
    ends: Vec<(usize, bool)>,
}

impl Fields {
    pub fn push(&mut self, field: Field<'_>) {
        let (Field::Text(text) | Field::Json(text)) = field;
        self.text.extend_from_slice(text);
        self.ends.push((self.text.len(), matches!(field, Field::Json(_))));
    }

    /// A count and moves may come from two columns.
    pub(super) fn push_claim(&mut self, [count, moves]: [&[u8]; 2]) {
        // That is how R saves no moves.
        let moves = if moves == b"NA" { &[] } else { moves };
        self.text.extend_from_slice(count);
        self.text.extend((!count.is_empty() && !moves.is_empty()).then_some(b' '));
        self.push(Field::Text(moves));
    }

    /// The fields of all records, one behind the other.
    pub fn iter(&self) -> impl Iterator<Item = Field<'_>> {
        let mut start = 0;
        self.ends.iter().map(move |&(end, is_json)| {
            let text = &self.text[std::mem::replace(&mut start, end)..end];
            if is_json { Field::Json(text) } else { Field::Text(text) }
        })
    }
}
