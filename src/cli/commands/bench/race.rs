//! Times rows against each other, so that other work on the machine disturbs them little.
//!
//! Other work only ever adds time, so a row's figure comes from its fastest samples. A *lap* goes
//! through a row's boards once, in short pieces where it can, and the figure is the sum of the
//! fastest time of each piece. All rows of all tables take turns from the start of the run to its
//! end, so a slow second hits no row alone.

use std::array;
use std::time::Duration;

use anyhow::Result;

use super::frequency;
use super::report::{Row, Table};
use crate::cli::terminal::progress::Progress;

/// A run has this many parts, and each row runs in each. The spread says how far their cycles differ.
const PARTS: usize = 5;

/// What a row times.
pub trait Runner {
    /// Makes sure that its answers are right, which warms it up too.
    fn check(&mut self) -> Result<()>;
    fn lap(&mut self) -> Result<Lap>;

    /// The CPU's frequency, straight after a lap.
    fn gigahertz(&self) -> f64 {
        frequency::gigahertz()
    }
}

pub struct Lap {
    pub boards: usize,
    /// The time on the clock of each piece. Every lap of a runner has the same pieces.
    pub pieces: Vec<Duration>,
    pub cpu: Duration,
}

/// A row that is still to be timed.
pub struct Entrant {
    name: String,
    instructions: &'static str,
    runner: Box<dyn Runner>,
    samples: Samples,
}

impl Entrant {
    pub fn new(name: String, instructions: &'static str, runner: impl Runner + 'static) -> Entrant {
        Entrant { name, instructions, runner: Box::new(runner), samples: Samples::default() }
    }
}

/// Checks every entrant, and then shares `time` equally among them. One whose laps are too long
/// for its share still gets a lap in each part.
pub fn run(mut tables: Vec<Table<Entrant>>, time: Duration) -> Result<Vec<Table>> {
    let mut entrants: Vec<_> = tables.iter_mut().flat_map(|table| &mut table.results).collect();
    let count = entrants.len();
    let mut progress = Progress::new(Some(((1 + PARTS) * count * 100) as u64));
    for (done, Entrant { name, runner, .. }) in (0..).zip(&mut entrants) {
        progress.update(done * 100, || format!("checking {name}"));
        runner.check()?;
    }
    let share = (time / (PARTS * count) as u32).max(Duration::from_nanos(1));
    for part in 0..PARTS {
        let mut spent = vec![Duration::ZERO; count];
        while let Some(next) = (0..count).filter(|&i| spent[i] < share).min_by_key(|&i| spent[i]) {
            let Entrant { name, runner, samples, .. } = &mut entrants[next];
            let shares: f64 = spent.iter().map(|time| time.div_duration_f64(share).min(1.0)).sum();
            let done = ((1 + part) * count) as f64 + shares;
            progress.update((done * 100.0) as u64, || format!("timing {name}"));
            let lap = runner.lap()?;
            spent[next] += lap.pieces.iter().sum();
            samples.add(part, &lap, || runner.gigahertz());
        }
    }
    let finished = tables.into_iter().map(|Table { name, boards, hash, results }| {
        let rows = results.into_iter().map(|each| each.samples.row(each.name, each.instructions));
        Table::new(name, boards, hash, rows.collect())
    });
    Ok(finished.collect())
}

#[derive(Default)]
struct Samples {
    /// For each piece, its fastest time in each part of the run.
    fastest: Vec<[Duration; PARTS]>,
    /// For each part, the highest frequency that the CPU had when it set one of those times.
    gigahertz: [f64; PARTS],
    boards_in_lap: usize,
    laps: usize,
    cpu: Duration,
}

impl Samples {
    fn add(&mut self, part: usize, lap: &Lap, gigahertz: impl FnOnce() -> f64) {
        self.fastest.resize(lap.pieces.len(), [Duration::MAX; PARTS]);
        let mut sets_record = false;
        for (fastest, &time) in self.fastest.iter_mut().zip(&lap.pieces) {
            sets_record |= time < fastest[part];
            fastest[part] = fastest[part].min(time);
        }
        if sets_record {
            self.gigahertz[part] = self.gigahertz[part].max(gigahertz());
        }
        self.boards_in_lap = lap.boards;
        self.laps += 1;
        self.cpu += lap.cpu;
    }

