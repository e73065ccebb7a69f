//! Text that looks like a table without the board's column, whose reader deserves a hint.

use super::csv::{Dialect, Quotes};
use super::{json, sample};

/// The latest line that may be a header, and whether the lines since have had its shape.
#[derive(Default)]
pub struct Hint {
    names: Vec<String>,
    dialect: Option<Dialect>,
    has_record: bool,
}

impl Hint {
    pub fn add(&mut self, line: &[u8]) {
        let fits = |dialect: Dialect| {
            dialect.names(line).is_none_or(|fields| fields.len() == self.names.len())
        };
        let is_in_field = self.has_record && line.starts_with(b"#");
        if sample::is_blank(line) || is_in_field {
            return;
        }
        if self.dialect.is_some_and(fits) {
            self.has_record = true;
        } else if json::starts_record(line) {
            let keys = |record: json::Record<'_>| {
                record.keys().map(|key| String::from_utf8_lossy(key).into()).collect()
            };
            let names = json::read(line, |record| record.map(keys)).unwrap_or_default();
            *self = Hint { names, dialect: None, has_record: true };
        } else {
            let is_name =
                |name: &String| name.chars().all(|c| c.is_alphanumeric() || " _-.".contains(c));
            let mut headers = b",;\t".iter().filter_map(|&delimiter| {
                let dialect = Dialect { delimiter, quotes: Quotes::Enclose };
                let names = dialect
                    .names(line)
                    .filter(|names| names.len() > 1 && names.iter().all(is_name))?;
                names[1..]
                    .iter()
                    .all(|name| name.starts_with(char::is_alphabetic))
                    .then_some((dialect, names))
            });
            let (dialect, names) = headers.next_back().unzip();
            *self = Hint { names: names.unwrap_or_default(), dialect, has_record: false };
        }
    }

    pub fn columns(self) -> Vec<String> {
        if self.has_record { self.names } else { Vec::new() }
    }
}
