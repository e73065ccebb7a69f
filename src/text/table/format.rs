use std::fmt;
use std::str::FromStr;

use crate::puzzle::ParseValueError;

/// How an [`Input`](crate::Input) holds its boards. It displays and parses as the value of the
/// program's `--input-format`.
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
    /// The same, but a quote is a letter like any other.
    TsvUnquoted,
    /// A JSON value on each line.
    Jsonl,
    /// One JSON array, of records or of boards.
    Json,
}

impl InputFormat {
    pub(crate) const NAMES: [(&str, InputFormat); 6] = [
        ("text", InputFormat::Text),
        ("csv", InputFormat::Csv),
        ("tsv", InputFormat::Tsv),
        ("tsv-unquoted", InputFormat::TsvUnquoted),
        ("jsonl", InputFormat::Jsonl),
        ("json", InputFormat::Json),
    ];
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(InputFormat::NAMES[*self as usize].0)
    }
}

impl FromStr for InputFormat {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<InputFormat, ParseValueError> {
        let named =
            InputFormat::NAMES.into_iter().find(|(name, _)| text.eq_ignore_ascii_case(name));
        Ok(named.ok_or(ParseValueError("text, csv, tsv, tsv-unquoted, jsonl or json"))?.1)
    }
}
