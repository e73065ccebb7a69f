//! What the fuzz targets share.

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use marble_escape::Board;
use marble_escape::internals::{Layout, Size};

/// A valid board from any bytes. A byte or a bit decides each part, so that a small change in the
/// bytes is a small change in the board.
pub fn board(bytes: &mut Unstructured<'_>) -> Result<Board> {
    let layout = layout(bytes)?;
    let red = one_of(layout.floor(), bytes)?;
    Ok(layout.with_marbles(red, one_of(layout.floor() & !(1 << red), bytes)?))
}

/// A board without its marbles, and with room for them.
pub fn layout(bytes: &mut Unstructured<'_>) -> Result<Layout> {
    let mut sizes: Vec<Size> = Size::playable().collect();
    sizes.reverse();
    let size = *bytes.choose(&sizes)?;
    // Both words must agree on a wall, since boards that are half wall seldom have long solutions.
    let open = size.inner_mask() & !(bytes.arbitrary::<u64>()? & bytes.arbitrary::<u64>()?);
    let open = if open.count_ones() < 3 { size.inner_mask() } else { open };
    Ok(Layout { size, open, hole: one_of(open, bytes)? })
}

fn one_of(mask: u64, bytes: &mut Unstructured<'_>) -> Result<u8> {
    let bits: Vec<u8> = (0..64).filter(|bit| mask >> bit & 1 == 1).collect();
    bytes.choose(&bits).copied()
}
