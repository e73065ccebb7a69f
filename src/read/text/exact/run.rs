//! A run of boards that fit templates.

use super::learning::learn;
use super::template::{Front, Shape, Template};
use crate::puzzle::Board;
use crate::read::text::BATCH;
use crate::read::text::grammar::{Kind, Lexer, plain_note};
use crate::read::text::line::Line;
use crate::simd::{InstructionSet, Kernel, Scan, enabled};

const KEY_BITS: u32 = 12;

/// For each [`key`], the index of the template that last fitted a text with it.
type ByKey = [u8; 1 << KEY_BITS];

/// The templates that a thread has learnt, at most one for each size and shape.
#[derive(Clone, Debug)]
pub struct Templates {
    instructions: InstructionSet,
    strict: bool,
    all: Vec<Template>,
    by_key: Box<ByKey>,
    /// Which bytes start a template.
    starts: [bool; 256],
    latest: usize,
    /// How often a board has fitted none.
    misses: u64,
}

/// How far a run went.
pub struct Taken {
    pub bytes: usize,
    pub lines: u64,
    pub is_in_list: bool,
}

impl Templates {
    /// None yet. All must be used for the same kind of reading, strict or not.
    pub fn new(instructions: InstructionSet, strict: bool) -> Templates {
        let (all, by_key, starts) = (Vec::new(), Box::new([0; _]), [false; _]);
        Templates { instructions, strict, all, by_key, starts, latest: 0, misses: 0 }
    }

    /// Learns from the board that starts the text, and returns whether that gave a new template.
    /// Where nothing repeats it would be wasted, so it tries less often once every size has had a turn.
    pub(crate) fn learn(&mut self, text: &[u8]) -> bool {
        self.misses += 1;
        let is_due = (self.misses <= 256 || self.misses.is_multiple_of(64)) && text.len() > 256;
        let new = is_due.then(|| learn(text, self.strict)).flatten();
        let Some(new) = new.filter(|new| !self.all.contains(new)) else { return false };
        self.all.retain(|old| (old.size, old.shape) != (new.size, new.shape));
        (self.starts[usize::from(new.head[0])], self.latest) = (true, self.all.len());
        self.all.push(new);
        true
    }

    /// Appends up to `room` boards from the front of the text, and takes the empty lines behind each.
    pub(crate) fn read(&mut self, text: &[u8], room: usize, out: &mut Vec<Board>) -> Option<Taken> {
        text.first().filter(|&&first| self.starts[usize::from(first)])?;
        let (mut taken, is_open) = self.instructions.run(Run { templates: self, text, room, out });
        if is_open && may_be_row(&text[taken.bytes..]) {
            out.pop();
            taken.bytes -= usize::from(self.all[self.latest].bytes);
            taken.lines -= u64::from(self.all[self.latest].lines);
        }
        (taken.bytes > 0).then_some(taken)
    }
}

/// A row right below a board may belong to it, which is for the grammar to say. So may the first
/// line of the next chunk.
fn may_be_row(text: &[u8]) -> bool {
    let (line, mut lexer) = (Line::first_of(text).text, Lexer::default());
    if line.contains(&b'#') {
        lexer.lex(line);
    }
    text.is_empty() || lexer.tokens.first().is_some_and(|first| first.kind == Kind::Row)
}

struct Run<'a> {
    templates: &'a mut Templates,
    text: &'a [u8],
    room: usize,
    out: &'a mut Vec<Board>,
}

impl Kernel for Run<'_> {
    /// How far the run went, and whether a row below might still belong to its last board.
    type Output = (Taken, bool);

    fn run(self, scan: impl Scan) -> (Taken, bool) {
        enabled!(scan, Read, self.read(scan))
    }
}

