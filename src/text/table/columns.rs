//! The columns that are wanted of a table, and what its records hold in them.

/// What is wanted of a table. If anything is named, the input must be one.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    pub board: Option<String>,
    pub claim: ClaimColumns,
    /// Further columns, to hand on as they are.
    pub kept: Vec<String>,
}

/// Where a table has its claims.
#[derive(Clone, Debug, Default)]
pub enum ClaimColumns {
    /// None are wanted.
    #[default]
    None,
    /// In `tilts` and `moves`, or in one of them.
    TiltsAndMoves,
    /// In this column.
    Named(String),
}

#[derive(Debug)]
pub struct MissingColumn {
    pub wanted: String,
    pub columns: Vec<String>,
}

/// Several names differ from the wanted one in letter case only, and none is spelt just so.
pub struct Ambiguous;

impl Columns {
    pub(super) fn board_name(&self) -> &str {
        self.board.as_deref().unwrap_or("board")
    }

    pub(super) fn claim_names(&self) -> Vec<&str> {
        match &self.claim {
            ClaimColumns::None => vec![],
            ClaimColumns::TiltsAndMoves => vec!["tilts", "moves"],
            ClaimColumns::Named(name) => vec![name],
        }
    }

    /// The board's, then the claim's, then the kept ones.
    pub(super) fn names(&self) -> Vec<&str> {
        let kept = self.kept.iter().map(String::as_str);
        [self.board_name()].into_iter().chain(self.claim_names()).chain(kept).collect()
    }

    pub fn needs_table(&self) -> bool {
        self.board.is_some() || self.names().len() > 1
    }

    /// The error for text that has these columns, or none, and so is no table.
    pub fn missing_among(&self, columns: Vec<String>) -> MissingColumn {
        MissingColumn { wanted: self.board_name().to_owned(), columns }
    }

    /// The first name that a table lacks, given which of [`Columns::names`] it has.
    pub(super) fn lacking(&self, has: &[bool]) -> Option<&str> {
        let claim = 1..1 + self.claim_names().len();
        let has_claim = has[claim.clone()].contains(&true);
        let is_lacking = |index: &usize| !(has[*index] || (claim.contains(index) && has_claim));
        (0..has.len()).find(is_lacking).map(|index| self.names()[index])
    }
}

/// The name that is spelt just so, or else the only one in another letter case.
#[inline]
pub(super) fn place_among<'a>(
    names: impl Iterator<Item = &'a [u8]> + Clone,
    wanted: &str,
) -> Result<Option<usize>, Ambiguous> {
    if let Some(exact) = names.clone().position(|name| name == wanted.as_bytes()) {
        return Ok(Some(exact));
    }
    let is_alike = |name: &[u8]| match wanted.is_ascii() {
        true => name.eq_ignore_ascii_case(wanted.as_bytes()),
        false => String::from_utf8_lossy(name).to_lowercase() == wanted.to_lowercase(),
    };
    let mut alike = names.enumerate().filter(|&(_, name)| is_alike(name)).map(|(place, _)| place);
    let first = alike.next();
    alike.next().map_or(Ok(first), |_| Err(Ambiguous))
}

/// What a record holds in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field<'a> {
    Text(&'a [u8]),
    /// A value as it was written, or `null` for none.
    Json(&'a [u8]),
}

/// For each place the claim, if one is wanted, and then the kept fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fields {
    text: Vec<u8>,
    /// Where each ends, and whether it is JSON.
    ends: Vec<(usize, bool)>,
}

impl Fields {
    #[inline]
    pub(super) fn push(&mut self, field: Field<'_>) {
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

    /// Those of all places, one behind the other.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Field<'_>> {
        let mut start = 0;
        self.ends.iter().map(move |&(end, is_json)| {
            let text = &self.text[std::mem::replace(&mut start, end)..end];
            if is_json { Field::Json(text) } else { Field::Text(text) }
        })
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }
}
