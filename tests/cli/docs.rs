//! What the documentation shows is true.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use marble_escape::{Engine, Limit, Solver};

use crate::*;

/// The page with the real output behind each command of its `console` blocks.
fn with_real_output(page: &str) -> String {
    let (root, programs) =
        (env!("CARGO_MANIFEST_DIR"), Path::new(PROGRAM).parent().unwrap().display());
    let parts = page.split("```").map(|part| {
        let Some(session) = part.strip_prefix("console\n") else { return part.to_owned() };
        let commands = session.lines().filter_map(|line| line.strip_prefix("$ "));
        let echoed: String = commands.map(|line| format!("cat <<'END'\n$ {line}\nEND\n{line}\n")).collect();
        let set_up = format!("ln -s '{root}'/{{boards,examples}} .; PATH='{programs}':$PATH; export COLUMNS=80; exec 2>&1");
        format!("console\n{}", script(&format!("{set_up}\n{echoed}"), "").stdout)
    });
    parts.collect::<Vec<_>>().join("```")
}

/// The lines, less the times and speeds.
fn timeless(page: &str) -> Vec<&str> {
    let lines = page.lines().map(|line| match line.ends_with(" a second") {
        true => "",
        false => line.rsplit_once(" layouts in ").map_or(line, |(result, _)| result),
    });
    lines.collect()
}

#[test]
fn the_sessions_run_as_shown() {
    let pages = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(["README.md".into()]);
    for path in pages.filter(|path| path.extension() == Some("md".as_ref())) {
        let shown = fs::read_to_string(&path).unwrap();
        let real = with_real_output(&shown);
        if timeless(&shown) != timeless(&real) {
            assert!(
                std::env::var_os("UPDATE_DOCS").is_some(),
                "{} should be:\n{real}",
                path.display()
            );
            fs::write(path, real).unwrap();
        }
    }
}

#[test]
fn the_animation_is_what_show_draws() {
    assert_eq!(
        run("show boards/sample.txt --board 3 --svg -", "").ok(),
        fs::read_to_string("docs/solution.svg").unwrap()
    );
}

#[test]
fn the_table_of_records_matches_their_boards() {
    let mut bfs = Solver::new().with_limit(Limit::None).with_engine(Engine::Bfs).unwrap();
    let records = fs::read("boards/records.txt").unwrap();
    let solved: HashMap<_, _> = marble_escape::boards(&records)
        .map(Result::unwrap)
        .map(|board| {
            (format!("{}x{}", board.rows(), board.columns()), bfs.fewest_tilts(&board).unwrap())
        })
        .collect();

    let page = fs::read_to_string("docs/records.md").unwrap();
    let rows = page.lines().map(|line| line.split('|').map(|cell| cell.trim_matches([' ', '*'])));
    let mut listed = HashMap::new();
    for row in rows.map(Vec::from_iter).filter(|row| row.len() == 10) {
        let tilts = (4..).zip(&row[2..]).filter_map(|(at, cell)| Some((at, cell.parse().ok()?)));
        listed.extend(tilts.map(|(columns, tilts)| (format!("{}x{columns}", row[1]), tilts)));
    }
    // Every size with no more rows than columns, but 3x3 and 3x4.
    assert_eq!((listed.len(), listed), (34, solved));
}

#[test]
fn the_page_for_registries_has_no_relative_link() {
    let page = fs::read_to_string(env!("CARGO_PKG_README")).unwrap();
    assert!(page.split("](").skip(1).all(|link| link.starts_with("https://")));
    assert!(!page.contains("<img"));
}
