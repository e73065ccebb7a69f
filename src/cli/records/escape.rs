//! Anybody's text as a field, which stays text in a spreadsheet and in a terminal.

use bstr::ByteSlice;

use super::RecordFormat;

impl RecordFormat {
    /// Appends the text in quotes. In CSV, an apostrophe keeps it from being taken for a formula.
    pub fn write_quoted(self, text: &[u8], out: &mut Vec<u8>) {
        if self == RecordFormat::JsonLines {
            let string = serde_json::Value::from(text.to_str_lossy()).to_string();
            return write_harmless(string.as_bytes(), out);
        }
        out.extend_from_slice(if is_formula(text) { b"\"'" } else { b"\"" });
        write_harmless(&text.replace("\"", "\"\""), out);
        out.push(b'"');
    }

    /// Like `write_quoted`, but a plain word or number is copied as it is, with no quotes in CSV.
    #[inline]
    pub fn write_text(self, text: &[u8], out: &mut Vec<u8>) {
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-".contains(byte);
        if !text.iter().all(is_plain) || (text.starts_with(b"-") && is_formula(text)) {
            return self.write_quoted(text, out);
        }
        let quote = (self == RecordFormat::JsonLines).then_some(b'"');
        out.extend(quote);
        out.extend_from_slice(text);
        out.extend(quote);
    }
}

/// Appends the text with escapes, as in JSON, for the control characters that steer a terminal.
pub fn write_harmless(text: &[u8], out: &mut Vec<u8>) {
    if text.iter().fold(true, |is_plain, byte| is_plain & matches!(byte, b'\n' | b' '..=b'~')) {
        return out.extend_from_slice(text);
    }
    for (start, end, character) in text.char_indices() {
        match character.is_control() && !matches!(character, '\n' | '\r' | '\t') {
            true => out.extend(format!("\\u{:04x}", character as u32).bytes()),
            false => out.extend_from_slice(&text[start..end]),
        }
    }
}

/// A line of JSON. serde_json leaves some control characters as they are.
pub fn json_line(value: &impl serde::Serialize) -> anyhow::Result<String> {
    let mut line = Vec::new();
    write_harmless(&serde_json::to_vec(value)?, &mut line);
    Ok(String::from_utf8(line)? + "\n")
}

/// Whether a spreadsheet would take the text for a formula. It does not take a number for one.
fn is_formula(text: &[u8]) -> bool {
    let text = text.to_str_lossy();
    let text = text.trim();
    let is_digits = || text.bytes().all(|byte| b"0123456789+-.eE".contains(&byte));
    starts_formula(text) && !(text == "-" || (is_digits() && text.parse::<f64>().is_ok()))
}

pub fn starts_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}
