//! Output as gzip or zstd. Each piece is compressed by itself on a thread of its own, and the pieces one
//! after another are a valid file.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use anyhow::{Result, bail};
use flate2::write::GzEncoder;

/// So large that cutting there costs next to nothing. It is fixed, so the same output gives the same file.
const PIECE_BYTES: usize = 1 << 20;
/// More threads would take memory, and outrun any disk.
const MOST_THREADS: usize = 32;

#[derive(Clone, Copy)]
pub enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    /// The one that a file's name promises.
    pub fn of(path: &Path) -> Result<Option<Compression>> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gz") => Ok(Some(Compression::Gzip)),
            Some("zst") => Ok(Some(Compression::Zstd)),
            Some(ending @ ("xz" | "bz2" | "zip")) => {
                bail!(".{ending} cannot be written: end the name in .gz or .zst")
            }
            _ => Ok(None),
        }
    }

    fn apply(self, piece: &[u8]) -> io::Result<Vec<u8>> {
        match self {
            Compression::Gzip => {
                let mut member = GzEncoder::new(Vec::new(), flate2::Compression::default());
                member.write_all(piece).and_then(|()| member.finish())
            }
            Compression::Zstd => {
                let mut frame = zstd::bulk::Compressor::new(zstd::DEFAULT_COMPRESSION_LEVEL)?;
                frame.include_checksum(true).and_then(|()| frame.compress(piece))
            }
        }
    }
}

pub struct Compressor {
    compression: Compression,
    threads: usize,
    piece: Vec<u8>,
    running: VecDeque<JoinHandle<io::Result<Vec<u8>>>>,
}

impl Compressor {
    pub fn new(compression: Compression) -> Compressor {
        Compressor { compression, threads: 1, piece: Vec::new(), running: VecDeque::new() }
    }

    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.threads = threads.get().min(MOST_THREADS);
    }

    /// Takes bytes, and writes the pieces that are due.
    pub fn write(&mut self, mut bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
        // A full piece waits for one more byte, so that the last is empty only if all is.
        while self.piece.len() + bytes.len() > PIECE_BYTES {
            self.piece.extend_from_slice(
                bytes.split_off(..PIECE_BYTES - self.piece.len()).unwrap_or_default(),
            );
            self.write_until(self.threads - 1, out)?;
            let (compression, piece) =
                (self.compression, Arc::new(std::mem::take(&mut self.piece)));
            let shared = piece.clone();
            match (self.threads > 1)
                .then(|| thread::Builder::new().spawn(move || compression.apply(&shared)))
            {
                Some(Ok(thread)) => self.running.push_back(thread),
                _ => self
                    .write_until(0, out)
                    .and_then(|()| out.write_all(&compression.apply(&piece)?))?,
            }
        }
        self.piece.extend_from_slice(bytes);
        Ok(())
    }

    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        let last = self.compression.apply(&self.piece)?;
        self.write_until(0, out).and_then(|()| out.write_all(&last))
    }

    /// Writes the oldest pieces, until only so many are left.
    fn write_until(&mut self, left: usize, out: &mut impl Write) -> io::Result<()> {
        let due = self.running.len().saturating_sub(left);
        self.running.drain(..due).try_for_each(|thread| {
            out.write_all(&thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
        })
    }
}
