//! Our own engines against each other: one thread, solving only.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::ROUNDS;
use super::report::Row;
use crate::engine::{Contender, Engine, Solver};
use crate::puzzle::Board;

/// A sample repeats the boards until it is this long.
const SHORTEST_SAMPLE: Duration = Duration::from_millis(30);
/// The textbook engines get no more than this, from all over the workload.
const BOARDS_FOR_TEXTBOOKS: usize = 2_000;

/// The engines take turns, so that they meet the same noise.
pub fn race(
    contenders: &mut [Contender],
    boards: &[Board],
    mut after_round: impl FnMut(),
) -> Result<Vec<Row>> {
    let few: Vec<_> =
        boards.iter().copied().step_by(boards.len().div_ceil(BOARDS_FOR_TEXTBOOKS)).collect();
    let share =
        |engine| if matches!(engine, Engine::Bfs | Engine::Backtrack) { &few } else { boards };
    for contender in &mut *contenders {
        let boards = share(contender.engine);
        ensure!(
            contender.solver.fewest_tilts_each(boards) == Solver::new().fewest_tilts_each(boards),
            "{contender} disagrees with the other engines: please report this"
        );
    }
    let mut samples = vec![[0.0; ROUNDS]; contenders.len()];
    for round in 0..ROUNDS {
        for (Contender { engine, solver, .. }, samples) in contenders.iter_mut().zip(&mut samples) {
            let (started, mut solved) = (Instant::now(), 0);
            while started.elapsed() < SHORTEST_SAMPLE {
                solved += black_box(solver.fewest_tilts_each(black_box(share(*engine)))).len();
            }
            samples[round] = started.elapsed().as_nanos() as f64 / solved as f64;
        }
        after_round();
    }
    let rows = contenders.iter().zip(&mut samples).map(|(contender, samples)| {
        Row::new(contender.engine.to_string(), contender.instructions.name(), samples)
    });
    let mut rows: Vec<_> = rows.collect();
    let bfs = contenders.iter().position(|contender| contender.engine == Engine::Bfs);
    let bfs = bfs.map(|place| rows[place].ns_per_board);
    rows.iter_mut().for_each(|row| row.ratio_to_bfs = bfs.map(|bfs| bfs / row.ns_per_board));
    Ok(rows)
}
