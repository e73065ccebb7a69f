//! An input's files or its stream, opened and cut one after the other.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::chunk::Chunk;
use super::chunker::Chunker;
use super::range::{ALL, after};
use super::sharing::Sharing;
use crate::read::packed::PackedReader;
use crate::read::source::{self, Bytes, Source, Stored, Window};
use crate::read::text::{Ending, Found, Templates};
use crate::read::{FileError, Origin, Reading};
use crate::simd::InstructionSet;

/// What a thread keeps from one chunk to the next.
pub struct Desk {
    pub window: Window,
    pub found: Found,
    pub templates: Templates,
}

impl Desk {
    pub fn new(instructions: InstructionSet, strict: bool) -> Desk {
        Desk {
            window: Window::default(),
            found: Found::default(),
            templates: Templates::new(instructions, strict),
        }
    }
}

/// What the chunks of one source share.
#[derive(Default)]
pub struct About {
    /// Its path, if the input has several files or is a folder.
    pub path: Option<PathBuf>,
    pub is_in_folder: bool,
    pub stored: Stored,
    /// Set once the rest of it is not wanted.
    pub is_given_up: AtomicBool,
}

/// A chunk, or the reason why there is none.
pub struct Task {
    pub source: Arc<About>,
    pub chunk: Result<Chunk, FileError>,
    /// How many boards before the range this chunk holds, plus those skipped to reach it.
    pub passed: u64,
    /// Whether the range ends in it.
    pub ends_range: bool,
}

