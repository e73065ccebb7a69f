//! All engines and instruction sets agree on any board and limit, and the moves replay to a win.

#![no_main]

use std::cell::RefCell;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;
use marble_escape::internals::Contender;
use marble_escape::{Board, Engine, Limit, Position};

thread_local! {
    /// Kept from run to run, as a real solver is: its buffers must not leak one board into the next.
    static CONTENDERS: RefCell<Vec<Contender>> = RefCell::new(Contender::all().collect());
}

fuzz_target!(|bytes: &[u8]| {
    let bytes = &mut Unstructured::new(bytes);
    let (boards, limit) = case(bytes).unwrap();
    let crowd = crowd(boards.len(), bytes).unwrap();
    let many: Vec<Board> = crowd.iter().map(|&index| boards[index]).collect();
    let mut agreed = None;
    CONTENDERS.with_borrow_mut(|contenders| {
        for contender in contenders {
            contender.solver = std::mem::take(&mut contender.solver).with_limit(limit);
            let solutions = contender.solver.solve_each(&boards);
            let lengths =
                solutions.iter().map(|solution| Some(solution.as_ref()?.tilts().len() as u16));
            let counts = contender.solver.fewest_tilts_each(&boards);
            assert!(lengths.eq(counts.iter().copied()), "{contender} on {boards:?}");
            if !matches!(contender.engine, Engine::Bfs | Engine::Backtrack) {
                let expected = crowd.iter().map(|&index| solutions[index].clone());
                assert!(expected.eq(contender.solver.solve_each(&many)), "{contender} on {many:?}");
                let expected = crowd.iter().map(|&index| counts[index]);
                assert!(
                    expected.eq(contender.solver.fewest_tilts_each(&many)),
                    "{contender} on {many:?}"
                );
            }
            assert_eq!(
                &solutions,
                agreed.get_or_insert_with(|| solutions.clone()),
                "{contender}, {limit:?}"
            );
        }
    });
    for solution in agreed.into_iter().flatten().flatten() {
        let last = solution.positions().nth(solution.tilts().len() - 1);
        assert!(last.is_some_and(|position| position.is_won()), "{solution:?}");
    }
});

/// The few boards again and again in some order, past the ends of the engines' batches.
fn crowd(boards: usize, bytes: &mut Unstructured<'_>) -> Result<Vec<usize>> {
    let (length, odd) = (bytes.int_in_range(300..=1300)?, bytes.arbitrary::<u32>()? | 1);
    Ok((0..length).map(|place: u32| place.pow(2).wrapping_mul(odd) as usize / 7 % boards).collect())
}

/// Marbles that are put anywhere seldom need many tilts. So the board comes with its hardest
/// placing, and those that need 9, 10 and 11 tilts.
fn case(bytes: &mut Unstructured<'_>) -> Result<(Vec<Board>, Limit)> {
    let limit = match bytes.int_in_range(0..=20)? {
        0..=4 => Limit::default(),
        5..=7 => Limit::None,
        other => Limit::Tilts(other - 8),
    };
    let board = marble_escape_fuzz::board(bytes)?;
    let (analysis, cells) = (board.analyse(), marble_escape_fuzz::inner_cells(board.size()));
    let placings =
        cells.iter().flat_map(|&red| cells.iter().flat_map(move |&blue| Position::new(red, blue)));
    let mut placings: Vec<_> = placings
        .filter_map(|position| Some((analysis.fewest_tilts_from(position)?, position)))
        .collect();
    placings.sort_by_key(|&(tilts, _)| tilts);
    let near_limit =
        (9..=11).filter_map(|wanted| placings.iter().find(|&&(tilts, _)| tilts == wanted));
    let others = near_limit
        .chain(placings.last())
        .map(|&(_, position)| board.with_position(position).unwrap());
    Ok(([board].into_iter().chain(others).collect(), limit))
}
