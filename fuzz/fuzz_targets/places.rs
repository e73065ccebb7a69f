//! In any spelling, damage to a board changes no other place, and a remark changes nothing.

#![no_main]

use marble_escape_fuzz::{check_law, texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_law(bytes, texts::damage_stays_put);
    check_law(bytes, texts::remarks_change_nothing);
});
