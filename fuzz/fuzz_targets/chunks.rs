//! Output and messages are the same for any chunk size and thread count.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| marble_escape_fuzz::check_chunks(text));
