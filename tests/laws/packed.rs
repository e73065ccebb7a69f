//! The law for packed files, with a plain reader that follows `docs/packed.md`.

use marble_escape::{Board, PackedWriter, Size};

use super::dice::{Dice, Outcome, all_but};

/// Some bytes are changed, and most often the checksums are then made right again.
pub fn a_changed_file_is_read_by_its_layout(boards: &[Board], index: usize, dice: &mut Dice<'_>) {
    let lead = if dice.below(64) == 1 { 1022 } else { 0 };
    let first: Vec<_> = std::iter::repeat_n(&boards[0], lead).chain(&boards[..index]).collect();
    let mut file = [packed(first), packed(&boards[index..])].concat();
    for _ in 0..dice.below(3) {
        // The first four bytes make it a packed file, and the lead is all alike.
        let at = 4 + dice.below(file.len() - 4 - 12 * lead);
        let (bit, byte) = (1 << dice.below(8), dice.below(256) as u8);
        file[if at < 20 { at } else { at + 12 * lead }] ^= dice.pick(&[bit, byte]);
    }
    if dice.below(4) > 0 {
        mend_checksums(&mut file);
    }
    let cut = dice.below(96) * usize::from(dice.below(4) == 1);
    file.truncate((file.len() - cut).max(4));

    let (read, mut expected) = (Outcome::of(&file), Vec::new());
    let is_whole = read_plainly(&file, &mut expected).is_some();
    let is_right = read.boards == all_but(&expected, None) && read.refusal.is_none() == is_whole;
    assert!(is_right, "{read:?} in {}", file.escape_ascii());
}

fn packed<'a>(boards: impl IntoIterator<Item = &'a Board>) -> Vec<u8> {
    let mut writer = PackedWriter::new(Vec::new());
    boards.into_iter().for_each(|board| writer.write(board).unwrap());
    writer.finish().unwrap()
}

/// The bytes of the first block, by the number of boards in its header.
fn block_bytes(file: &[u8]) -> Option<usize> {
    Some(24 + 12 * usize::from(u16::from_le_bytes(*file.get(10..)?.first_chunk()?)))
}

fn mend_checksums(mut file: &mut [u8]) {
    while let Some(block) = block_bytes(file).and_then(|bytes| file.split_off_mut(..bytes)) {
        let (content, checksum) = block.split_last_chunk_mut().unwrap();
        *checksum = crc32fast::hash(content).to_le_bytes();
    }
}

/// Appends the boards of the sound blocks. `None` if a fault follows them.
fn read_plainly(mut file: &[u8], boards: &mut Vec<Board>) -> Option<()> {
    let mut number = 0u64;
    while !file.is_empty() || number > 0 {
        let (content, &checksum) = file.split_off(..block_bytes(file)?)?.split_last_chunk()?;
        let stored: &[[u8; 12]] = content[20..].as_chunks().0;
        let is_sound = content.starts_with(b"\x89MARBLE\0\x04\0")
            && content[12..20] == number.to_le_bytes()
            && stored.len() <= 1024
            && crc32fast::hash(content) == u32::from_le_bytes(checksum);
        is_sound.then_some(())?;
        let runs = stored.chunk_by(|a, b| a == b).map(|run| Some(vec![board(run[0])?; run.len()]));
        boards.extend(runs.collect::<Option<Vec<_>>>()?.concat());
        number = if stored.len() == 1024 { number + 1 } else { 0 };
    }
    Some(())
}

/// By way of an array of cells, in which 0 is floor, 1 is wall, and 2 to 4 are the pieces.
fn board([open @ .., red, blue, hole, size]: [u8; 12]) -> Option<Board> {
    let size = Size::new(usize::from(size / 16), usize::from(size % 16)).ok()?;
    let mut cells = vec![1; size.rows() * size.columns()];
    let offset = |number: u8| {
        let (row, column) = (usize::from(number / 8 + 1), usize::from(number % 8 + 1));
        (row < size.rows() && column < size.columns()).then_some(row * size.columns() + column)
    };
    for number in (0..64).filter(|number| u64::from_le_bytes(open) >> number & 1 == 1) {
        cells[offset(number)?] = 0;
    }
    for (number, piece) in [(red, 2), (blue, 3), (hole, 4)] {
        *cells.get_mut(offset(number)?).filter(|cell| **cell == 0)? = piece;
    }
    Board::from_cells(size, &cells).ok()
}
