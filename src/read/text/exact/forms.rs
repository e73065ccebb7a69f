//! The templates of the standard forms, for writing boards and for reading one that stands alone.

use std::sync::LazyLock;

use bstr::ByteSlice;

use super::template::{HEAD_BYTES, Shape, Template};
use crate::puzzle::{Board, Size};
use crate::simd::{InstructionSet, Kernel, Scan, enabled};

type AllSizes = LazyLock<Vec<Template>>;

static BAEKJOON: AllSizes = LazyLock::new(|| all_sizes(Shape::Sized, "\n"));
static ONE_LINE: AllSizes = LazyLock::new(|| all_sizes(Shape::OneLine { is_in_list: true }, "/"));
static ROWS: AllSizes = LazyLock::new(|| all_sizes(Shape::Rows, "\n"));

fn all_sizes(shape: Shape, row_end: &str) -> Vec<Template> {
    let sides = Size::SIDES.flat_map(|rows| Size::SIDES.map(move |columns| (rows, columns)));
    let template = |(rows, columns)| {
        let head = format!("{rows} {columns}\n").repeat((shape == Shape::Sized).into());
        let text = format!("{head}{}\n", vec!["#".repeat(columns); rows].join(row_end));
        let cell = |row, column| head.len() + row * (columns + 1) + column;
        Template::new(text.as_bytes(), Size::new(rows, columns).expect("a side"), shape, cell)
    };
    sides.map(template).collect()
}

/// Impossible sides give some other template, which the text will not fit.
fn of_size(templates: &'static AllSizes, rows: usize, columns: usize) -> &'static Template {
    &templates[rows.wrapping_sub(3) % 8 * 8 + columns.wrapping_sub(3) % 8]
}

pub fn standard_template(size: Size, is_one_line: bool) -> &'static Template {
    of_size(if is_one_line { &ONE_LINE } else { &BAEKJOON }, size.rows(), size.columns())
}

/// The board that is all of this text, in a standard form or as bare rows, in any letters.
#[inline(always)]
pub fn standard_board(text: &[u8], instructions: InstructionSet) -> Option<Board> {
    let size_line = text.iter().take(8).position(|&byte| byte == b'#')?;
    // The top row is all wall, and the shortest board has more bytes than these.
    let top = u128::from_le_bytes(*text[size_line..].first_chunk()?);
    let columns = (top ^ u128::from_le_bytes([b'#'; _])).trailing_zeros() as u8 / 8;
    let rows = ((text.len() - size_line) as u8).wrapping_add(1) / (columns + 1);
    let templates = match text.get(size_line + usize::from(columns))? {
        b'/' => &ONE_LINE,
        b'\r' if text.len() < HEAD_BYTES && text.contains_str("#\r\n") => {
            return standard_board(&text.replace("\r\n", "\n"), instructions);
        }
        _ if size_line > 0 => &BAEKJOON,
        _ => &ROWS,
    };
    let template = of_size(templates, rows.into(), columns.into());
    let fits = usize::from(template.bytes) == text.len() + 1;
    if fits { instructions.run(Alone(text, template)) } else { None }
}

struct Alone<'a>(&'a [u8], &'static Template);

impl Kernel for Alone<'_> {
    type Output = Option<Board>;

    fn run(self, scan: impl Scan) -> Option<Board> {
        let Alone(text, template) = self;
        enabled!(scan, Read, {
            let mut padded = [b'\n'; _];
            scan.pad(text, &mut padded);
            template.read(scan, &padded, false)
        })
    }
}
