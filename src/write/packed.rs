use std::io::{self, Write};

use crate::puzzle::Board;
use crate::read::packed::block::{BOARD_BYTES, BOARDS_IN_BLOCK, Header, pack};

/// Writes boards in the packed format, which takes twelve bytes a board and is the fastest to read.
///
/// It writes 1,024 boards at a time, so the writer needs no buffer. Without [`PackedWriter::finish`]
/// the last boards are lost, and a reader takes the file for one that was cut short.
///
/// ```
/// use marble_escape::{Board, Input, PackedWriter};
///
/// let board: Board = "#####/#ROB#/#####".parse()?;
/// let mut writer = PackedWriter::new(Vec::new());
/// writer.write(&board)?;
/// let packed = writer.finish()?;
///
/// assert_eq!(Input::reader(&packed[..]).boards().next().unwrap()??, board);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "the file is whole only once it is finished"]
pub struct PackedWriter<W> {
    writer: W,
    /// The boards of the next block.
    waiting: Vec<u8>,
    block: Vec<u8>,
    blocks_written: u64,
}

impl<W: Write> PackedWriter<W> {
    /// A writer that has written nothing yet.
    pub fn new(writer: W) -> PackedWriter<W> {
        PackedWriter { writer, waiting: Vec::new(), block: Vec::new(), blocks_written: 0 }
    }

    /// Adds a board.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn write(&mut self, board: &Board) -> io::Result<()> {
        self.write_packed(&pack(board))
    }

    /// Adds boards that other threads have packed.
    pub(crate) fn write_packed(&mut self, mut boards: &[u8]) -> io::Result<()> {
        while let Some(rest_of_block) =
            boards.split_off(..BOARDS_IN_BLOCK * BOARD_BYTES - self.waiting.len())
        {
            self.write_block(rest_of_block)?;
        }
        self.waiting.extend_from_slice(boards);
        Ok(())
    }

    #[cfg(feature = "cli")]
    pub(crate) fn get_mut(&mut self) -> &mut W {
        &mut self.writer
    }

    /// Writes the last block, flushes the writer and returns it.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn finish(mut self) -> io::Result<W> {
        self.write_block(&[])?;
        self.writer.flush().map(|()| self.writer)
    }

    fn write_block(&mut self, last_boards: &[u8]) -> io::Result<()> {
        let boards = (self.waiting.len() + last_boards.len()) / BOARD_BYTES;
        self.block.clear();
        Header { boards, number: self.blocks_written }.write(&mut self.block);
        self.block.append(&mut self.waiting);
        self.block.extend_from_slice(last_boards);
        self.block.extend(crc32fast::hash(&self.block).to_le_bytes());
        self.blocks_written += 1;
        self.writer.write_all(&self.block)
    }
}