impl Run<'_> {
    #[inline(always)]
    fn read(self, scan: impl Scan) -> (Taken, bool) {
        let Templates { all, by_key, starts, latest, strict, .. } = self.templates;
        let (all, strict) = (&all[..], *strict);
        let mut boards = std::mem::take(self.out);
        boards.reserve(self.room.min(BATCH));
        let most = boards.capacity().min(boards.len().saturating_add(self.room));
        let mut cursor = Cursor { scan, strict, rest: self.text, lines: 0, is_open: false, boards };
        // The latest template comes first, then the one for the text's key, and then all others.
        let (mut index, mut attempts, mut slot) = (*latest, 0, 0);
        while let Some(template) = all.get(index).filter(|_| cursor.boards.len() < most) {
            let fits = match template.compact_copy() {
                Some(copy) => cursor.take(&copy, most),
                None => cursor.take(template, most),
            };
            if fits {
                if attempts > 1 {
                    by_key[slot] = index as u8;
                }
                if attempts > 0 {
                    index = cursor.take_varying(all, by_key, index, most);
                }
                (*latest, attempts) = (index, 0);
            }
            attempts += 1;
            index = match (attempts, cursor.rest.first_chunk::<{ size_of::<Front>() }>()) {
                (1, Some(front)) if starts[usize::from(front[0])] => {
                    slot = key(scan, front, template.shape);
                    usize::from(by_key[slot]).min(all.len() - 1)
                }
                (1, _) => break,
                (2, _) if plain_note(cursor.rest).is_some() => break,
                _ => attempts - 2,
            };
        }
        let Cursor { rest, lines, is_open, boards, .. } = cursor;
        *self.out = boards;
        let is_in_list = all[*latest].shape == Shape::OneLine { is_in_list: true };
        (Taken { bytes: self.text.len() - rest.len(), lines, is_in_list }, is_open)
    }
}

/// How far a run has come. It owns the boards and never grows their room, so it stays in registers.
struct Cursor<'a, S> {
    scan: S,
    strict: bool,
    rest: &'a [u8],
    lines: u64,
    /// Whether a row right here might still belong to the last board.
    is_open: bool,
    boards: Vec<Board>,
}

impl<S: Scan> Cursor<'_, S> {
    /// Takes the boards that fit one template, until it has `most` in all, and the empty lines
    /// behind each. Returns whether it took any.
    #[inline(always)]
    fn take(&mut self, template: &Template, most: usize) -> bool {
        // Rows with no size need a gap above them.
        let (at_start, needs_gap) = (self.boards.len(), template.shape == Shape::Rows);
        while !(needs_gap && self.is_open) {
            let before = self.boards.len();
            let enough = if needs_gap { most.min(before + 1) } else { most };
            // There always is room, but the test shows the compiler that the push cannot allocate.
            while self.boards.len() < enough
                && let Some(board) = template.read(self.scan, self.rest, self.strict)
                && self.boards.len() != self.boards.capacity()
            {
                self.boards.push(board);
                self.rest = &self.rest[template.bytes.into()..];
            }
            if self.boards.len() == before {
                break;
            }
            self.lines += (self.boards.len() - before) as u64 * u64::from(template.lines);
            self.is_open = !matches!(template.shape, Shape::OneLine { .. });
            if !self.take_gap() {
                break;
            }
        }
        self.boards.len() > at_start
    }

    /// Takes empty lines, and returns whether there were any.
    #[inline(always)]
    fn take_gap(&mut self) -> bool {
        let before = self.lines;
        while !self.strict
            && let [b'\n', below @ ..] | [b'\r', b'\n', below @ ..] = self.rest
        {
            (self.rest, self.lines, self.is_open) = (below, self.lines + 1, false);
        }
        self.lines > before
    }

    /// Takes boards while their sizes keep changing, each by the template for its key. Returns the
    /// index of the last template that fitted.
    #[inline(always)]
    fn take_varying(
        &mut self,
        all: &[Template],
        by_key: &ByKey,
        mut latest: usize,
        most: usize,
    ) -> usize {
        let shape = all[latest].shape;
        while self.boards.len() < most
            && let Some(front) = self.rest.first_chunk()
            && let next = usize::from(by_key[key(self.scan, front, shape)])
            && let Some(template) = all.get(next).filter(|_| next != latest)
            && self.take(template, self.boards.len() + 1)
        {
            latest = next;
        }
        latest
    }
}

/// A hash of what shows a board's size: its size line, or else where its separators are.
#[inline(always)]
fn key(scan: impl Scan, front: &Front, shape: Shape) -> usize {
    let hash = |word: u64| (word.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - KEY_BITS)) as usize;
    let word = |index: usize| u64::from_le_bytes(front.as_chunks().0[index]);
    if shape == Shape::Sized {
        return hash(word(0));
    }
    let find = |byte, from: usize| scan.find(std::array::from_fn(|at| word(from + at)), byte);
    let ends = u128::from(find(b'\n', 0)) | u128::from(find(b'\n', 8)) << 64;
    let other = if shape == Shape::Rows { ends & ends >> 1 } else { find(b'/', 0).into() };
    hash(u64::from(ends.trailing_zeros() << 8 | other.trailing_zeros()))
}