    fn per_board(&self, time: Duration) -> f64 {
        time.as_nanos() as f64 / self.boards_in_lap as f64
    }

    /// The cycles for a board, if each piece takes its result of this rank among the parts.
    fn cycles(&self, rank: usize) -> f64 {
        let of_piece = |times: &[Duration; PARTS]| {
            let mut cycles: [f64; PARTS] =
                array::from_fn(|part| self.per_board(times[part]) * self.gigahertz[part]);
            cycles.sort_by(f64::total_cmp);
            cycles[rank]
        };
        self.fastest.iter().map(of_piece).sum()
    }

    fn row(self, engine: String, instructions: &str) -> Row {
        let best = self.per_board(self.fastest.iter().flat_map(|times| times.iter().min()).sum());
        Row {
            engine,
            instructions: instructions.to_owned(),
            ns_per_board: best,
            spread: self.cycles(PARTS / 2) / self.cycles(0) - 1.0,
            // A mean, because Windows counts CPU time in ticks that are longer than a piece.
            cpu_ns_per_board: Some(self.per_board(self.cpu) / self.laps as f64),
            frequency_ghz: Some(self.cycles(0) / best),
            boards_per_second: 1e9 / best,
            ratio_to_bfs: None,
            earlier: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::rc::Rc;

    use super::*;

    /// Two pieces of ten boards, on a made-up clock that all runners share.
    struct Disturbed {
        now: Rc<Cell<u64>>,
        /// The nanoseconds that a piece takes if it starts at that time.
        piece: fn(u64) -> u64,
        gigahertz: fn(u64) -> f64,
    }

    impl Runner for Disturbed {
        fn check(&mut self) -> Result<()> {
            Ok(())
        }

        fn lap(&mut self) -> Result<Lap> {
            let pieces = [(); 2].map(|()| {
                let time = (self.piece)(self.now.get());
                self.now.set(self.now.get() + time);
                Duration::from_nanos(time)
            });
            Ok(Lap { boards: 20, pieces: pieces.into(), cpu: Duration::from_nanos(3000) })
        }

        fn gigahertz(&self) -> f64 {
            (self.gigahertz)(self.now.get())
        }
    }

    /// The figure, spread, CPU time and frequency of two tables of a row each, in a run of 1 ms.
    fn figures(piece: fn(u64) -> u64, gigahertz: fn(u64) -> f64) -> Vec<[f64; 4]> {
        let now = Rc::default();
        let table = |_| Table {
            name: String::new(),
            boards: 20,
            hash: String::new(),
            results: vec![Entrant::new(
                String::new(),
                "",
                Disturbed { now: Rc::clone(&now), piece, gigahertz },
            )],
        };
        let tables = run((0..2).map(table).collect(), Duration::from_millis(1)).unwrap();
        let rows = tables.iter().flat_map(|table| &table.results);
        rows.map(|row| {
            [
                row.ns_per_board,
                row.spread,
                row.cpu_ns_per_board.unwrap(),
                row.frequency_ghz.unwrap(),
            ]
        })
        .collect()
    }

    #[test]
    fn a_slow_half_of_the_run_moves_no_figure() {
        let slow_at_first = |now| if now < 500_000 { 3000 } else { 1000 };
        assert_eq!(figures(slow_at_first, |_| 3.0), [[100.0, 0.0, 150.0, 3.0]; 2]);
    }

    #[test]
    fn a_figure_that_most_of_the_run_cannot_repeat_has_a_wide_spread() {
        let fast_at_first = |now| if now < 100_000 { 1000 } else { 1500 };
        assert_eq!(figures(fast_at_first, |_| 3.0), [[100.0, 0.5, 150.0, 3.0]; 2]);
    }

    #[test]
    fn a_frequency_that_drops_widens_no_spread() {
        let piece = |now| if now < 100_000 { 1000 } else { 1500 };
        let gigahertz = |now| if now < 100_000 { 3.0 } else { 2.0 };
        assert_eq!(figures(piece, gigahertz), [[100.0, 0.0, 150.0, 3.0]; 2]);
    }
}
