//! A packed file, however it is changed, is read just as its documented layout says.

#![no_main]

use marble_escape_fuzz::{Choices, packed};

libfuzzer_sys::fuzz_target!(|choices: Choices| {
    choices.check_one_of(&[packed::a_changed_file_is_read_by_its_layout]);
});
