//! A claim's text: a count, moves, or both.

use crate::puzzle::Tilt;
use crate::text::line;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unreadable {
    Missing,
    Binary,
    TooLong,
    OtherWords,
}

/// Kept from claim to claim, for its buffer.
#[derive(Default)]
pub struct Claim {
    pub count: Option<i64>,
    pub moves: Vec<Tilt>,
}

impl Claim {
    #[inline]
    pub fn read(&mut self, text: &[u8]) -> Result<(), Unreadable> {
        self.count = None;
        self.moves.clear();
        if text.len() > line::LONGEST {
            return Err(Unreadable::TooLong);
        }
        let text = str::from_utf8(line::without_mark(text)).map_err(|_| Unreadable::Binary)?;
        let mut words =
            text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
        let first = words.next().ok_or(Unreadable::Missing)?;
        self.count = count(first);
        for word in self.count.is_none().then_some(first).into_iter().chain(words) {
            let before = self.moves.len();
            self.moves.extend(word.bytes().map_while(|letter| LETTERS[usize::from(letter)]));
            if self.moves.len() - before < word.len() {
                self.moves.truncate(before);
                let why =
                    if text.contains('\0') { Unreadable::Binary } else { Unreadable::OtherWords };
                self.moves.push(word.parse().map_err(|_| why)?);
            }
        }
        Ok(())
    }
}

/// A table, since branches on the letters cannot be predicted.
const LETTERS: [Option<Tilt>; 256] = {
    let (mut table, mut index) = ([None; 256], 0);
    while index < Tilt::ALL.len() {
        let tilt = Tilt::ALL[index];
        table[tilt as usize] = Some(tilt);
        table[(tilt as u8).to_ascii_lowercase() as usize] = Some(tilt);
        index += 1;
    }
    table
};

/// pandas saves `5` as `5.0` in a column with gaps. A number too large to hold stays too large.
#[inline]
fn count(word: &str) -> Option<i64> {
    let (sign, word) = word.strip_prefix('-').map_or((1, word), |rest| (-1, rest));
    let (digits, rest) =
        word.as_bytes().split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let is_whole = match rest {
        [b'.', zeros @ ..] => !zeros.is_empty() && zeros.iter().all(|&digit| digit == b'0'),
        rest => rest.is_empty(),
    };
    let number = digits.iter().fold(0i64, |number, digit| {
        number.saturating_mul(10).saturating_add((digit - b'0').into())
    });
    (is_whole && !digits.is_empty()).then_some(sign * number)
}
