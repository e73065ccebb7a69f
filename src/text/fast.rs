//! The fast reader: exactly spelt boards, with no branch that depends on their size or cells.
//!
//! It guesses a board's [`Shape`] from its first bytes, and then checks every byte. The size line,
//! border and line ends must match the shape's pattern. The inner rows are loaded eight bytes
//! each, and compared with each kind of cell:
//!
//! ```text
//! text     #R.#..O.B#      open         11011111
//! loaded    R.#..O.B       floor        01011010
//!                          pieces       10000101    must add up to open
//! ```
//!
//! It looks only through a window that lies within the text, so it never reads past the end. The
//! last boards of a text are left to the plain reader.

use super::found::BATCH;
use super::shape::{Form, PATTERN_BYTES, Shape, Shapes};
use crate::puzzle::{Bitboard, Board, Inner, Size};
use crate::simd::{InstructionSet, Kernel, Scan, enabled};

pub const WINDOW_BYTES: usize = 144;
const PREFETCH_DISTANCE: usize = 2048;

type Window = [u8; WINDOW_BYTES];

/// A run of boards in one form and with one line end.
pub struct Run<'a> {
    /// Starts with a size line or a whole board.
    pub text: &'a [u8],
    pub form: Form,
    pub crlf: bool,
    pub skips_blank_lines: bool,
    /// How many boards to take at most.
    pub room: usize,
    pub boards: &'a mut Vec<Board>,
}

/// How far a run went.
#[derive(Clone, Copy, Default)]
pub struct Taken {
    pub bytes: usize,
    pub lines: u64,
    /// The shape of the last board, if nothing was taken behind it.
    pub last: Option<&'static Shape>,
}

impl Run<'_> {
    /// Appends boards, and stops at the latest before the first that is not exact.
    pub fn read(self, instructions: InstructionSet) -> Taken {
        instructions.run(self)
    }

    #[inline(always)]
    fn read_in_form(self, scan: impl Scan, form: Form) -> Taken {
        let Run { text, crlf, skips_blank_lines, room, boards, .. } = self;
        let shapes = Shapes::of(form, crlf);
        // As a local that never grows in the loop, it stays in registers.
        let mut read = std::mem::take(boards);
        read.reserve(room.min(BATCH));
        let most = read.capacity().min(read.len().saturating_add(room));
        let (mut rest, mut lines, mut last) = (text, 0, None);
        // The usual shape has a loop of its own, in which all its numbers are constants.
        let usual = &Shape::USUAL;
        while (form, crlf) == (Form::Judge, false)
            && read.len() < most
            && let Some(window) = window_of(scan, rest)
            && scan.matches(front(window), &usual.pattern)
            && let Some(board) = exact_board(scan, window, usual)
            && push_within_room(&mut read, board)
        {
            rest = &rest[usual.bytes.into()..];
            (lines, last) = (lines + u64::from(usual.lines), Some(usual));
        }
        let mut shape = shapes.get(0, 0);
        while read.len() < most
            && let Some(window) = window_of(scan, rest)
        {
            let bytes = match form {
                // While sizes repeat, the next board's place is known before this one is loaded.
                Form::Judge if shape.starts_like(front(window)) => shape.bytes,
                Form::Judge => {
                    let bytes;
                    (shape, bytes) = shapes.for_size_line(front(window));
                    bytes
                }
                Form::OneLine => {
                    if !scan.matches(front(window), &shape.pattern) {
                        shape = guess_from_separators(scan, window, shapes);
                    }
                    shape.bytes
                }
            };
            if !scan.matches(front(window), &shape.pattern) {
                if skips_blank_lines
                    && let [b'\n', behind @ ..] | [b'\r', b'\n', behind @ ..] = rest
                {
                    (rest, lines, last) = (behind, lines + 1, None);
                    continue;
                }
                break;
            }
            if !exact_board(scan, window, shape)
                .is_some_and(|board| push_within_room(&mut read, board))
            {
                break;
            }
            rest = &rest[usize::from(bytes) % PATTERN_BYTES..];
            (lines, last) = (lines + u64::from(shape.lines), Some(shape));
        }
        *boards = read;
        Taken { bytes: text.len() - rest.len(), lines, last }
    }
}

impl Kernel for Run<'_> {
    type Output = Taken;

    fn run(self, scan: impl Scan) -> Taken {
        match self.form {
            Form::Judge => enabled!(scan, Read, self.read_in_form(scan, Form::Judge)),
            Form::OneLine => enabled!(scan, Read, self.read_in_form(scan, Form::OneLine)),
        }
    }
}

