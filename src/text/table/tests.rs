use crate::{FileError, Input};

const FIRST: &str = "#####/#ROB#/#####";
const SECOND: &str = "####/#RB#/#O.#/####";

/// `A`, `B` or the line of the damage, for each place; or the error. `<A>` and `<B>` in the text stand
/// for the two boards.
fn places(text: &str, column: Option<&str>) -> String {
    let text = text.replace("<A>", FIRST).replace("<B>", SECOND);
    let input = Input::reader(text.as_bytes());
    let input = if let Some(column) = column { input.with_column(column) } else { input };
    let places = input.boards().map(|board| match board {
        Ok(Ok(board)) => if board.to_string() == FIRST { "A" } else { "B" }.to_owned(),
        Ok(Err(error)) => error.line().to_string(),
        Err(FileError::NotText(error)) => format!("refused at {}", error.line()),
        Err(error) => error.to_string(),
    });
    places.collect::<Vec<_>>().join(" ")
}

#[test]
fn tables_are_read_as_people_save_them() {
    for text in [
        "id,board\n1,<A>\n2,<B>",
        "```csv\nid,board\n1,<A>\n2,<B>\n```\n",
        ",board\r\n0,\"<A>\"\r\n1,\"<B>\"\r\n",
        "\u{FEFF}\"Board\";note\r<A>;\"a;\"\"b\"\r<B>;5\" disk\r",
        "Board, week 3\n\nid\t BOARD \n\t\n1\t<A>\n\n2\t<B>\textra\n\t\n",
        "sep=,\nid,board\n1,\"3 5\n#####\n#ROB#\n#####\n\"\nid,board\n2,\"['####', '#RB#', '#O.#', '####']\"\n",
        "{\"a\": {\"board\": 1}, \"Board\": \"#####\\/#ROB#\\/#####\"}\n\n{\"board\": [\"####\", [\"#\", \"R\", \"B\", \"#\"], \"#O.#\", \"####\"]}",
    ] {
        assert_eq!(places(text, None), "A B", "{text}");
    }
}

#[test]
fn each_record_takes_one_place() {
    for (text, expected) in [
        ("id,board\n1,\n2,<A>\n3,\"x\ny\"\n4,<A> <A>\n5,<B>\n", "2 A 4 6 B"),
        ("id,board\n1,\"<A>\"\n2,\"<A>\n3,\"<B>\"\n4,\"<A>\n5,<B>\n", "A 3 B 5 B"),
        ("index,board,error\n1,,\"no hole\"\n", "2"),
        ("index,board,error\n", ""),
        (
            "{\"board\": \"##\n{\"board\": null}\n{\"board\": \"<A>\"}\n[]\n{}\n{\"board\": \"<B>\"} x\n",
            "1 2 A 4 5 6",
        ),
    ] {
        assert_eq!(places(text, None), expected, "{text}");
    }
}

#[test]
fn what_only_resembles_a_table_goes_to_the_plain_reader() {
    for text in [
        "Board,1,,,\n3,5,,,\n#,#,#,#,#\n#,R,O,B,#\n#,#,#,#,#\n",
        "board,answer\n3 5\n#####\n#ROB#\n#####\n",
        "id,board\n<A>\n",
        "rows,columns,grid\n3,5,<A>\n",
        "{\"board\": 7}\n<A>\n",
        "{\"#####\", \"#ROB#\", \"#####\"}\n",
    ] {
        assert_eq!(places(text, None), "A", "{text}");
    }
}

#[test]
fn a_named_column_must_exist() {
    for text in
        ["id,Puzzle,board\n1,<B>,<A>\n", "{\"id\": 1, \"Puzzle\": \"<B>\", \"board\": \"<A>\"}"]
    {
        assert_eq!(places(text, Some("puzzle")), "B");
        assert_eq!(
            places(text, Some("grid")),
            "there is no column 'grid': the columns are 'id', 'Puzzle', 'board'"
        );
    }
    assert_eq!(places("<A>", Some("grid")), "this is no table with a column 'grid'");
}

#[test]
fn a_record_may_be_longer_than_a_line_but_not_endless() {
    let with_note =
        |bytes: usize| format!("board,note\n<A>,\n<A>,\"{}\"\n<B>,\n", "x\n".repeat(bytes / 2));
    assert_eq!(places(&with_note(1_000_000), None), "A A B");
    assert_eq!(places(&with_note(1_100_000), None), "A refused at 3");
    assert_eq!(
        places(&format!("{{\"a\": \"{}\", \"board\": \"<A>\"}}", "x".repeat(900_000)), None),
        "A"
    );
}
