mod twins;

use crate::{FileError, Input, InputFormat, Warning};

const FIRST: &str = "#####/#ROB#/#####";
const SECOND: &str = "####/#RB#/#O.#/####";

/// `A`, `B` or the line of the damage, for each answer; or the error. `<A>` and `<B>` in the text stand
/// for the two boards.
fn answers(text: &str, column: Option<&str>) -> String {
    answers_as(text, column, None)
}

fn answers_as(text: &str, column: Option<&str>, format: Option<InputFormat>) -> String {
    let text = text.replace("<A>", FIRST).replace("<B>", SECOND);
    let input = Input::reader(text.as_bytes());
    let input = column
        .into_iter()
        .fold(format.into_iter().fold(input, Input::with_format), Input::with_column);
    let answers = input.boards().map(|board| match board {
        Ok(Ok(board)) => if board.to_string() == FIRST { "A" } else { "B" }.to_owned(),
        Ok(Err(error)) => error.line().to_string(),
        Err(FileError::NotText(error) | FileError::Ambiguous(error)) => {
            format!("refused at {}", error.line())
        }
        Err(error) => error.to_string(),
    });
    answers.collect::<Vec<_>>().join(" ")
}

#[test]
fn tables_are_read_as_people_save_them() {
    for text in [
        "id,board\n1,<A>\n2,<B>",
        "```csv\nid,board\n1,<A>\n2,<B>\n```\n",
        ",board\r\n0,\"<A>\"\r\n1,\"<B>\"\r\n",
        "\u{FEFF}\"Board\";note\r<A>;\"a;\"\"b\"\r<B>;5\" disk\r",
        "Board, week 3\n\nid\t BOARD \n\t\n1\t<A>\n\n2\t<B>\t\n\t\n",
        "Week 3,,\n,,\nid,puzzle,note\n1,<A>,x\n2,<B>,\n",
        "board,after\n<A>,<B>,\n<B>,<A>,\n",
        "start,board\n0,<B>,<A>\n1,<A>,<B>\n",
        "board,grid\n1,<A>\n2,<B>\n",
        "board\n<A>\n<B>\n\n\n",
        "\"board\"\t\"level\"\n\"1\"\t\"<A>\"\t3\n\"2\"\t\"<B>\"\t4\n",
        "sep=,\nid,board\n1,\"3 5\n#####\n#ROB#\n#####\n\"\nid,board\n2,\"['####', '#RB#', '#O.#', '####']\"\n",
        "{\"board\": \"<A>\", \"loss\": NaN}\n{\"Board\": \"<A>\", \"board\": \"<B>\", \"x\": -Infinity}\n",
        "{\"board\": \"<B>\", \"board\": \"<A>\"}\n{\"board\": \"<B>\", \"reply\": \"\\ud83d\"}\n",
        "[\n  \"<A>\",\n  [\"####\", \"#RB#\", \"#O.#\", \"####\"],\n]\n",
        "{\"a\": {\"board\": 1}, \"Board\": \"#####\\/#ROB#\\/#####\"}\n\n{\"board\": [\"####\", [\"#\", \"R\", \"B\", \"#\"], \"#O.#\", \"####\"]}",
        "{\"first\": \"<A>\", \"second\": \"<B>\"}",
        "Here it is:\n```json\n{\n  \"data\": [{\"start\": \"<B>\", \"board\": \"<A>\"}, {\"board\": \"<B>\"}]\n}\n```\nGood luck.\n",
    ] {
        assert_eq!(answers(text, None), "A B", "{text}");
    }
}