#[inline(always)]
fn guess_from_separators(
    scan: impl Scan,
    window: &Window,
    shapes: &'static Shapes,
) -> &'static Shape {
    let (front, back) = (words(&window[..64]), words(&window[64..]));
    let line_ends = u128::from(scan.find(front, b'\n')) | u128::from(scan.find(back, b'\n')) << 64;
    let slashes = u128::from(scan.find(front, b'/')) | u128::from(scan.find(back, b'/')) << 64;
    let slashes = slashes & (line_ends ^ line_ends.wrapping_sub(1));
    shapes.get(slashes.count_ones() as usize + 1, (slashes as u64).trailing_zeros() as usize)
}

#[inline(always)]
fn window_of(scan: impl Scan, text: &[u8]) -> Option<&Window> {
    prefetch_later_board(scan, text);
    text.first_chunk()
}

#[inline(always)]
fn prefetch_later_board(scan: impl Scan, text: &[u8]) {
    scan.prefetch(text, PREFETCH_DISTANCE);
    scan.prefetch(text, PREFETCH_DISTANCE + 64);
}

/// There always is room, but the test shows the compiler that the push cannot allocate.
#[inline(always)]
fn push_within_room(boards: &mut Vec<Board>, board: Board) -> bool {
    let has_room = boards.len() != boards.capacity();
    if has_room {
        boards.push(board);
    }
    has_room
}

#[inline(always)]
fn exact_board(scan: impl Scan, window: &Window, shape: &Shape) -> Option<Board> {
    board_of::<false>(scan, scan.rows(window, shape.first_cell, shape.stride), shape.size)
}

/// `rows` has the inner cells of each inner row, and anything past them. With `FORGIVING`, pieces may
/// be in lower case, and the hole `0`.
#[inline(always)]
fn board_of<const FORGIVING: bool>(scan: impl Scan, rows: [u64; 8], size: Size) -> Option<Board> {
    let open = !scan.find(rows, b'#') & size.inner_mask();
    let pieces = open & !scan.find(rows, b'.');
    let (mut red, mut blue, mut hole) =
        (scan.find(rows, b'R'), scan.find(rows, b'B'), scan.find(rows, b'O'));
    if FORGIVING {
        red |= scan.find(rows, b'r');
        blue |= scan.find(rows, b'b');
        hole |= scan.find(rows, b'o') | scan.find(rows, b'0');
    }
    // Three pieces, each kind among them, leave no room for a second of one kind.
    if pieces.count_ones() != 3 {
        return None;
    }
    let [red, blue, hole] = [red, blue, hole].map(|piece| (piece & pieces).trailing_zeros() as u8);
    if (red | blue | hole) >= 64 {
        return None;
    }
    let open_cells = Bitboard::from_inner_by(open, |bits, places| scan.deposit(bits, places));
    Some(Board::of_valid(size, Inner { open, red, blue, hole }, open_cells))
}

/// The board with these inner rows, eight bytes each, in any forgiven letters.
#[inline]
pub fn forgiving_board(rows: [u64; 8], size: Size, instructions: InstructionSet) -> Option<Board> {
    struct Cells([u64; 8], Size);

    impl Kernel for Cells {
        type Output = Option<Board>;

        fn run(self, scan: impl Scan) -> Option<Board> {
            enabled!(scan, Read, board_of::<true>(scan, self.0, self.1))
        }
    }

    instructions.run(Cells(rows, size))
}

/// The board that is all of this text, in the one-line form and any forgiven letters.
#[inline]
pub fn one_line_board(text: &[u8], instructions: InstructionSet) -> Option<Board> {
    struct OneLine<'a>(&'a [u8], &'static Shape);

    impl Kernel for OneLine<'_> {
        type Output = Option<Board>;

        fn run(self, scan: impl Scan) -> Option<Board> {
            let OneLine(text, shape) = self;
            enabled!(scan, Read, {
                // The values of a column lie one after another.
                prefetch_later_board(scan, text);
                let window = scan.padded(text);
                if !scan.matches(front(&window), &shape.pattern) {
                    return None;
                }
                let rows = scan.rows(&window, shape.first_cell, shape.stride);
                board_of::<true>(scan, rows, shape.size)
            })
        }
    }

    // The top row is all wall. The shortest board has more bytes than this.
    let walls = u128::from_le_bytes(*text.first_chunk()?) ^ u128::from_le_bytes([b'#'; _]);
    let columns = walls.trailing_zeros() as u8 / 8;
    let rows = (text.len() as u8).wrapping_add(1) / (columns + 1);
    let shape = Shapes::of(Form::OneLine, false).get(rows.into(), columns.into());
    if usize::from(shape.bytes) != text.len() + 1 {
        return None;
    }
    instructions.run(OneLine(text, shape))
}

#[inline(always)]
fn front(window: &Window) -> &[u8; PATTERN_BYTES] {
    window.first_chunk().expect("a window is longer than a pattern")
}

#[inline(always)]
fn words(text: &[u8]) -> [u64; 8] {
    std::array::from_fn(|word| u64::from_le_bytes(text.as_chunks().0[word]))
}
