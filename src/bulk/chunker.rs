//! Cuts a source into chunks of whole lines, records or blocks, each with a reader in the state to
//! start on it.

use bstr::ByteSlice;

use super::chunk::{Chunk, Parser};
use crate::read::packed::{self, PackedReader};
use crate::read::source::{Source, Window};
use crate::read::table::{Head, LONGEST_HEAD, LONGEST_RECORD, Records, Start};
use crate::read::text::cause::known_format;
use crate::read::text::{Ending, Reader, Templates, line};
use crate::read::{FileError, InputFormat, Reading};
use crate::simd::InstructionSet;

/// A packed board takes about an eighth of the room of one in text.
const PACKING: usize = 8;

pub struct Chunker<'a> {
    source: Source<'a>,
    chunk_bytes: usize,
    reading: Reading,
    instructions: InstructionSet,
    /// `None` until the first lines have shown the format.
    parser: Option<Parser>,
    /// How many bytes were last looked at to choose it, and whether that was during a pause.
    looked_at: (usize, bool),
    /// A choice that was made during a pause, and the text that may yet show it to be wrong.
    hasty: Option<(Head, Vec<u8>)>,
    looks_like_table: bool,
    /// Whether the last chunk ended in a CR, which the next bytes may make a longer line end.
    was_cut_at_cr: bool,
}

