//! Whatever a record holds, it takes one place, and the next keeps its own.

#![no_main]

use libfuzzer_sys::fuzz_target;
use marble_escape::Input;

const BOARD: &str = "#####/#ROB#/#####";

fuzz_target!(|field: &[u8]| {
    let (csv, json) = (format!("board,id\n{BOARD},1\n"), format!("{{\"board\": \"{BOARD}\"}}\n"));
    for head in [&csv, &json] {
        marble_escape_fuzz::check_chunks(&[head.as_bytes(), field].concat());
    }

    let quoted = field.split(|&byte| byte == b'"').collect::<Vec<_>>().join(&b"\"\""[..]);
    let one_line: Vec<u8> = field.iter().copied().filter(|byte| !b"\r\n".contains(byte)).collect();
    for text in [
        [csv.as_bytes(), b"\"", &quoted, b"\",2\n", BOARD.as_bytes()].concat(),
        [csv.as_bytes(), b"x", &one_line, b"\n", BOARD.as_bytes()].concat(),
        [json.as_bytes(), b"{\"board\": ", &one_line, b"\n", json.as_bytes()].concat(),
    ] {
        let boards: Vec<_> = Input::reader(&text[..]).boards().map(Result::unwrap).collect();
        assert!(boards.len() == 3 && boards[2] == BOARD.parse(), "{}", text.escape_ascii());
    }
});
