use std::fmt;
use std::str::FromStr;

use self::InputFormat::*;
use crate::puzzle::ParseValueError;

/// How an [`Input`](crate::Input) holds its boards. It displays and parses as `text`, `csv`,
/// `tsv`, `tsv-unquoted`, `jsonl` or `json`.
///
/// ```
/// use marble_escape::Input;
///
/// let table = "id,board\n1,?\n2,?\n".as_bytes();
/// assert_eq!(Input::reader(table).with_format("csv".parse()?).boards().count(), 2);
/// # Ok::<(), marble_escape::ParseValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// Boards in any spelling, with notes between them.
    Text,
    /// A header, and records with commas or semicolons between their fields.
    Csv,
    /// The same with tabs. Quotes enclose a field, as in CSV.
    Tsv,
    /// The same, but a quote is a letter like any other, and `\n`, `\t` and `\\` are escapes.
    TsvUnquoted,
    /// A JSON value on each line.
    Jsonl,
    /// One JSON array or object that holds the records, or values one after another.
    Json,
}

impl InputFormat {
    const ALL: [InputFormat; 6] = [Text, Csv, Tsv, TsvUnquoted, Jsonl, Json];
    pub(crate) const NAMES: [&str; 6] = ["text", "csv", "tsv", "tsv-unquoted", "jsonl", "json"];
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(InputFormat::NAMES[*self as usize])
    }
}

impl FromStr for InputFormat {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<InputFormat, ParseValueError> {
        let named = Self::ALL.into_iter().find(|it| text.eq_ignore_ascii_case(&it.to_string()));
        named.ok_or(ParseValueError("text, csv, tsv, tsv-unquoted, jsonl or json"))
    }
}
