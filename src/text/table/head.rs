//! Whether a text is a table, from its first lines. It is one only if it has the board's column,
//! and a whole board in it. So nothing that the plain reader can read is taken for one.

use bstr::ByteSlice;

use super::csv::{self, DELIMITERS, Extent, Fields};
use super::records::{Records, Syntax, first_record};
use super::{LONGEST_RECORD, json};
use crate::simd::InstructionSet;
use crate::text::kind::{Kind, Part, Setting};
use crate::text::line;
use crate::text::part::Parts;

/// A table must have shown itself within so many lines, and [`LONGEST_RECORD`] twice over.
const MOST_LINES: usize = 1000;

/// What is wanted of a table.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    /// With a name, the text must be a table.
    pub board: Option<String>,
    pub claim: ClaimColumns,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub enum ClaimColumns {
    #[default]
    None,
    TiltsAndMoves,
    Named(String),
}

#[derive(Debug)]
pub struct MissingColumn {
    pub wanted: String,
    pub columns: Vec<String>,
}

pub enum Head {
    /// More text is needed to tell.
    Undecided,
    Table(Records),
    /// `columns` are those of what looks like a table all the same.
    Plain {
        columns: Vec<String>,
        has_board: bool,
        has_nul: bool,
    },
}

/// What the first records under a header say.
enum Evidence {
    Board,
    NoTable,
    /// They have nothing in the board's field.
    Nothing,
}

impl Columns {
    fn board_name(&self) -> &str {
        self.board.as_deref().unwrap_or("board")
    }

    fn claim_names(&self) -> Vec<&str> {
        match &self.claim {
            ClaimColumns::None => vec![],
            ClaimColumns::TiltsAndMoves => vec!["tilts", "moves"],
            ClaimColumns::Named(name) => vec![name],
        }
    }

    /// The error for a text that is no table, if it had to be one.
    pub fn demand_table(&self, columns: Vec<String>) -> Result<(), MissingColumn> {
        if self.board.is_none() && matches!(self.claim, ClaimColumns::None) {
            return Ok(());
        }
        Err(MissingColumn { wanted: self.board_name().to_owned(), columns })
    }

    /// `text` is whole lines from the start, and `is_all` if no more follow.
    pub fn head(
        &self,
        text: &[u8],
        is_all: bool,
        instructions: InstructionSet,
    ) -> Result<Head, MissingColumn> {
        let is_all = is_all || text.len() > 2 * LONGEST_RECORD;
        let text = &text[..text.len().min(2 * LONGEST_RECORD)];
        let (mut columns, mut previous, mut has_nul) = (Vec::new(), &[][..], false);
        for (notes, (line, from_here)) in line::lines(text).enumerate() {
            let (line, from_here) = (line::without_mark(line), line::without_mark(from_here));
            let candidate = if json::starts_record(line) {
                self.json(from_here, is_all)
            } else {
                self.csv(line, from_here, is_all)
            };
            match candidate.transpose()? {
                Some((syntax, Evidence::Board)) => {
                    return Ok(Head::Table(Records::new(syntax, notes, instructions)));
                }
                Some((syntax, Evidence::Nothing)) if is_all => {
                    return Ok(Head::Table(Records::new(syntax, notes, instructions)));
                }
                Some((_, Evidence::Nothing)) => return Ok(Head::Undecided),
                _ => {}
            }
            let parts = Parts::of(&line[..line.len().min(line::LONGEST)], false);
            let has_board = parts.all().iter().any(shows_board);
            // What stands above a board that is drawn in a spreadsheet is a title, not a header.
            let is_drawn_row = has_board
                && self.board.is_none()
                && matches!(
                    parts.all(),
                    [Part { kind: Kind::Row { .. }, setting: Setting::Alone, .. }]
                );
            if columns.is_empty() && !is_drawn_row {
                columns = likely_columns(previous, line);
            }
            has_nul |= line.contains(&0);
            if has_board || has_nul || notes == MOST_LINES {
                return Ok(Head::Plain { columns, has_board, has_nul });
            }
            previous = line;
        }
        Ok(if is_all {
            Head::Plain { columns, has_board: false, has_nul }
        } else {
            Head::Undecided
        })
    }

