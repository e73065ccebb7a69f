//! In any spelling, an accident moves no answer in silence, and a remark changes nothing.

#![no_main]

use marble_escape_fuzz::{check_law, texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_law(bytes, texts::an_accident_moves_no_answer_in_silence);
    check_law(bytes, texts::a_wrong_cell_stays_put);
    check_law(bytes, texts::remarks_change_nothing);
});
