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
fn archives_that_their_own_tools_accept_are_read() {
    let padded =
        "gzip > one; { cat one; head -c 70000 /dev/zero; cat one; head -c 9 /dev/zero; } | me";
    assert_eq!(script(padded, WIN_IN_TWO).ok(), "2\n2\n");
    script("{ gzip; echo more; } | me", WIN_IN_TWO).fails(2, "gzip data");

    let mut long = zstd::Encoder::new(Vec::new(), 1).unwrap();
    long.window_log(28).and_then(|()| long.write_all(NO_WIN.as_bytes())).unwrap();
    assert_eq!(run("", long.finish().unwrap()).ok(), "-1\n");
}

#[test]
fn a_cut_archive_answers_every_board_before_the_cut_by_every_way() {
    let commands = "me generate -n 9000 --size any --seed 1 --one-line | gzip -1 > whole
        for bytes in 40 5000 77777 150000; do
            head -c $bytes whole > cut; gzip -d < cut | sed '$d' | me > surely
            me -j 1 cut > one; me -j 3 cut > three; dd bs=999 < cut | me > piped
            cmp one three && cmp one piped && head -n $(wc -l < surely) one | cmp - surely && echo same
        done";
    assert_eq!(script(commands, "").fails(0, "cut short").stdout, "same\n".repeat(4));
}

#[test]
fn claims_that_are_cut_short_end_the_run() {
    let commands =
        "cat > boards; printf -- '-1\\n7\\n' | gzip | head -c -4 > claims; me verify boards claims";
    let outcome = script(commands, NO_WIN.repeat(9)).fails(2, "cut short");
    assert_eq!(outcome.stdout, "board 2: wrong: the answer is -1\n");
}

#[test]
fn a_folder_is_read_once_and_without_leftovers() {
    let commands = "mkdir -p t/a/b; tee t/a/b/1.in > t/old.csv.partial; ln -s absent t/2.out
        ln -s a t/again; ln -s ../.. t/a/b/up; me --with-file t";
    assert_eq!(script(commands, NO_WIN).ok(), "t/a/b/1.in:-1\n");
    script("mkdir t; cat > t/1.in; ln -s absent t/2.in; me t", NO_WIN).fails(2, "2.in");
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
