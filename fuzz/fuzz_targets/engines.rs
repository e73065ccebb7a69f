//! All engines and instruction sets give the same answers and moves, and those moves win.

#![no_main]

use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};
use libfuzzer_sys::fuzz_target;
use marble_escape::internals::Contender;
use marble_escape::{Board, Engine, Limit, Solver};
use marble_escape_fuzz::lot;

/// One more than the engines that search several boards at once put side by side.
const MOST_BOARDS: usize = 17;
/// Enough to go on past the end of the vector engine's first flight.
const CROWD: usize = 150;

/// Each board has walls of its own, so one that sees a neighbour's gives itself away.
#[derive(Debug)]
struct Case {
    limit: Limit,
    boards: Vec<Board>,
    lot: usize,
}

fuzz_target!(|case: Case| {
    let mut bitboard = Solver::new().with_limit(case.limit).with_engine(Engine::Bitboard).unwrap();
    let expected = bitboard.solve_each(&case.boards);
    for solution in expected.iter().flatten() {
        let end = solution.positions().nth(solution.tilts().len() - 1);
        assert!(end.is_some_and(|position| position.is_won()), "{solution:?}");
    }
    for contender in Contender::all() {
        let (count, name) = (boards_for(&contender, &case), contender.to_string());
        let boards: Vec<_> = case.boards.iter().rev().cycle().take(count).copied().collect();
        let expected = expected.iter().rev().cycle().take(count);
        // The second search finds whatever the first has left in the solver's buffers.
        let mut solver = contender.solver.with_limit(case.limit);
        assert!(solver.solve_each(&boards).iter().eq(expected.clone()), "the moves of {name}");
        let counts = expected.map(|solution| Some(solution.as_ref()?.tilts().len() as u16));
        assert!(solver.fewest_tilts_each(&boards).into_iter().eq(counts), "the counts of {name}");
    }
});

/// The plain engines are slow, so each gets a few boards in a few of the runs.
fn boards_for(contender: &Contender, case: &Case) -> usize {
    match (contender.engine, contender.instructions.name(), case.lot) {
        (Engine::Bfs, _, 0..8) | (Engine::Backtrack, _, 8..12) => 1,
        (Engine::Lanes, "plain-dense", lot) => 9 * usize::from(lot == 12),
        (Engine::Lanes, _, 13..17) => CROWD,
        (Engine::Lanes, ..) => case.boards.len(),
        _ => 0,
    }
}

impl Arbitrary<'_> for Case {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Case> {
        let lot = lot(bytes.peek_bytes(bytes.len()).unwrap(), 128);
        let limit = match bytes.int_in_range(0..=31)? {
            0..8 => Limit::default(),
            8..16 => Limit::None,
            other => Limit::Tilts(other - 16),
        };
        let mut boards = vec![bytes.arbitrary()?];
        while !bytes.is_empty() && boards.len() < MOST_BOARDS {
            boards.push(bytes.arbitrary()?);
        }
        Ok(Case { limit, boards, lot })
    }
}
