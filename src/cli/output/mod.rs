//! Where results go: standard output, or a file that is replaced only by a finished run.

mod compressor;
pub mod overwriting;
mod replacement;

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use self::compressor::{Compression, Compressor};
use self::overwriting::OutputFile;
use self::replacement::Replacement;
use super::signals;
use super::status::Status;
use super::terminal::messages::name_of;
use crate::write::PackedWriter;

/// Nobody reads the output any more, which ends the run silently.
#[derive(Debug, thiserror::Error)]
#[error("the output is closed")]
pub struct ClosedPipe;

pub struct Output {
    name: String,
    /// `None` for standard output.
    file: Option<File>,
    replacement: Option<Replacement>,
    /// The bytes go through these two, in this order.
    packer: Option<PackedWriter<Vec<u8>>>,
    compressor: Option<Compressor>,
}

impl Output {
    /// No path, or `-`, is standard output. Writing over one of `inputs` is refused.
    pub fn open(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Output> {
        let Some(path) = path.filter(|&path| !is_standard_stream(path)) else {
            OutputFile::at(None).refuse_among("standard output", inputs)?;
            return Ok(Output {
                name: "standard output".to_owned(),
                file: None,
                replacement: None,
                packer: None,
                compressor: None,
            });
        };
        let name = name_of(path);
        let compression = Compression::of(path).context(name.clone())?;
        OutputFile::at(Some(path)).refuse_among(&name, inputs)?;
        let (replacement, file) =
            open_file(path).with_context(|| format!("cannot write {name}"))?;
        if let Some(Replacement { partial, .. }) = &replacement {
            OutputFile::at(Some(partial)).refuse_among(&name_of(partial), inputs)?;
        }
        let compressor = compression.map(Compressor::new);
        Ok(Output { name, file: Some(file), replacement, packer: None, compressor })
    }

    /// Lets it compress on so many threads.
    pub fn on_threads(mut self, threads: NonZeroUsize) -> Output {
        self.compressor.iter_mut().for_each(|compressor| compressor.set_threads(threads));
        self
    }

    /// From now on it takes boards as [`pack`](crate::read::packed::pack) gives them, and puts them in blocks.
    pub fn pack(&mut self) -> Result<()> {
        ensure!(
            !self.is_terminal(),
            "packed boards are not written to a terminal: give -o NAME.marbles"
        );
        self.packer = Some(PackedWriter::new(Vec::new()));
        Ok(())
    }

    pub fn is_terminal(&self) -> bool {
        self.file.as_ref().map_or_else(|| io::stdout().is_terminal(), File::is_terminal)
    }

    /// Plain text is not held back, so give it large pieces.
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let Some(mut packer) = self.packer.take() else {
            return self.write_through(bytes.as_ref());
        };
        packer.write_packed(bytes.as_ref())?;
        self.write_through(packer.get_mut().drain(..).as_slice())?;
        self.packer = Some(packer);
        Ok(())
    }

    fn write_through(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match (&mut self.file, &mut self.compressor) {
            (Some(file), Some(compressor)) => compressor.write(bytes, file),
            (Some(file), None) => file.write_all(bytes),
            (None, _) => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        };
        self.check(written)
    }

    /// Writes text with colour, which is kept only where it is wanted.
    fn write_styled(&mut self, text: &str) -> Result<()> {
        match self.file {
            Some(_) => self.write(anstream::adapter::strip_str(text).to_string()),
            None => {
                let mut stdout = anstream::stdout();
                self.check(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
            }
        }
    }

    /// Puts the file in its place. An output that is dropped instead leaves the older file.
    pub fn finish(mut self) -> Result<()> {
        if let Some(packer) = self.packer.take() {
            self.write_through(&packer.finish()?)?;
        }
        if let Some((compressor, file)) = self.compressor.take().zip(self.file.as_mut()) {
            let written = compressor.finish(file);
            self.check(written)?;
        }
        signals::resume_if_fatal();
        match self.replacement.take() {
            Some(replacement) if signals::has_come() => bail!(
                "interrupted: {} is as it was, and the result so far is in {}",
                self.name,
                name_of(&replacement.keep_partial())
            ),
            Some(replacement) => self.check(replacement.finish()),
            None => Ok(()),
        }
    }

    /// Writes the last text of a run and finishes. Its status stands even if nobody reads that.
    pub fn conclude(mut self, text: &str, status: Status) -> Result<Status> {
        match self.write_styled(text) {
            Err(error) if error.is::<ClosedPipe>() => Ok(status),
            written => written.and_then(|()| self.finish()).map(|()| status),
        }
    }

    pub fn check(&self, written: io::Result<()>) -> Result<()> {
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(ClosedPipe.into()),
            written => written.with_context(|| format!("cannot write {}", self.name)),
        }
    }
}

fn open_file(path: &Path) -> Result<(Option<Replacement>, File)> {
    match replacement::target_of(path)? {
        Some(target) => Replacement::start(target).map(|(started, file)| (Some(started), file)),
        None => Ok((None, File::options().append(true).open(path)?)),
    }
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == "-"
}

/// Whether a file's name promises packed boards, compressed or not.
pub fn is_named_as_packed(path: &Path) -> bool {
    let plain =
        if matches!(Compression::of(path), Ok(Some(_))) { &path.with_extension("") } else { path };
    plain.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("marbles"))
}
