//! A claim's text: a count, moves, or both.

use crate::puzzle::Tilt;
use crate::read::text::line;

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
        let mut words = Tilt::words(text).peekable();
        let first = words.next().ok_or(Unreadable::Missing)?;
        self.count = count(first);
        // Where the decimal mark is a comma, `5.0` is saved as `5,0`.
        words.next_if(|&word| word == "0" && self.count.is_some() && text.contains(",0"));
        let mut moves = self.count.is_none().then_some(first).into_iter().chain(words);
        let why = |_| if text.contains('\0') { Unreadable::Binary } else { Unreadable::OtherWords };
        moves.try_for_each(|word| Tilt::append(word, &mut self.moves)).map_err(why)
    }
}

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
