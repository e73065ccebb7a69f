//! Whatever a record holds, it takes one place, and the others keep their own.

#![no_main]

use libfuzzer_sys::fuzz_target;
use marble_escape::Input;
use marble_escape_fuzz::{check_chunks, check_law, tables};

const BOARD: &str = "#####/#ROB#/#####";

fuzz_target!(|field: &[u8]| {
    check_law(field, tables::a_record_is_one_place);
    check_law(field, tables::broken_syntax_shifts_nothing);
    for head in ["board,id\n", "id\tboard\n", "board\n", "{\"board\": ", "["] {
        check_chunks(&[head.as_bytes(), field].concat());
    }

    let text = String::from_utf8_lossy(field);
    let (quoted, string) = (text.replace('"', "\"\""), serde_json::Value::from(&*text));
    // A NUL in the first line makes it a binary file.
    let one_line = text.replace(['\r', '\n', '\0'], "");
    for (head, record, sound, between, tail) in [
        ("id,board\n", format!("1,\"{quoted}\""), format!("2,{BOARD}"), "\n", ""),
        ("", format!("{{\"board\": {one_line}"), format!("{{\"board\": \"{BOARD}\"}}"), "\n", ""),
        ("[", string.to_string(), format!("\"{BOARD}\""), ",", "]"),
    ] {
        for place in 0..3 {
            let mut records = [&*sound; 3];
            records[place] = &record;
            let text = format!("{head}{}{tail}", records.join(between));
            let mut boards: Vec<_> =
                Input::reader(text.as_bytes()).boards().map(Result::unwrap).collect();
            assert_eq!(boards.len(), 3, "{text}");
            boards[place] = BOARD.parse();
            assert!(boards.iter().all(|board| *board == BOARD.parse()), "{text}");
        }
    }
});