#[test]
fn a_missing_board_gets_an_answer_whatever_its_column_is_called() {
    for text in [
        "id,puzzle\n1,<A>\n2,\n3,<B>\n",
        "id;grid;\n1;<A>;\n2;NA;\n3;<B>;\n",
        "\n1\t<A>\n2\t\\N\n3\t<B>\n",
        "\"3 5\n#####\n#ROB#\n#####\",1\n,2\n<B>,3\n",
        "board\n<A>\n\n<B>\n",
        "grid\n\"#####\n#ROB#\n#####\"\n\"\"\n\"####\n#RB#\n#O.#\n####\"\n",
        "grid\r\n\"3 5\n#####\n#ROB#\n#####\n\"\r\n\r\n<B>\r\n",
        "\"board\"\n\"<A>\"\n\n\"<B>\"\n",
        "{\"doc\": {\"grid\": \"<A>\"}}\n{\"doc\": null}\n{\"doc\": {\"grid\": \"<B>\"}}\n",
        "\"3 5\\n#####\\n#ROB#\\n#####\"\nnull\n\"<B>\"\n",
        "[1, \"<A>\"]\n[2, null]\n[3, \"<B>\"]\n",
        "[\"#####\", \"#ROB#\", \"#####\"]\nnull\n[\"####\", \"#RB#\", \"#O.#\", \"####\"]\n",
        "{\n  \"grid\": \"<A>\"\n}\nnull\n{\n  \"grid\": \"<B>\"\n}\n",
        "{\"board\": \"<A>\"}{\"board\": null} {\"board\": \"<B>\"}",
        "[\"<A>\", None, \"<B>\"]",
        "[[1, \"<A>\"], [2, null], [3, \"<B>\"]]",
        "{\"id\": {\"0\": 1}, \"grid\": {\"0\": \"<A>\", \"1\": null, \"2\": \"<B>\"}}",
        "{\"0\": {\"grid\": \"<A>\"}, \"1\": {\"grid\": NaN}, \"2\": {\"grid\": \"<B>\"}}",
        "{\"columns\": [\"id\", \"board\"], \"data\": [[1, \"<A>\"], [2, null], [3, \"<B>\"]]}",
        "{\"start\": [\"<B>\", \"<B>\"], \"board\": [\"<A>\", null, \"<B>\"]}",
    ] {
        let answers = answers(text, None);
        let words: Vec<_> = answers.split(' ').collect();
        assert!(
            matches!(words[..], ["A", line, "B"] if line.parse::<u8>().is_ok()),
            "{answers} for {text}"
        );
    }
}

#[test]
fn each_record_gets_one_answer() {
    for (text, expected) in [
        ("id,board\n1,\n2,<A>\n3,\"x\ny\"\n4,<A> <A>\n5,<B>\n", "2 A 4 6 B"),
        ("1,\n2,<A>\n", "1 A"),
        ("\"\"\n\"#####\n#ROB#\n#####\"\n", "1 A"),
        ("board\n['#####' '#ROB#' '#####']\n\"\"\n", "A 3"),
        ("board,id\n[[,1\n<A>,2\n", "2 A"),
        ("{\n\"board\": \"<A>\"\n}\nnull", "A 4"),
        ("id,grid\n1,x[\n2,<A>\n", "2 A"),
        ("index,board,error\n1,,\"no hole\"\n", "2"),
        ("index,board,error\n", ""),
        ("id,board,note\n1,<A>,x2,<A>,y\n3,<B>,z\n4,<B>,\0\n", "2 B 4"),
        ("=== Results ===\n{\"board\": \"<A>\"}\n{\"board\": null}\n", "A 3"),
        ("{\"board\": \"<A>\",\n{\"board\": \"<B>\"}\n{\"board\": null}\n", "1 B 3"),
        ("\"board\": \"<A>\"}\n{\"board\": \"<B>\"}\n{\"board\": null}\n", "1 B 3"),
        ("board\n#####\\n#ROB#\\n#####\n#####\\n#ROB#\\n#####\n", "A A"),
        ("kind,board,parent\nboard,NA,\nboard,<A>,<B>\nboard,<A>,<B>\n", "2 A A"),
        ("board\n<A>\nNA\nboard\n<B>\n", "A 3 B"),
        ("id,board\n1,\n\"id\",\"board\"\n3,<A>\n", "2 A"),
        ("board,id\n<A> (easy),1\n,2\n", "A 3"),
        ("\"parent\",\"board\"\n\"1\",\"<A>\",\"<B>\"\n\"2\",\"<A>\",NA\n", "B 3"),
        ("board\nNA\n<A>\n\"\"\nNULL\n<B>\n", "2 A 4 5 B"),
        ("id,note,board\n1,\"a\nb,c\",<A>\n", "A"),
        ("null\n\"board\": 1}\n{\"board\": \"<A>\"}\n", "1 2 A"),
        (
            "{\"board\": \"##\n{\"board\": null}\n{\"board\": \"<A>\"}\n[]\n{}\n{\"board\": \"<B>\"} x\n",
            "1 2 A 4 5 6",
        ),
        ("{\"id\": 1, \"doc\": {\"grid\": \"<A>\"}}", "A"),
        ("{\"data\": [\n{\"grid\": null},\n{\"grid\": \"<A>\"}]}", "2 A"),
        ("{\"data\": [[0, null], [1, \"<A>\"], [2, null]]}", "1 A 1"),
        ("{\"data\": [[1, \"<A>\"]]}", "A"),
        ("{\"data\": [[\"<A>\", null, \"<B>\"]]}", "A 1 B"),
        ("{\"pages\": [{\"items\": [null, \"<A>\"]}]}", "1 A"),
        ("{\"2024\": [null, \"<A>\"]}", "1 A"),
        ("{\"board\": {\"0\": null,\n\"1\": \"<A>\"}}", "1 A"),
    ] {
        assert_eq!(answers(text, None), expected, "{text}");
    }
}

