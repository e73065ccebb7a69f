//! In any spelling, an accident moves no answer in silence, and a remark changes nothing.

#![no_main]

use marble_escape_fuzz::{Choices, texts};

libfuzzer_sys::fuzz_target!(|choices: Choices| {
    choices.check_one_of(&[
        texts::an_accident_moves_no_answer_in_silence,
        texts::a_wrong_cell_stays_put,
        texts::only_the_rules_decide_what_is_valid,
        texts::remarks_change_nothing,
    ]);
});
