//! A whole file, streamed through the worker.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};

use marble_escape::{FileError, Input, Limit, Solver};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::messages;

const DAMAGE_LISTED: usize = 100;
const ANSWER_BYTES_AT_A_TIME: usize = 1 << 20;

#[wasm_bindgen]
extern "C" {
    /// Fills the buffer with the file's next bytes, and returns how many there were.
    #[wasm_bindgen(catch, js_name = readFile)]
    fn read_file(buffer: &mut [u8]) -> Result<usize, JsValue>;

    #[wasm_bindgen(js_name = keepAnswers)]
    fn keep_answers(text: &[u8]);
}

struct DroppedFile;

impl Read for DroppedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        read_file(buffer).map_err(|_| io::Error::other("the file cannot be read"))
    }
}

/// Solves the file that `readFile` gives, hands `keepAnswers` the answers, and sums them up. Each
/// answer is a line that starts with `prefix`.
#[wasm_bindgen(js_name = solveFile)]
pub fn solve_file(has_limit: bool, prefix: &str) -> String {
    let solver = Solver::new().with_limit(if has_limit { Limit::default() } else { Limit::None });
    let (mut histogram, mut listed, mut answers) =
        (BTreeMap::<i32, u64>::new(), Vec::new(), Vec::new());
    let (mut boards, mut damaged) = (0u64, 0u64);
    let mut warnings = Vec::new();
    let input = Input::reader(DroppedFile)
        .on_warning(|warning| warnings.extend(messages::warning(warning)));
    let outcome = solver.fewest_tilts_in(input, |answer| {
        boards += 1;
        answers.extend(prefix.as_bytes());
        match answer {
            Ok(answer) => {
                let tilts = answer.fewest_tilts.map_or(-1, i32::from);
                *histogram.entry(tilts).or_default() += 1;
                writeln!(answers, "{tilts}").map_err(FileError::Read)?;
            }
            Err(error) => {
                damaged += 1;
                listed.extend(
                    (listed.len() < DAMAGE_LISTED)
                        .then(|| json!({"place": boards, "damage": messages::damage(&error)})),
                );
                answers.extend(b"invalid\n");
            }
        }
        if answers.len() >= ANSWER_BYTES_AT_A_TIME {
            keep_answers(answers.drain(..).as_slice());
        }
        Ok::<(), FileError>(())
    });
    keep_answers(&answers);
    let (histogram, refusal) =
        (Vec::from_iter(histogram), outcome.err().map(|error| messages::refusal(&error)));
    let summary = json!({
        "boards": boards,
        "damaged": damaged,
        "histogram": histogram,
        "listed": listed,
        "warnings": warnings,
        "refusal": refusal,
    });
    summary.to_string()
}