#[test]
fn what_only_resembles_a_table_is_text() {
    for text in [
        "Board,1,,,\n3,5,,,\n#,#,#,#,#\n#,R,O,B,#\n#,#,#,#,#\n",
        "board,answer\n3 5\n#####\n#ROB#\n#####\n",
        "id,board\n<A>\n",
        "{\"board\": 7}\n<A>\n",
        "<A> /* was <B> */ <!-- or <B> -->\n",
        "board\n<A>\nanswer: 1\n",
        "Board, week 3\n<A>  <- red, blue\n",
        "global n, board\nprint(1, \"<A>\")\n",
        "check(1, \"<A>\", 2)\ncheck(2, None, 3)\n",
        "cases = [\n  {\"board\": \"<A>\"},\n  {\"board\": null}\n]\n",
        "cases = [\n  1, \"<A>\",\n  2, None,\n]\n",
        "[1] \"<A>\"\n",
        "[INFO] <A>\n",
        "[('<A>', None)]",
        "['<A>', -1, None]",
        "['#####', '#ROB#', '#####', '']",
        "[{'note': '#1', 'board': '<A>'}, {'note': None}]",
        "Examples:\n\n\"#####\n#ROB#\n#####\"\n",
        "[{'board': '<A>', 'moves': None}]",
        "Solve this\n\"#####\n#ROB#\n#####\"\nThank you\n",
        "[TestCase(\"<A>\", null)]",
        "[\n  \"<A>\", // easy\n]\n",
        "{\"#####\", \"#ROB#\", \"#####\"}\n",
    ] {
        assert_eq!(answers(text, None), "A", "{text}");
    }
}

#[test]
fn where_two_readings_differ_the_input_is_refused() {
    let stray_quotes = "board\tnote\n<A>\tfine\n<A>\t\"as given\n<B>\t5\"\n";
    for (text, format, expected) in [
        (stray_quotes, None, "A refused at 4"),
        (stray_quotes, Some(InputFormat::Tsv), "A A"),
        (stray_quotes, Some(InputFormat::TsvUnquoted), "A A B"),
        ("id,board,note\n1,<A>,\"big\n2,<B>,12\"\n", None, "refused at 3"),
        ("id,board\n1,<A>\n2,\"<A>\n3,\"<B>\"\n", None, "A refused at 4"),
        ("id,board\n1,<A>\n2,\"<A>\n3,<B>\n", None, "A refused at 3"),
        ("id,note,board\n1,\"x,<A>\n2,y,\n", None, "refused at 2"),
        ("id,board\n1,<A>\nboard,id\n<B>,2\n", None, "A refused at 3"),
        ("['<A>', None, '<B>']", None, "refused at 1"),
        ("[nan,\n '<A>']", None, "refused at 1"),
        ("[{'grid': '<A>'}, {'grid': ''}]", None, "refused at 1"),
        ("{'id': 1, 'board': None}\n{'id': 2, 'board': '<A>'}\n", None, "refused at 1"),
        ("start,goal\n<A>,<B>\n", None, "refused at 1"),
        ("Board,BOARD\n<A>,<B>\n", None, "refused at 1"),
        ("{\"Board\": \"<A>\", \"BOARD\": \"<B>\"}\n{}\n", None, "refused at 1"),
        ("{\"train\": [\"<A>\", \"<B>\"], \"test\": [\"<A>\"]}", None, "refused at 1"),
        ("[\"<A>\", null]\n[\"<B>\", null]\n", None, "A 1 refused at 2"),
        (
            "[{\"board\": \"<A>\"},\n{\"board\": null},\n{\"board\": \"<B>\"",
            None,
            "A 2 refused at 3",
        ),
        ("[{\"board\": \"<A>\"},\n", None, "A refused at 2"),
        ("[\"<A>\", null]\n<B>\n", None, "A 1 refused at 2"),
        ("[][\"<A>\", null]", None, "refused at 1"),
        ("[\n][{\"board\": \"<A>\"}, {\"board\": null}]", None, "refused at 2"),
        ("[\"<A>\" \"<B>\", null]\n", None, "refused at 1"),
        ("Title\n{\n\"board\": \"#\n\"\n}\n{\n\"board\": \"<A>\"\n}\n", None, "refused at 2"),
        ("[[1]], [2, \"<A>\"], [3, \"<B>\"]]", None, "1 refused at 1"),
        ("[\"<A>\", \"#\\'\", \"<B>\"]", None, "A refused at 1"),
        ("[\"<A>\", //\"<B>\", \"<B>\"]", None, "A refused at 1"),
        (
            "id,grid\n1,\"#####\n#ROB#\n#####\n2,\"#####\n#ROB#\n#####\"\n3,<A>\n",
            None,
            "refused at 5",
        ),
    ] {
        assert_eq!(answers_as(text, None, format), expected, "{text}");
    }
}

