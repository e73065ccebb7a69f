//! The exact text of a board of each size and form, with its inner cells left out.

use crate::puzzle::Size;

/// The two exact ways to write a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A size line, then the rows.
    Judge,
    /// The rows joined by `/`.
    OneLine,
}

/// The longest exact board, 10x10 in the Baekjoon format with CRLF, has 127 bytes.
pub const PATTERN_BYTES: usize = 128;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Shape {
    /// The size line, the border and the line ends. Zero for inner cells and past the end.
    pub pattern: [u8; PATTERN_BYTES],
    pub size: Size,
    /// Where the first inner cell is.
    pub first_cell: u8,
    /// How far it is from a cell to the one below.
    pub stride: u8,
    pub bytes: u8,
    pub lines: u8,
}

/// The 64 sizes in one form and with one line end.
pub struct Shapes {
    shapes: [Shape; 64],
    /// For each [`key`], the index of the shape that starts with such a size line, and its bytes.
    by_key: [[u8; 2]; 256],
}

#[inline(always)]
const fn index_of(rows: usize, columns: usize) -> usize {
    rows % 8 * 8 + columns % 8
}

/// Tells the sizes apart by the first bytes of their lines, whose line end is known: the first
/// gives the rows, and the columns start in the third or the fourth.
///
/// ```text
/// byte        0    1    2    3     key
/// "5 7"       35   20   37   0A    5D    the low nibbles of byte 0, and of 2 xor 3
/// "5 10"      35   20   31   30    51
/// "10 7"      31   30   20   37    17
/// "10 10"     31   30   20   31    11
/// ```
#[inline(always)]
const fn key(text: &[u8; PATTERN_BYTES]) -> usize {
    (text[0] << 4 | (text[2] ^ text[3]) & 0xF) as usize
}

static SHAPES: [[Shapes; 2]; 2] = [
    [Shapes::new(Form::Judge, b"\n"), Shapes::new(Form::Judge, b"\r\n")],
    [Shapes::new(Form::OneLine, b"\n"), Shapes::new(Form::OneLine, b"\r\n")],
];

impl Shapes {
    #[inline(always)]
    pub fn of(form: Form, crlf: bool) -> &'static Shapes {
        &SHAPES[form as usize][usize::from(crlf)]
    }

    /// Impossible sides give some other shape, whose pattern the text will not match.
    #[inline(always)]
    pub fn get(&self, rows: usize, columns: usize) -> &Shape {
        &self.shapes[index_of(rows, columns)]
    }

    /// The only shape that this text in the Baekjoon format can have, and its bytes again: the next
    /// board waits for those, and so for one load fewer.
    #[inline(always)]
    pub fn for_size_line(&self, text: &[u8; PATTERN_BYTES]) -> (&Shape, u8) {
        let [index, bytes] = self.by_key[key(text)];
        (&self.shapes[usize::from(index % 64)], bytes)
    }

    const fn new(form: Form, line_end: &[u8]) -> Shapes {
        let mut shapes = [Shape::new(Size::LARGEST, form, line_end); 64];
        let (mut by_key, mut sides) = ([[0; 2]; 256], 0);
        while sides < 11 * 11 {
            if let Ok(size) = Size::new(sides / 11, sides % 11) {
                let index = index_of(size.rows(), size.columns());
                shapes[index] = Shape::new(size, form, line_end);
                by_key[key(&shapes[index].pattern)] = [index as u8, shapes[index].bytes];
            }
            sides += 1;
        }
        Shapes { shapes, by_key }
    }
}

impl Shape {
    /// The largest size, as the judge writes it.
    pub const USUAL: Shape = Shape::new(Size::LARGEST, Form::Judge, b"\n");

    const fn new(size: Size, form: Form, line_end: &[u8]) -> Shape {
        const SIDES: [&[u8]; 8] = [b"3", b"4", b"5", b"6", b"7", b"8", b"9", b"10"];
        let (rows, columns) = (size.rows(), size.columns());
        let (row_end, lines): (&[u8], _) = match form {
            Form::Judge => (line_end, rows as u8 + 1),
            Form::OneLine => (b"/", 1),
        };
        let stride = (columns + row_end.len()) as u8;
        let mut shape = Shape { pattern: [0; _], size, first_cell: 0, stride, bytes: 0, lines };
        if let Form::Judge = form {
            shape.push(SIDES[rows - 3]).push(b" ").push(SIDES[columns - 3]).push(line_end);
        }
        shape.first_cell = shape.bytes + stride + 1;
        let mut cell = 0;
        while cell < size.cells() {
            let (row, column) = (cell / columns, cell % columns);
            let is_border = row % (rows - 1) == 0 || column % (columns - 1) == 0;
            shape.push(if is_border { b"#" } else { b"\0" });
            if column == columns - 1 {
                shape.push(if row == rows - 1 { line_end } else { row_end });
            }
            cell += 1;
        }
        shape
    }

    const fn push(&mut self, text: &[u8]) -> &mut Shape {
        let (_, free) = self.pattern.split_at_mut(self.bytes as usize);
        free.split_at_mut(text.len()).0.copy_from_slice(text);
        self.bytes += text.len() as u8;
        self
    }

    /// Whether the text has the same first four bytes, which in the Baekjoon format give the size.
    #[inline(always)]
    pub fn starts_like(&self, text: &[u8; PATTERN_BYTES]) -> bool {
        self.pattern.first_chunk::<4>() == text.first_chunk()
    }

    /// Where an inner row starts.
    #[inline(always)]
    pub fn row_start(&self, row: usize) -> usize {
        usize::from(self.first_cell) + row * usize::from(self.stride)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_size_line_leads_to_its_shape() {
        for shapes in [false, true].map(|crlf| Shapes::of(Form::Judge, crlf)) {
            for shape in &shapes.shapes {
                assert_eq!(shapes.for_size_line(&shape.pattern).0.size, shape.size);
            }
        }
    }
}
