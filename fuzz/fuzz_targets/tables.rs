//! Whatever a record holds, it gets one answer and keeps its text, and so do the others.

#![no_main]

use marble_escape_fuzz::{Choices, tables};

libfuzzer_sys::fuzz_target!(|choices: Choices| {
    // The last law takes longest, so the first stands twice.
    choices.check_one_of(&[
        tables::a_record_gets_one_answer,
        tables::a_kept_field_keeps_its_text,
        tables::a_record_gets_one_answer,
        tables::an_accident_moves_no_answer_in_silence,
    ]);
});
