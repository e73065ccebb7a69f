//! Whatever a record holds, it takes one place, and the others keep their own.

#![no_main]

use libfuzzer_sys::fuzz_target;
use marble_escape::Input;
use marble_escape_fuzz::{check_chunks, check_law, tables};

const BOARD: &str = "#####/#ROB#/#####";

fuzz_target!(|field: &[u8]| {
    check_law(field, tables::a_record_gets_one_answer);
    check_law(field, tables::an_accident_moves_no_answer_in_silence);
    for head in ["board,id\n", "id\tboard\n", "board\n", "{\"board\": ", "["] {
        check_chunks(&[head.as_bytes(), field].concat());
    }

    let text = String::from_utf8_lossy(field);
    let (quoted, string) = (text.replace('"', "\"\""), serde_json::Value::from(&*text));
    for (head, record, sound, between, tail) in [
        ("board,id\n", format!("\"{quoted}\",1"), format!("{BOARD},2"), "\n", ""),
        ("[", string.to_string(), format!("\"{BOARD}\""), ",", "]"),
    ] {
        for place in 0..3 {
            let mut records = [&*sound; 3];
            records[place] = &record;
            let text = format!("{head}{}{tail}", records.join(between));
            let boards: Result<Vec<_>, _> = Input::reader(text.as_bytes()).boards().collect();
            // A refusal moves no answer.
            let Ok(mut boards) = boards else { continue };
            assert_eq!(boards.len(), 3, "{text}");
            boards[place] = BOARD.parse();
            assert!(boards.iter().all(|board| *board == BOARD.parse()), "{text}");
        }
    }
});
