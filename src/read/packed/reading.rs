//! Packed blocks to boards, and how to pass over blocks without reading them.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use super::block::{
    BLOCK_BYTES, BOARD_BYTES, BOARDS_IN_BLOCK, HEADER_BYTES, Header, corrupt, unpack,
};
use crate::puzzle::Board;
use crate::simd::{InstructionSet, Kernel, Scan, enabled};

/// Reads packed boards that come in chunks of whole blocks.
#[derive(Clone, Copy, Debug, Default)]
pub struct PackedReader {
    /// The number that the next block must have.
    next: u64,
}

impl PackedReader {
    /// Moves a file from its start past the blocks that hold at most `most` boards, and reads only a
    /// few headers to do so. Returns their boards too, or `None` if it has not moved.
    pub fn seek(mut file: &File, most: u64) -> io::Result<Option<(PackedReader, u64)>> {
        let (length, mut reader) = (file.metadata()?.len(), PackedReader::default());
        let (bytes, boards) = reader.pass(length, most, |offset| {
            let mut header = [0; HEADER_BYTES];
            file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut header)).ok()?;
            Header::read(&header).ok()
        });
        file.seek(SeekFrom::Start(bytes))?;
        Ok((bytes > 0).then_some((reader, boards)))
    }

    /// Passes over the whole blocks, and returns their bytes. A fault is left in, for the reader to refuse.
    pub fn skip(&mut self, bytes: &[u8]) -> usize {
        let header_at = |offset| Header::read(&bytes[offset as usize..]).ok();
        let passed = self.pass(bytes.len() as u64, u64::MAX, header_at).0 as usize;
        if bytes.len() - passed >= BLOCK_BYTES { bytes.len() } else { passed }
    }

    /// Passes over as many blocks as fit into `length` bytes and `most` boards, and returns both counts.
    fn pass(
        &mut self,
        length: u64,
        most: u64,
        mut header_at: impl FnMut(u64) -> Option<Header>,
    ) -> (u64, u64) {
        let (full_bytes, full_boards, mut bytes, mut boards) =
            (BLOCK_BYTES as u64, BOARDS_IN_BLOCK as u64, 0, 0);
        // Each turn passes over one of the files that may have been joined.
        loop {
            // A later block that has the expected number shows that all before it are full.
            let mut room = ((length - bytes) / full_bytes).min((most - boards) / full_boards);
            for step in (0..u64::BITS - room.leading_zeros()).rev().map(|power| 1 << power) {
                let last = Header { boards: BOARDS_IN_BLOCK, number: self.next + step - 1 };
                if step <= room && header_at(bytes + (step - 1) * full_bytes) == Some(last) {
                    (bytes, boards) = (bytes + step * full_bytes, boards + step * full_boards);
                    (self.next, room) = (self.next + step, room - step);
                }
            }
            let fits = |last: &Header| {
                last.number == self.next
                    && last.block_bytes() as u64 <= length - bytes
                    && last.boards as u64 <= most - boards
            };
            let Some(last) = header_at(bytes).filter(fits) else { return (bytes, boards) };
            (bytes, boards) = (bytes + last.block_bytes() as u64, boards + last.boards as u64);
            self.next = last.next_number();
        }
    }

    /// Appends the boards of the first block, and moves past it.
    pub fn read(
        &mut self,
        bytes: &mut &[u8],
        boards: &mut Vec<Board>,
        instructions: InstructionSet,
    ) -> io::Result<()> {
        let header = Header::read(bytes)?;
        let block = bytes.split_off(..header.block_bytes()).and_then(<[u8]>::split_last_chunk);
        let (content, &checksum) = block.ok_or_else(|| corrupt("a block is incomplete"))?;
        if crc32fast::hash(content) != u32::from_le_bytes(checksum) {
            return Err(corrupt("a checksum is wrong"));
        }
        if header.number != std::mem::replace(&mut self.next, header.next_number()) {
            return Err(corrupt("a block is missing"));
        }
        match instructions.run(Unpacking(content[HEADER_BYTES..].as_chunks().0, boards)) {
            true => Ok(()),
            false => Err(corrupt("a board is impossible")),
        }
    }

    /// The error, if the input must not end here.
    pub fn end(self) -> io::Result<()> {
        if self.next == 0 { Ok(()) } else { Err(corrupt("its last block is missing")) }
    }
}

struct Unpacking<'a>(&'a [[u8; BOARD_BYTES]], &'a mut Vec<Board>);

impl Kernel for Unpacking<'_> {
    /// Whether all boards are valid. If not, none is appended.
    type Output = bool;

    fn run(self, scan: impl Scan) -> bool {
        let Unpacking(packed, boards) = self;
        let (before, mut are_valid) = (boards.len(), true);
        boards.reserve(packed.len());
        enabled!(scan, Read, {
            // As a local that never grows in the loop, it stays in registers.
            let mut read = std::mem::take(boards);
            for bytes in packed {
                let (board, is_valid) = unpack(bytes, scan);
                are_valid &= is_valid;
                if read.len() != read.capacity() {
                    read.push(board);
                }
            }
            *boards = read;
        });
        boards.truncate(if are_valid { usize::MAX } else { before });
        are_valid
    }
}