#[test]
fn a_gap_in_a_printed_list_is_found_behind_the_first_chunk() {
    let text = format!("[{}{{'board': None}}]", "{'board': '<A>'},\n".repeat(20_000));
    assert_eq!(answers(&text, None), "refused at 1");
}

#[test]
fn a_format_that_is_given_is_not_second_guessed() {
    for (text, format, expected) in [
        ("id,board\n1,<A>\n2,\n3,<B>\n", InputFormat::Text, "A B"),
        ("id;board\n1;?\n", InputFormat::Csv, "2"),
        ("board\n<A>\n\n\n<B>\n\n", InputFormat::Csv, "A 3 4 B"),
        ("grid\n<A>\n\n<B>\n", InputFormat::Csv, "A 3 B"),
        ("title\n\"<A>\"\n{\"board\": \"<B>\"}\n", InputFormat::Jsonl, "1 A B"),
        ("board\n#####\\n#ROB#\\t\\n#####\n", InputFormat::TsvUnquoted, "A"),
        ("[1, 2]", InputFormat::Json, "1 1"),
        ("[\"#####\", \"#ROB#\", \"#####\"]", InputFormat::Json, "A"),
        ("<A>\n", InputFormat::Tsv, "this is no table with a column 'board'"),
    ] {
        assert_eq!(answers_as(text, None, Some(format)), expected, "{text}");
    }
}

#[test]
fn a_dot_reaches_into_json_unless_a_key_has_that_name() {
    let text =
        "{\"a\": {\"b\": [0, \"<A>\"]}}\n{\"a\": {\"b\": 1}, \"a.b.1\": \"<B>\"}\n{\"a\": 1}\n";
    assert_eq!(answers(text, Some("a.b.1")), "A B 3");
}

#[test]
fn only_a_table_is_said_to_look_like_one() {
    let is_hinted = |text: &str| {
        let (text, mut warnings) = (text.replace("<A>", FIRST), Vec::new());
        Input::reader(text.as_bytes())
            .on_warning(|warning| warnings.push(warning))
            .boards()
            .count();
        warnings.contains(&Warning::LooksLikeTable)
    };
    assert!(is_hinted("id,prompt\n1,Solve <A>\n") && is_hinted("{\"prompt\": \"Solve <A>\"}\n"));
    assert!(!is_hinted("import java.io;\nimport java.util;\nString s = \"<A>\";\n"));
    assert!(!is_hinted("using System;\nint a, b;\nint c, d;\n// <A>\n"));
}

#[test]
fn a_named_column_must_exist() {
    for text in
        ["id,Puzzle,board\n1,<B>,<A>\n", "{\"id\": 1, \"Puzzle\": \"<B>\", \"board\": \"<A>\"}"]
    {
        assert_eq!(answers(text, Some("puzzle")), "B");
        assert_eq!(
            answers(text, Some("grid")),
            "there is no column 'grid': the columns are 'id', 'Puzzle', 'board'"
        );
    }
    assert_eq!(answers("1,,\n2,<A>,<B>\n", Some("2")), "1 B");
    assert_eq!(
        answers("{\"start\": {\"0\": \"<A>\"}, \"goal\": {\"0\": \"<B>\"}}", Some("goal")),
        "B"
    );
    assert_eq!(answers("<A>", Some("grid")), "this is no table with a column 'grid'");
    assert_eq!(answers("PK\x03\x04", Some("grid")), "refused at 1");
}

#[test]
fn a_record_may_be_longer_than_a_line_but_not_endless() {
    let with_note =
        |bytes: usize| format!("board,note\n<A>,\n<A>,\"{}\"\n<B>,\n", "x\n".repeat(bytes / 2));
    assert_eq!(answers(&with_note(1_000_000), None), "A A B");
    assert_eq!(answers(&with_note(1_100_000), None), "A refused at 3");
    assert_eq!(
        answers(&format!("{{\"a\": \"{}\", \"board\": \"<A>\"}}", "x".repeat(900_000)), None),
        "A"
    );
}
