//! A line with one byte for each character, and with no gaps between the cells of a row.

use crate::read::text::line;

/// These stand for a written-out `\n` or `\r`, and for `<br>`. No line has them otherwise.
pub const ESCAPED_END: u8 = b'\n';
pub const BREAK_TAG: u8 = b'\r';
/// These stand for any letter, and any other sign, outside ASCII.
const LETTER: u8 = 0x80;
const SIGN: u8 = 0x81;
/// This stands for the gap between the top rows of boards that are drawn side by side.
const BESIDE: u8 = 0x82;

#[derive(Clone, Debug, Default)]
pub struct Tidy {
    pub text: Vec<u8>,
    /// For each byte of the text, its offset in the line.
    pub origins: Vec<u16>,
}

impl Tidy {
    pub fn take(&mut self, line: &[u8]) {
        self.narrow(&line[..line.len().min(line::LONGEST)]);
        if self.text.contains(&b'#') {
            self.close_up_cells();
            self.join_top_rows();
        }
    }

    fn narrow(&mut self, line: &[u8]) {
        self.text.clear();
        self.origins.clear();
        let mut at = 0;
        while at < line.len() {
            let is_plain = |byte: &&u8| matches!(byte, b' '..=b'~') && !b"\\<".contains(byte);
            let end = at + line[at..].iter().take_while(is_plain).count();
            self.text.extend_from_slice(&line[at..end]);
            self.origins.extend((at..end).map(|origin| origin as u16));
            let (byte, length) = stand_in(&line[end..]);
            self.text.extend(byte);
            self.origins.extend(byte.map(|_| end as u16));
            at = end + length;
        }
    }

    /// Joins three or more lone cells that have the same kind of gap between them.
    fn close_up_cells(&mut self) {
        let (mut read, mut written, mut run) = (0, 0, None::<Gap>);
        while read < self.text.len() {
            let text = &self.text[..];
            let next = |gap: Gap, at| gap.next_cell(text, at);
            let has_three = |&gap: &Gap| next(gap, read).and_then(|at| next(gap, at)).is_some();
            if run.is_none() && is_lone_cell(text, read) {
                run = [Gap::Blanks, Gap::Comma, Gap::QuotedComma].into_iter().find(has_three);
            }
            let next = run.and_then(|gap| next(gap, read));
            (self.text[written], self.origins[written]) = (text[read], self.origins[read]);
            (read, written, run) = (next.unwrap_or(read + 1), written + 1, next.and(run));
        }
        self.text.truncate(written);
    }

    /// Makes one damaged row of a line such as `#####  ->  #####`, so that what stands below it is
    /// not taken for one board.
    fn join_top_rows(&mut self) {
        let line = self.text.trim_ascii();
        let walls = || line.split(|byte| b" >=-".contains(byte)).filter(|word| !word.is_empty());
        let is_wall = |word: &[u8]| word.len() >= 3 && word.iter().all(|&byte| byte == b'#');
        if line.starts_with(b"#") && line.ends_with(b"#") && walls().all(is_wall) {
            let margin = self.text.len() - self.text.trim_ascii_start().len();
            let line = margin..margin + line.len();
            self.text[line].iter_mut().filter(|byte| **byte != b'#').for_each(|gap| *gap = BESIDE);
        }
    }
}

/// The byte, if any, that stands for the start of the text, and how many bytes it stands for.
fn stand_in(text: &[u8]) -> (Option<u8>, usize) {
    let (byte, length) = match *text {
        [] => return (None, 0),
        [b'\\', escaped @ (b'#' | b'.' | b'/'), ..] => (escaped, 2),
        [b'\\', b'n' | b'r', ..] => (ESCAPED_END, 2),
        [b'<', b'b', b'r', b'>', ..] => (BREAK_TAG, 4),
        [b'<', b'b', b'r', b'/', b'>', ..] => (BREAK_TAG, 5),
        [b'<', b'b', b'r', b' ', b'/', b'>', ..] => (BREAK_TAG, 6),
        _ => match bstr::decode_utf8(text) {
            (Some('\u{FEFF}' | '\u{200B}'), length) => return (None, length),
            (Some(blank), length) if blank.is_whitespace() => (b' ', length),
            (Some(ascii), 1) => (ascii as u8, 1),
            (Some('×'), length) => (b'x', length),
            (Some(sign), length) if !sign.is_alphanumeric() => (SIGN, length),
            (_, length) => (LETTER, length),
        },
    };
    (Some(byte), length)
}

pub fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == LETTER
}

fn is_lone_cell(text: &[u8], at: usize) -> bool {
    let joins = |&byte: &u8| is_letter(byte) || matches!(byte, b'#' | b'.' | b'_');
    let is_joined = [at + 1, at.wrapping_sub(1)].iter().any(|&at| text.get(at).is_some_and(joins));
    !is_joined && text.get(at).is_some_and(|byte| b"#.RBOrbo0".contains(byte))
}

/// What may stand between the cells of a row.
#[derive(Clone, Copy)]
enum Gap {
    /// As in `# R O`.
    Blanks,
    /// As in `#,R,O` and `#; R; O`.
    Comma,
    /// As in `'#', 'R', 'O'`.
    QuotedComma,
}

impl Gap {
    /// The lone cell that follows this gap behind the cell at `at`.
    fn next_cell(self, text: &[u8], at: usize) -> Option<usize> {
        let blanks = |at: usize| at + text[at..].iter().take_while(|&&byte| byte == b' ').count();
        let one_of = |signs: &[u8], at: usize| signs.contains(text.get(at)?).then_some(at + 1);
        let next = match self {
            Gap::Blanks => blanks(at + 1),
            Gap::Comma => blanks(one_of(b",;", blanks(at + 1))?),
            Gap::QuotedComma => one_of(b"'\"", blanks(one_of(b",", one_of(b"'\"", at + 1)?)?))?,
        };
        is_lone_cell(text, next).then_some(next)
    }
}
