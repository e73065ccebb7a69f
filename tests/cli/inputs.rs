//! Archives, tables and folders.

use crate::*;

#[test]
fn archives_are_recognised_by_their_content() {
    let zstd = zstd::encode_all(WIN_IN_TWO.as_bytes(), 0).unwrap();
    let skippable = [0x50, 0x2A, 0x4D, 0x18, 0, 0, 0, 0];
    assert_eq!(run("", [&skippable, &zstd[..], &zstd].concat()).ok(), "2\n2\n");
    run("", &zstd[..zstd.len() - 1]).fails(2, "zstd data is cut short");
    let commands = "iconv -t UTF-16 | gzip > one; cat one | me; me one one; me stats --format json one | grep -c \"bytes.:$(wc -c < one),\"";
    assert_eq!(script(commands, WIN_IN_TWO).ok(), "2\n2\n2\n1\n");
    // Its first two bytes are a header of zlib.
    assert_eq!(run("", format!("80\n{}", NO_WIN.repeat(80))).ok(), "-1\n".repeat(80));
}

#[test]
fn released_result_files_read_back() {
    let answers = std::fs::read_to_string("tests/released/files/answers.txt").unwrap();
    for table in ["csv", "jsonl"].map(|ending| format!("tests/released/files/answers.{ending}")) {
        assert_eq!(run(&format!("--moves {table}"), "").ok(), answers);
        run(&format!("verify {table}"), "").fails(0, "14 right");
        run(&format!("--strict {table}"), "").fails(1, "error");
    }
}

#[test]
fn every_command_takes_a_column_and_a_table_without_one_suggests_it() {
    let table = format!("id,puzzle\n1,{WIN_IN_17}");
    for command in ["solve", "stats", "filter", "show", "bench --engine bitboard -"] {
        assert_eq!(run(&format!("{command} --column puzzle"), &table).fails(0, "").stderr, "");
        run(&format!("{command} --column grid"), &table).fails(2, "'id', 'puzzle'");
    }
    run("", "id,puzzle\n1,unknown\n").fails(2, "--column");
}

#[test]
fn a_refusal_names_the_way_out() {
    let stray_quotes = format!("board\tnote\n{0}\t\"a\n{0}\tb\"\n", NO_WIN.trim_end());
    run("", &stray_quotes).fails(2, "--input-format tsv");
    assert_eq!(run("--input-format tsv-unquoted", &stray_quotes).ok(), "-1\n-1\n");
    for (start, way_out) in [
        (&b"PAR1\x15\x04"[..], "duckdb"),
        (b"BZh91AY&SY", "bzip2 -dc"),
        (b"\xfd7zXZ\0", "xz -dc"),
        (b"PK\x03\x04", "as CSV"),
    ] {
        run("", start).fails(2, way_out);
    }
}

#[test]
fn a_folder_is_its_files_in_natural_order() {
    let commands = "mkdir -p t/9 t/.git; cat > t/10.in; echo '#####/#ORB#/#####' | tee t/{2.in,9/a,2.out,.git/x} > /dev/null
        echo Notes > t/README; printf '\\211PNG\\n\\0' > t/picture; touch t/empty
        me --with-file t -o t/results; me --strict --with-file t > t/results; cat t/results";
    let outcome = script(commands, WIN_IN_TWO)
        .fails(0, "t/README: it holds no board")
        .fails(0, "t/picture: it is not text");
    assert_eq!(outcome.stdout, "t/2.in:-1\nt/9/a:-1\nt/10.in:2\n");
    script("touch empty; me - empty", NO_WIN).fails(0, "empty: it holds no board");
}

#[test]
fn a_path_never_starts_a_formula() {
    let output = script(
        "cat > @x; me --with-file --format csv @x; me --with-file --format jsonl @x",
        NO_WIN,
    )
    .ok();
    assert!(
        output.contains(",error,file\n")
            && output.contains(",\"./@x\"\n")
            && output.ends_with(",\"file\":\"@x\"}\n"),
        "{output}"
    );
}

#[test]
fn the_library_reads_a_folder_and_names_the_file_of_a_damaged_board() {
    let folder = tempfile::tempdir().unwrap();
    assert!(matches!(
        marble_escape::Input::path(&folder).boards().next(),
        Some(Err(marble_escape::FileError::NoBoard))
    ));
    for (name, text) in [("10", NO_HOLE), ("2", WIN_IN_TWO), ("3", "a note"), ("4", "\0")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut places = Vec::new();
    let outcome = marble_escape::Solver::new().solve_file(&folder, |answer| {
        places.push(answer.map(|answer| answer.board));
        Ok::<(), marble_escape::FileError>(())
    });
    outcome.unwrap();
    assert_eq!(places[1].as_ref().unwrap_err().path(), Some(&*folder.path().join("10")));
    assert_eq!(
        marble_escape::Input::path(&folder).boards().map(Result::unwrap).collect::<Vec<_>>(),
        places
    );
}
