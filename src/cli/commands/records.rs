//! Answers as CSV and JSON Lines.
//!
//! The solving threads write what they know of each record. Its index, and the line number in an
//! error, depend on the chunks before, and are added in order.

use crate::bulk::{Entry, Piece, Solved};
use crate::text::{Form, write_board};

#[derive(Clone, Copy)]
pub enum RecordFormat {
    Csv,
    JsonLines,
}

/// A chunk's records without their indices. That of a damaged board is empty.
#[derive(Default)]
pub struct Drafts {
    text: Vec<u8>,
    ends: Vec<usize>,
}

/// What stands before each field, and at the end.
struct Syntax {
    index: &'static str,
    board: &'static str,
    tilts: &'static str,
    /// Around the moves.
    moves: [&'static str; 2],
    no_moves: &'static str,
    no_error: &'static str,
    only_error: &'static str,
    end: &'static str,
}

impl RecordFormat {
    pub fn header(self) -> &'static str {
        match self {
            RecordFormat::Csv => "index,board,tilts,moves,error\n",
            RecordFormat::JsonLines => "",
        }
    }

    #[inline(always)]
    fn syntax(self) -> Syntax {
        match self {
            // Boards are quoted, or readers that guess the dialect take # for a comment mark.
            RecordFormat::Csv => Syntax {
                index: "",
                board: ",\"",
                tilts: "\",",
                moves: [",", ""],
                no_moves: ",",
                no_error: ",",
                only_error: ",,,,",
                end: "\n",
            },
            RecordFormat::JsonLines => Syntax {
                index: r#"{"index":"#,
                board: r#","board":""#,
                tilts: r#"","tilts":"#,
                moves: [r#","moves":""#, "\""],
                no_moves: r#","moves":null"#,
                no_error: r#","error":null"#,
                only_error: r#","board":null,"tilts":null,"moves":null,"error":"#,
                end: "}\n",
            },
        }
    }

    fn quote(self, text: &str) -> String {
        match self {
            RecordFormat::Csv => format!("\"{}\"", text.replace('"', "\"\"")),
            RecordFormat::JsonLines => serde_json::Value::from(text).to_string(),
        }
    }

    pub fn draft(self, solved: Solved<'_>, Drafts { text, ends }: &mut Drafts) {
        let syntax = self.syntax();
        for entry in solved.entries() {
            if let Some(Entry { board, fewest_tilts, moves }) = entry {
                text.extend(syntax.board.as_bytes());
                write_board(text, board, Form::OneLine);
                text.pop();
                text.extend(syntax.tilts.as_bytes());
                text.extend(
                    itoa::Buffer::new().format(fewest_tilts.map_or(-1, i32::from)).as_bytes(),
                );
                if moves.is_empty() {
                    text.extend(syntax.no_moves.as_bytes());
                } else {
                    text.extend(syntax.moves[0].as_bytes());
                    text.extend(moves.iter().map(|&tilt| tilt as u8));
                    text.extend(syntax.moves[1].as_bytes());
                }
                text.extend(syntax.no_error.as_bytes());
            }
            ends.push(text.len());
        }
    }
}

/// Numbers the records, across files.
pub struct Records {
    format: RecordFormat,
    count: u64,
    text: Vec<u8>,
}

impl Records {
    pub fn new(format: RecordFormat) -> Records {
        Records { format, count: 0, text: Vec::new() }
    }

    /// The finished records of a chunk of `file`.
    pub fn complete(&mut self, file: &str, piece: Piece<'_, Drafts>) -> &[u8] {
        let (syntax, mut errors) = (self.format.syntax(), piece.damage());
        let Drafts { text: drafts, ends } = piece.digest;
        self.text.clear();
        let mut start = 0;
        for end in ends.drain(..) {
            self.count += 1;
            self.text.extend(syntax.index.as_bytes());
            self.text.extend(itoa::Buffer::new().format(self.count).as_bytes());
            self.text.extend(&drafts[start..end]);
            if let Some(error) = (start == end).then(|| errors.next()).flatten() {
                // It starts with a word of ours, so that a spreadsheet never takes it for a formula.
                let message = format!(
                    "line {}, column {} of {file}: {}",
                    error.line(),
                    error.column(),
                    error.cause()
                );
                self.text.extend(syntax.only_error.as_bytes());
                self.text.extend(self.format.quote(&message).as_bytes());
            }
            self.text.extend(syntax.end.as_bytes());
            start = end;
        }
        drafts.clear();
        &self.text
    }
}
