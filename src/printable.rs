//! Text for messages.

use std::fmt::Write;

/// A user's bytes as one line of text that cannot steer a terminal. Control characters, invisible
/// ones and bytes outside UTF-8 are escaped.
pub fn printable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\\' | '\'' | '"' => text.push(character),
                _ => text.extend(character.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// The ending that a noun takes behind this number.
pub fn plural(number: u64) -> &'static str {
    if number == 1 { "" } else { "s" }
}

#[test]
fn only_what_cannot_be_shown_is_escaped() {
    assert_eq!(printable("구슬 \"a\\b\"".as_bytes()), "구슬 \"a\\b\"");
    assert_eq!(printable(b"\x1b[2J\xff\n\xe2\x80\xae"), r"\u{1b}[2J\xff\n\u{202e}");
}
