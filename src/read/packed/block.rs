//! The bytes of a header and of a board.

use std::io;

use crate::puzzle::{Board, Inner, Size};
use crate::simd::Scan;

/// No text starts with its first byte, and its NUL keeps a damaged file from being read as text.
const MAGIC: [u8; 8] = *b"\x89MARBLE\0";
const VERSION: u16 = 4;

pub const BOARDS_IN_BLOCK: usize = 1024;
pub const HEADER_BYTES: usize = 20;
pub const BOARD_BYTES: usize = 12;
pub const CHECKSUM_BYTES: usize = 4;
/// Those of a full block.
pub const BLOCK_BYTES: usize = Header { boards: BOARDS_IN_BLOCK, number: 0 }.block_bytes();

/// Whether bytes that start like this are packed boards. Four of them are enough to tell.
pub fn is_packed(start: &[u8]) -> bool {
    start.starts_with(&MAGIC[..4])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub boards: usize,
    /// How many blocks of its file come before it.
    pub number: u64,
}

impl Header {
    pub fn read(bytes: &[u8]) -> io::Result<Header> {
        let bytes: &[u8; HEADER_BYTES] =
            bytes.first_chunk().ok_or_else(|| corrupt("a header is incomplete"))?;
        let [.., v0, v1, c0, c1, n0, n1, n2, n3, n4, n5, n6, n7] = *bytes;
        match (u16::from_le_bytes([v0, v1]), usize::from(u16::from_le_bytes([c0, c1]))) {
            _ if !bytes.starts_with(&MAGIC) => {
                Err(corrupt("something else stands in place of a block"))
            }
            (version, _) if version > VERSION => {
                let message = format!(
                    "the boards are packed in version {version}, which needs a later marble-escape"
                );
                Err(io::Error::new(io::ErrorKind::Unsupported, message))
            }
            (VERSION, boards @ ..=BOARDS_IN_BLOCK) => {
                Ok(Header { boards, number: u64::from_le_bytes([n0, n1, n2, n3, n4, n5, n6, n7]) })
            }
            _ => Err(corrupt("a header is impossible")),
        }
    }

    pub fn write(self, out: &mut Vec<u8>) {
        out.extend(MAGIC);
        out.extend(VERSION.to_le_bytes());
        out.extend((self.boards as u16).to_le_bytes());
        out.extend(self.number.to_le_bytes());
    }

    pub const fn block_bytes(self) -> usize {
        HEADER_BYTES + self.boards * BOARD_BYTES + CHECKSUM_BYTES
    }

    /// The number of the block that follows. One that is not full ends its file, and another may start.
    pub fn next_number(self) -> u64 {
        if self.boards == BOARDS_IN_BLOCK { self.number.wrapping_add(1) } else { 0 }
    }
}

pub fn corrupt(sign: &str) -> io::Error {
    io::Error::new(
        io::ErrorKind::InvalidData,
        format!("the packed data is cut short or corrupt ({sign})"),
    )
}

#[inline]
pub fn pack(board: &Board) -> [u8; BOARD_BYTES] {
    let (Inner { open, red, blue, hole }, mut bytes) = (board.inner(), [0; BOARD_BYTES]);
    bytes[..8].copy_from_slice(&open.to_le_bytes());
    bytes[8..].copy_from_slice(&[red, blue, hole, (board.rows() << 4 | board.columns()) as u8]);
    bytes
}

/// The board and whether it is a valid one. Neither needs a branch, so a block is checked at one go.
#[inline(always)]
pub fn unpack(bytes: &[u8; BOARD_BYTES], scan: impl Scan) -> (Board, bool) {
    /// For each last byte, the size and its inner cells. An impossible size has none.
    static SIZES: [(u64, Size); 256] = {
        let (mut table, mut byte) = ([(0, Size::LARGEST); 256], 0);
        while byte < 256 {
            if let Ok(size) = Size::new(byte >> 4, byte & 15) {
                table[byte] = (size.inner_mask(), size);
            }
            byte += 1;
        }
        table
    };
    let [a, b, c, d, e, f, g, h, red, blue, hole, size] = *bytes;
    let (open, (inside, size)) =
        (u64::from_le_bytes([a, b, c, d, e, f, g, h]), SIZES[usize::from(size)]);
    let inner = Inner { open, red, blue, hole };
    (Board::of_valid(size, inner, scan), (open & !inside == 0) & inner.has_its_pieces())
}
