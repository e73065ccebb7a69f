//! Answers as the Baekjoon problems print them.

use super::{Entry, Solved};

/// How an answer is written. A damaged board is `invalid` in all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerLines {
    /// `5`, or `-1`.
    Count,
    /// `1` or `0`.
    Solvable,
    /// `5`, this byte and `LDRDL`; or `-1`.
    CountAndMoves(u8),
}

/// A line of up to three bytes, and its length in the fourth.
type ShortLine = [u8; 4];

const SHORT_SOLUTION: usize = 16;

/// The lines of the answers under 64.
const COUNTS: [ShortLine; 64] = {
    let (mut lines, mut count) = ([[b'-', b'1', b'\n', 3]; _], 1);
    while count < 64 {
        let (tens, ones) = (b'0' + count as u8 / 10, b'0' + count as u8 % 10);
        lines[count] = if count < 10 { [ones, b'\n', 0, 2] } else { [tens, ones, b'\n', 3] };
        count += 1;
    }
    lines
};

impl AnswerLines {
    /// The number that an answer starts with.
    #[inline]
    pub fn number(self, fewest_tilts: Option<u16>) -> i32 {
        match self {
            AnswerLines::Solvable => fewest_tilts.is_some().into(),
            _ => fewest_tilts.map_or(-1, i32::from),
        }
    }

    /// Appends the answers.
    pub fn write(self, solved: Solved<'_>, out: &mut Vec<u8>) {
        let counts = solved.counts();
        let is_usual =
            solved.found.faults.is_empty() && counts.iter().fold(0, |all, count| all | count) < 64;
        match self {
            AnswerLines::Count if is_usual => {
                write_short(counts, out, |count| COUNTS[usize::from(count) % 64])
            }
            AnswerLines::Solvable if is_usual => {
                write_short(counts, out, |count| [b'0' + u8::from(count > 0), b'\n', 0, 2]);
            }
            AnswerLines::CountAndMoves(separator) if is_usual => {
                self.write_with_moves(solved, separator, out);
            }
            _ => solved.entries().for_each(|entry| self.write_one(entry, out)),
        }
    }

    /// Always copies [`SHORT_SOLUTION`] tilts, as [`write_short`] does a whole line.
    fn write_with_moves(self, solved: Solved<'_>, separator: u8, out: &mut Vec<u8>) {
        for (index, &count) in solved.counts().iter().enumerate() {
            let count = usize::from(count);
            let Some(moves) = solved
                .answers
                .padded_moves::<SHORT_SOLUTION>(index)
                .filter(|_| count <= SHORT_SOLUTION)
            else {
                self.write_one(Some(solved.entry(index)), out);
                continue;
            };
            let start = out.len();
            out.extend_from_slice(&[0; 2 * SHORT_SOLUTION]);
            let (line, digits) = (&mut out[start..], usize::from(COUNTS[count][3]) - 1);
            line[..4].copy_from_slice(&COUNTS[count]);
            line[digits] = separator;
            line[digits + 1..][..SHORT_SOLUTION].copy_from_slice(&moves.map(|tilt| tilt as u8));
            let end = digits + usize::from(count > 0) + count;
            line[end] = b'\n';
            out.truncate(start + end + 1);
        }
    }

    #[inline]
    pub(crate) fn write_one(self, entry: Option<Entry<'_>>, out: &mut Vec<u8>) {
        let Some(Entry { fewest_tilts, moves, .. }) = entry else {
            return out.extend_from_slice(b"invalid\n");
        };
        out.extend_from_slice(itoa::Buffer::new().format(self.number(fewest_tilts)).as_bytes());
        if let (AnswerLines::CountAndMoves(separator), Some(_)) = (self, fewest_tilts) {
            out.push(separator);
            out.extend(moves.iter().map(|&tilt| tilt as u8));
        }
        out.push(b'\n');
    }
}

/// Always copies four bytes, so that no branch depends on an answer.
#[inline(always)]
fn write_short(counts: &[u16], out: &mut Vec<u8>, line_of: impl Fn(u16) -> ShortLine) {
    let mut end = out.len();
    out.resize(end + size_of::<ShortLine>() * counts.len(), 0);
    let text = &mut out[..];
    for &count in counts {
        let line = line_of(count);
        text[end..][..line.len()].copy_from_slice(&line);
        end += usize::from(line[3]);
    }
    out.truncate(end);
}
