//! Solves a file on all cores, and counts the boards for each answer:
//! `cargo run --release --example solve_file -- boards/sample.txt`

use std::collections::BTreeMap;
use std::error::Error;

use marble_escape::{FileError, Limit, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: solve_file FILE")?;
    let mut counts = BTreeMap::new();
    Solver::new().with_limit(Limit::None).solve_file(path, |answer| {
        match answer {
            Ok(answer) => *counts.entry(answer.fewest_tilts).or_insert(0u64) += 1,
            Err(damage) => eprintln!("{damage}"),
        }
        Ok::<(), FileError>(())
    })?;
    for (answer, boards) in counts {
        match answer {
            Some(tilts) => println!("{tilts} tilts: {boards}"),
            None => println!("no solution: {boards}"),
        }
    }
    Ok(())
}
