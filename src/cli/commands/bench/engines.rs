//! Our own engines against each other: one thread, solving only.

use std::hint::black_box;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;

use super::race::{Entrant, Lap, Runner};
use super::report::Table;
use crate::engine::{Contender, Engine, Solver};
use crate::puzzle::Board;

/// The textbook engines get no more than this, from all over the workload.
const BOARDS_FOR_TEXTBOOKS: usize = 2_000;
/// The boards in a piece, which takes less than a millisecond and so is seldom interrupted.
const PIECE: usize = 1024;
const PIECE_FOR_TEXTBOOKS: usize = 4;

struct Search {
    contender: Contender,
    boards: Rc<[Board]>,
    piece: usize,
}

/// A row for each of `engines`, or for every engine if none is named.
pub fn table(name: String, boards: Vec<Board>, engines: &[Engine]) -> Table<Entrant> {
    let all: Rc<[Board]> = boards.into();
    let few: Rc<[Board]> =
        all.iter().copied().step_by(all.len().div_ceil(BOARDS_FOR_TEXTBOOKS)).collect();
    // The first is what `auto` takes.
    let is_wanted = |(rank, contender): &(usize, Contender)| {
        engines.is_empty()
            || engines.contains(&contender.engine)
            || (*rank == 0 && engines.contains(&Engine::Auto))
    };
    let entrants = Contender::all().enumerate().filter(is_wanted).map(|(_, contender)| {
        let (boards, piece) = match contender.engine {
            Engine::Bfs | Engine::Backtrack => (few.clone(), PIECE_FOR_TEXTBOOKS),
            _ => (all.clone(), PIECE),
        };
        let (name, instructions) = (contender.engine.to_string(), contender.instructions.name());
        Entrant::new(name, instructions, Search { contender, boards, piece })
    });
    let text: String = all.iter().map(|board| format!("{board:#}\n")).collect();
    let hash = format!("{:08x}", crc32fast::hash(text.as_bytes()));
    Table { name, boards: all.len(), hash, results: entrants.collect() }
}

impl Runner for Search {
    fn check(&mut self) -> Result<()> {
        let Search { contender, boards, .. } = self;
        ensure!(
            contender.solver.fewest_tilts_each(boards) == Solver::new().fewest_tilts_each(boards),
            "{contender} disagrees with the other engines: please report this"
        );
        Ok(())
    }

    fn lap(&mut self) -> Result<Lap> {
        // A handful of boards would take less time than reading the clock.
        let repeats = self.piece.div_ceil(self.boards.len());
        let cpu = ThreadTime::try_now()?;
        let pieces = self.boards.chunks(self.piece).map(|piece| {
            let started = Instant::now();
            for _ in 0..repeats {
                black_box(self.contender.solver.fewest_tilts_each(black_box(piece)));
            }
            started.elapsed()
        });
        let pieces = pieces.collect();
        Ok(Lap { boards: repeats * self.boards.len(), pieces, cpu: cpu.try_elapsed()? })
    }
}