    /// `None` unless the text's first line is a header with the board's column.
    fn csv(
        &self,
        header: &[u8],
        text: &[u8],
        is_all: bool,
    ) -> Option<Result<(Syntax, Evidence), MissingColumn>> {
        let board_name = self.board_name();
        header.to_ascii_lowercase().find(board_name.to_ascii_lowercase())?;
        let candidates = DELIMITERS.into_iter().filter(|delimiter| header.contains(delimiter));
        let (delimiter, mut fields, names, board) =
            candidates.chain(self.board.is_some().then_some(b',')).find_map(|delimiter| {
                let mut fields = Fields::new(delimiter);
                let names = names(fields.split(header));
                let board = place_among(&names, board_name)?;
                Some((delimiter, fields, names, board))
            })?;
        let mut rest = &text[line::Line::ending_at(text, header.len()).bytes_with_end()..];
        let mut evidence = if self.board.is_some() { Evidence::Board } else { Evidence::Nothing };
        for records in 0.. {
            if rest.is_empty() || !matches!(evidence, Evidence::Nothing) {
                break;
            }
            let extent = csv::extent(rest, delimiter);
            if matches!(extent, Extent::Open(_)) && !is_all {
                break;
            }
            let record = first_record(rest, extent);
            let fields = fields.split(record.text);
            evidence = match fields.get(board) {
                _ if records == MOST_LINES => Evidence::Board,
                [] if fields.all().len() == 1 && !fields.get(0).is_empty() => Evidence::NoTable,
                [] if Parts::of(record.text, false)
                    .all()
                    .iter()
                    .any(|part| part.setting == Setting::Alone && shows_board(part)) =>
                {
                    Evidence::NoTable
                }
                // Only its first line is left of a board whose quote is broken.
                field => Evidence::of(field, matches!(extent, Extent::Whole(_))),
            };
            rest = &rest[record.bytes_with_end()..];
        }
        let claim: Vec<_> =
            self.claim_names().into_iter().filter_map(|name| place_among(&names, name)).collect();
        if let (Evidence::Board, Some(&wanted), []) =
            (&evidence, self.claim_names().first(), &claim[..])
        {
            return Some(Err(MissingColumn { wanted: wanted.to_owned(), columns: names }));
        }
        let columns = [board].into_iter().chain(claim).collect();
        Some(Ok((Syntax::Csv { delimiter, header: header.to_vec(), columns }, evidence)))
    }

    /// `None` unless some of the text's first records has the board's field.
    fn json(&self, text: &[u8], is_all: bool) -> Option<Result<(Syntax, Evidence), MissingColumn>> {
        let wanted: Vec<_> =
            [self.board_name()].into_iter().chain(self.claim_names()).map(str::to_owned).collect();
        let (mut evidence, mut seen, mut field, mut lines) =
            (Evidence::Nothing, Vec::new(), [Vec::new()], 0);
        let has = |seen: &[String], names: &[String]| {
            names.is_empty() || names.iter().any(|name| place_among(seen, name).is_some())
        };
        for (line, _) in line::lines(text).take(MOST_LINES) {
            lines += 1;
            let names = json::names(line);
            if names.is_none()
                && !json::starts_record(line)
                && Parts::of(line, false).all().iter().any(shows_board)
            {
                return None;
            }
            seen.extend(
                names
                    .unwrap_or_default()
                    .into_iter()
                    .filter(|name| !seen.contains(name))
                    .take(100)
                    .collect::<Vec<_>>(),
            );
            if matches!(evidence, Evidence::Nothing)
                && json::read(line, &wanted[..1], &mut field).is_ok()
            {
                let is_named = self.board.is_some() && has(&seen, &wanted[..1]);
                evidence = if is_named {
                    Evidence::Board
                } else {
                    Evidence::of(field[0].trim_ascii(), true)
                };
            }
            if matches!(evidence, Evidence::NoTable)
                || (matches!(evidence, Evidence::Board) && has(&seen, &wanted[1..]))
            {
                return Some(Ok((Syntax::Json { names: wanted }, evidence)));
            }
        }
        match (is_all || lines == MOST_LINES, has(&seen, &wanted[..1]), has(&seen, &wanted[1..])) {
            (false, ..) => Some(Ok((Syntax::Json { names: wanted }, Evidence::Nothing))),
            (_, false, _) => None,
            (_, _, false) => Some(Err(MissingColumn { wanted: wanted[1].clone(), columns: seen })),
            _ => Some(Ok((Syntax::Json { names: wanted }, Evidence::Board))),
        }
    }
}

impl Evidence {
    fn of(field: &[u8], is_complete: bool) -> Evidence {
        let parts: Vec<_> = line::lines(field)
            .flat_map(|(line, _)| Parts::of(line, false).all().to_vec())
            .collect();
        let rows = parts.iter().filter(|part| matches!(part.kind, Kind::Row { .. })).count();
        if rows >= 2 || parts.iter().any(|part| matches!(part.kind, Kind::Whole { .. })) {
            Evidence::Board
        } else if field.is_empty() || !is_complete {
            Evidence::Nothing
        } else {
            Evidence::NoTable
        }
    }
}

/// Unlike a size or a ruled line, this cannot be a title.
fn shows_board(part: &Part<'_>) -> bool {
    match part.kind {
        Kind::Whole { .. } => true,
        Kind::Row { .. } => part.setting != Setting::Doubtful && !part.span.is_wall(),
        _ => false,
    }
}

fn names(fields: &Fields) -> Vec<String> {
    fields.all().map(|name| name.to_str_lossy().into_owned()).collect()
}

/// In any letter case, unless one is spelt just so.
fn place_among(names: &[String], wanted: &str) -> Option<usize> {
    names
        .iter()
        .position(|name| name == wanted)
        .or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)))
}

/// The names of a JSON record, or those of a line of words above one with its delimiter.
fn likely_columns(above: &[u8], line: &[u8]) -> Vec<String> {
    if json::starts_record(line) {
        return json::names(line).unwrap_or_default();
    }
    let is_words =
        above.find_byteset(b"#()[]{}=").is_none() && above.chars().any(char::is_alphabetic);
    let delimiter = DELIMITERS
        .into_iter()
        .find(|delimiter| is_words && above.contains(delimiter) && line.contains(delimiter));
    let names =
        delimiter.map_or(Vec::new(), |delimiter| names(Fields::new(delimiter).split(above)));
    if names.iter().any(|name| name.parse::<u64>().is_ok()) { Vec::new() } else { names }
}