enum Unopened<'a> {
    File { path: PathBuf, is_in_folder: bool, is_one_of_many: bool },
    Reader(Bytes<'a>),
    Live(Bytes<'static>),
    StandardInput,
}

pub struct Sources<'a> {
    unopened: VecDeque<Unopened<'a>>,
    current: Option<(Result<Chunker<'a>, FileError>, Arc<About>)>,
    reading: Reading,
    sharing: Sharing,
    /// The boards that are wanted, counted from the next that is cut.
    wanted: Range<u64>,
    skipped: u64,
}

impl<'a> Sources<'a> {
    pub fn new(
        origin: Origin<'a>,
        reading: Reading,
        sharing: Sharing,
    ) -> Result<Sources<'a>, FileError> {
        let unopened = match origin {
            Origin::Reader(reader) => [Unopened::Reader(reader)].into(),
            Origin::Live(reader) => [Unopened::Live(reader)].into(),
            Origin::StandardInput => [Unopened::StandardInput].into(),
            Origin::Path(path) => {
                let files = source::list_files(&path).map_err(FileError::Read)?;
                return Sources::new(Origin::Files(files), reading, sharing);
            }
            Origin::Files(files) => {
                let is_one_of_many = files.len() > 1;
                let files = files.into_iter();
                files
                    .map(|file| Unopened::File {
                        path: file.path,
                        is_in_folder: file.is_in_folder,
                        is_one_of_many,
                    })
                    .collect()
            }
        };
        let wanted = reading.range.clone().unwrap_or(ALL);
        Ok(Sources { unopened, current: None, reading, sharing, wanted, skipped: 0 })
    }

    /// Whether it is a folder, which must hold a board somewhere.
    pub fn is_folder(&self) -> bool {
        self.unopened
            .iter()
            .all(|source| matches!(source, Unopened::File { is_in_folder: true, .. }))
    }

    /// What is known of the only source, which it opens. `None` if there are several.
    pub fn only_source(&mut self) -> Option<&Stored> {
        (self.unopened.len() == 1).then(|| self.open_next())?.map(|about| &about.stored)
    }

    /// Its files one by one, if they can be read at once. A range needs the count of all boards before
    /// a file, and opening a pipe may take what is meant for somebody else.
    pub fn apart(mut self) -> impl Iterator<Item = Sources<'a>> {
        let is_regular = |source: &Unopened<'_>| matches!(source, Unopened::File { path, is_in_folder, .. } if *is_in_folder || path.is_file());
        let are_apart = self.reading.range.is_none() && self.unopened.iter().all(is_regular);
        let later = self.unopened.split_off(if are_apart { 0 } else { self.unopened.len() });
        let (reading, sharing) = (self.reading.clone(), self.sharing);
        let alone = move |source| Sources {
            unopened: [source].into(),
            current: None,
            reading: reading.clone(),
            sharing,
            wanted: ALL,
            skipped: 0,
        };
        [self].into_iter().chain(later.into_iter().map(alone))
    }

    /// The next chunk, whose bytes are then in the desk's window. `None` at the end.
    pub fn next(&mut self, desk: &mut Desk) -> Option<Task> {
        self.current.take_if(|(_, about)| about.is_given_up.load(Ordering::Relaxed));
        if self.current.is_none() {
            self.open_next()?;
        }
        let (chunker, source) = self.current.take()?;
        let (mut passed, mut going_on) = (std::mem::take(&mut self.skipped), None);
        let mut chunk = chunker.and_then(|chunker| {
            going_on.insert(chunker).next(&mut desk.window, &mut desk.templates)
        });
        if let Ok(chunk) = &mut chunk
            && self.wanted != ALL
        {
            // Only reading a chunk tells how many boards it has, and the next must know that.
            let (mut copy, mut boards) = (chunk.clone(), 0);
            let Desk { window, found, templates } = desk;
            while let Some(outcome) = copy.next_batch(window.bytes(), found, templates) {
                boards += found.places() as u64;
                // A binary file in a folder is passed over, so nothing later in it may be counted.
                going_on.take_if(|_| outcome.is_err());
            }
            passed += boards.min(self.wanted.start);
            chunk.wanted = self.wanted.clone();
            self.wanted = after(boards, &self.wanted);
        }
        let ends_range = self.wanted.end == 0;
        if ends_range {
            self.unopened.clear();
        } else if chunk.as_ref().is_ok_and(|chunk| chunk.ending != Ending::End) {
            self.current = going_on.map(|chunker| (Ok(chunker), source.clone()));
        }
        Some(Task { source, chunk, passed, ends_range })
    }

    fn open_next(&mut self) -> Option<&About> {
        let (next, mut about) = (self.unopened.pop_front()?, About::default());
        if let Unopened::File { ref path, is_in_folder, is_one_of_many } = next {
            (about.path, about.is_in_folder) =
                ((is_in_folder || is_one_of_many).then(|| path.clone()), is_in_folder);
        }
        let chunker = self.open(next).map_err(FileError::Read).map(|(source, resumed)| {
            about.stored = source.stored().clone();
            let reading = Reading { is_in_folder: about.is_in_folder, ..self.reading.clone() };
            Chunker::new(
                source,
                self.sharing.chunk_bytes(&about.stored),
                reading,
                self.sharing.instructions,
                resumed,
            )
        });
        Some(&self.current.insert((chunker, Arc::new(about))).1)
    }

    fn open(&mut self, next: Unopened<'a>) -> io::Result<(Source<'a>, Option<PackedReader>)> {
        let (decoding, mut resumed) = (self.reading.decoding(), None);
        let source = match next {
            // Opening a named pipe waits for its writer, and a run that has failed must not.
            Unopened::File { path, is_in_folder: false, .. }
                if path.metadata().is_ok_and(|metadata| !metadata.is_file()) =>
            {
                Source::live(move || File::open(path), decoding)?
            }
            Unopened::File { path, .. } => {
                let file = File::open(path)?;
                // Packed boards are no table, which only their start shows.
                if self.wanted.start > 0
                    && !self.reading.columns.need_table(self.reading.format)
                    && let Some((sought, boards)) = PackedReader::seek(&file, self.wanted.start)?
                {
                    (resumed, self.skipped, self.wanted) =
                        (Some(sought), boards, after(boards, &self.wanted));
                }
                Source::file(file, self.reading.may_map, decoding)?
            }
            Unopened::Reader(reader) => Source::ready(reader, decoding)?,
            Unopened::Live(reader) => Source::live(|| Ok(reader), decoding)?,
            Unopened::StandardInput => Source::standard_input(self.reading.may_map, decoding)?,
        };
        Ok((if self.reading.answers_at_once { source.without_waiting() } else { source }, resumed))
    }
}