impl<'a> Chunker<'a> {
    /// `resumed` is for a source that starts in the middle of packed boards.
    pub fn new(
        source: Source<'a>,
        chunk_bytes: usize,
        reading: Reading,
        instructions: InstructionSet,
        resumed: Option<PackedReader>,
    ) -> Chunker<'a> {
        Chunker {
            source,
            chunk_bytes,
            reading,
            instructions,
            parser: resumed.map(Parser::Packed),
            looked_at: (0, false),
            hasty: None,
            looks_like_table: false,
            was_cut_at_cr: false,
        }
    }

    /// The next chunk, whose bytes are then in the window. It may be empty, since this never waits
    /// longer than a pause.
    pub fn next(
        &mut self,
        window: &mut Window,
        templates: &mut Templates,
    ) -> Result<Chunk, FileError> {
        self.source.start(window);
        loop {
            let wanted = match self.parser {
                Some(Parser::Packed(_)) => self.chunk_bytes.div_ceil(PACKING),
                _ => self.chunk_bytes,
            };
            let mut ending = self
                .source
                .widen(window, wanted.max(window.bytes().len()))
                .map_err(FileError::Read)?;
            if self.was_cut_at_cr && !window.bytes().is_empty() {
                window.skip(line::rest_of_end(window.bytes()));
                self.was_cut_at_cr = false;
            }
            let text = window.bytes();
            if self.parser.is_none() {
                self.choose_format(text, ending)?;
            }
            let is_packed = matches!(self.parser, Some(Parser::Packed(_)));
            let whole = if is_packed { 0 } else { self.whole_lines(text, ending) };
            let parser = self.parser.clone();
            let (mut length, longest) = match &mut self.parser {
                _ if ending == Ending::End => (text.len(), 0),
                None => (0, usize::MAX),
                Some(Parser::Text(reader)) => {
                    reader.skip(&text[..whole], ending, templates);
                    (whole, line::LONGEST)
                }
                Some(Parser::Table(records)) => (records.skip(text, whole), LONGEST_RECORD),
                Some(Parser::Packed(reader)) => (reader.skip(text), packed::BLOCK_BYTES),
            };
            // What is too long whatever line end follows is left in, for the reader to refuse.
            if (text.len() - length).saturating_sub(3) > longest {
                (length, ending) = (text.len(), Ending::End);
            }
            if length > 0 || ending != Ending::More {
                self.was_cut_at_cr |=
                    length == whole && whole == text.len() && text.ends_with(b"\r");
                self.source.cut(window, length);
                self.review_format(window.bytes(), ending)?;
                return Ok(Chunk::new(parser, ending, self.looks_like_table, self.instructions));
            }
        }
    }

    /// The format that the start of the text shows.
    fn head(&self, text: &[u8], ending: Ending) -> Result<Head, FileError> {
        let Reading { strict, format, columns: ref wanted, is_in_folder, .. } = self.reading;
        let (text, ending) = match self.reading.head_bytes {
            Some(bytes) if bytes <= text.len() => (&text[..bytes], Ending::End),
            Some(_) if ending != Ending::End => return Ok(Head::Undecided),
            _ => (text, ending),
        };
        let lines = &text[..self.whole_lines(text, ending).min(LONGEST_HEAD)];
        let format = strict.then_some(InputFormat::Text).or(format);
        let start = Start { text, lines, ending, wanted, format };
        let head = match start.format {
            // The reader of text refuses it, and says what it is.
            _ if known_format(text).is_some() => return Ok(Head::Text(Vec::new())),
            _ if packed::is_packed(text) => Head::Text(Vec::new()),
            Some(InputFormat::Text) => Head::Text(Vec::new()),
            _ => start.head(),
        };
        // A file in a folder need not be a table, if it has no board.
        let has_board = packed::is_packed(text) || text.contains_str("###");
        let is_excused = text.trim_ascii().is_empty() || (is_in_folder && !has_board);
        match head {
            Head::Refused(error) => Err(FileError::Ambiguous(error)),
            Head::Lacks(wanted, columns) => Err(FileError::NoColumn { wanted, columns }),
            Head::Text(columns) if start.needs_table() && !is_excused => {
                Err(FileError::NoColumn { wanted: wanted.board_name().to_owned(), columns })
            }
            head => Ok(head),
        }
    }

    /// How many bytes are whole lines. During a pause somebody may be waiting, so a CR ends a line
    /// then, unless a strict reading cares which line end it will be.
    fn whole_lines(&self, text: &[u8], ending: Ending) -> usize {
        let is_at_cr = ending == Ending::Pause && !self.reading.strict && text.ends_with(b"\r");
        if is_at_cr || ending == Ending::End { text.len() } else { line::whole_lines(text) }
    }

    /// Whether a look at so many bytes is worth its time, which is linear if they double between looks.
    fn is_worth_a_look(&mut self, bytes: usize, ending: Ending) -> bool {
        let look = (bytes, ending == Ending::Pause);
        let is_worth_it = match ending {
            Ending::More => bytes >= 2 * self.looked_at.0,
            Ending::Pause => look != self.looked_at,
            Ending::End => true,
        };
        if is_worth_it {
            self.looked_at = look;
        }
        is_worth_it
    }

    fn choose_format(&mut self, text: &[u8], ending: Ending) -> Result<(), FileError> {
        if (text.len() < 4 && ending != Ending::End) || !self.is_worth_a_look(text.len(), ending) {
            return Ok(());
        }
        let head = self.head(text, ending)?;
        self.parser = match &head {
            _ if packed::is_packed(text) => Some(Parser::Packed(PackedReader::default())),
            Head::Table(table) => Some(Parser::Table(Records::new(
                table.clone(),
                self.reading.columns.clone(),
                self.instructions,
            ))),
            Head::Text(columns) => {
                self.looks_like_table = !columns.is_empty();
                Some(Parser::Text(Box::new(Reader::new(self.reading.strict))))
            }
            _ => return Ok(()),
        };
        self.hasty = (ending == Ending::Pause).then(|| (head, Vec::new()));
        Ok(())
    }

    /// Refuses to go on if all of the head gives another format than was chosen during a pause.
    fn review_format(&mut self, chunk: &[u8], ending: Ending) -> Result<(), FileError> {
        let Some((chosen, mut text)) = self.hasty.take() else { return Ok(()) };
        text.extend_from_slice(chunk);
        let ending = if ending == Ending::End { ending } else { Ending::More };
        let head = if self.is_worth_a_look(text.len(), ending) {
            self.head(&text, ending)?
        } else {
            Head::Undecided
        };
        match (&chosen, head) {
            (_, Head::Undecided) => self.hasty = Some((chosen, text)),
            (Head::Text(_), Head::Text(_)) => {}
            (_, head) if head == chosen => {}
            _ => return Err(FileError::settled_too_early()),
        }
        Ok(())
    }
}
