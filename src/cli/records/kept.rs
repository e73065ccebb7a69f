//! The columns of a table that `--keep` puts before our own fields.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use bstr::ByteSlice;
use clap::Args;

use super::RecordFormat;
use super::escape::write_harmless;
use crate::cli::files::Files;
use crate::read::table::{Field, text_of};

#[derive(Args)]
pub struct Keeping {
    /// Start each record with these columns of the table that is read
    #[arg(long, value_name = "NAME,NAME…", value_delimiter = ',')]
    keep: Vec<String>,
}

/// Writes the kept fields of a record, each with a comma behind it.
pub struct Kept {
    format: RecordFormat,
    /// Their names in the output, quoted as the format needs.
    names: Vec<Vec<u8>>,
}

impl Keeping {
    /// Asks the files for the columns. `ours` are the names of the other fields.
    pub fn ask(
        &self,
        files: &mut Files,
        format: Option<RecordFormat>,
        ours: &[&str],
    ) -> Result<Kept> {
        ensure!(
            self.keep.is_empty() || format.is_some(),
            "--keep needs --format csv or --format jsonl"
        );
        ensure!(
            self.keep.is_empty() || !files.reading.strict,
            "--keep needs a table, and --strict takes none"
        );
        let mut kept = Kept { format: format.unwrap_or(RecordFormat::Csv), names: Vec::new() };
        files.reading.columns.needs_utf8 = format == Some(RecordFormat::JsonLines);
        let is_ours = |name: &str| name == "index" || ours.contains(&name);
        for column in &self.keep {
            if files.reading.columns.kept.contains(column) {
                continue;
            }
            let mut name = column.clone();
            while is_ours(&name) || (name != *column && self.keep.contains(&name)) {
                name.insert_str(0, "input_");
            }
            let mut quoted = Vec::new();
            kept.write_value(Field::Text(name.as_bytes()), &mut quoted);
            kept.names.push(quoted);
            files.reading.columns.kept.push(column.clone());
        }
        Ok(kept)
    }
}

impl Kept {
    /// The header row, with these names behind the kept ones.
    pub fn header(&self, ours: &[&str]) -> Vec<u8> {
        let names = self.names.iter().filter(|_| self.format == RecordFormat::Csv);
        let names = names.flat_map(|name| name.iter().chain(b",")).copied();
        names.chain(self.format.header(ours).into_bytes()).collect()
    }

    /// Writes one record's kept fields, and returns how many bytes that took.
    #[inline]
    pub fn write<'a>(
        &self,
        fields: &mut impl Iterator<Item = Field<'a>>,
        out: &mut Vec<u8>,
    ) -> usize {
        let start = out.len();
        for (name, field) in self.names.iter().zip(fields) {
            if self.format == RecordFormat::JsonLines {
                out.extend_from_slice(name);
                out.push(b':');
            }
            self.write_value(field, out);
            out.push(b',');
        }
        out.len() - start
    }

    #[inline]
    fn write_value(&self, field: Field<'_>, out: &mut Vec<u8>) {
        match (self.format, field) {
            (format, Field::Text(text)) => format.write_text(text, out),
            (RecordFormat::JsonLines, Field::Json(value)) => {
                write_harmless(&on_one_line(value), out)
            }
            (_, Field::Json(b"null")) => {}
            (csv, Field::Json(string @ [b'"', ..])) => csv.write_text(&text_of(string), out),
            (csv, Field::Json(value)) => csv.write_text(&on_one_line(value), out),
        }
    }
}

/// Takes the line ends out of a JSON value. Its strings have none, so they stay as they are.
#[inline]
fn on_one_line(value: &[u8]) -> Cow<'_, [u8]> {
    match value.find_byteset(b"\r\n") {
        None => value.into(),
        Some(_) => {
            bstr::concat(value.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii)).into()
        }
    }
}
