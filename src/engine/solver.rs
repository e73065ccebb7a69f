//! The one way to the engines: it picks one, and lets `bitboard` finish what that leaves open.

use std::fmt;

use super::bitboard::BitboardSearch;
use super::lanes::{self, Lanes};
use super::{Answers, Engine, EngineUnavailable, Limit, Solution, backtrack, bfs};
use crate::puzzle::{Board, Tilt};
use crate::read::text::BATCH;
use crate::simd::InstructionSet;

/// Finds the fewest tilts that win a board.
///
/// A solver keeps its buffers between boards, so make one and use it for all. It remembers no
/// answers.
///
/// ```
/// use marble_escape::{Board, Limit, Solver};
///
/// let board: Board = "
///     #######
///     ##RB#.#
///     ##....#
///     ###.O##
///     ###...#
///     #######"
///     .parse()?;
///
/// // It takes 17 tilts, which is over the default limit.
/// assert_eq!(Solver::new().fewest_tilts(&board), None);
///
/// let mut solver = Solver::new().with_limit(Limit::None);
/// assert_eq!(solver.fewest_tilts(&board), Some(17));
///
/// // Many boards are solved faster together. On the second, blue follows red into the hole.
/// let boards = [board, "#####/#ORB#/#####".parse()?];
/// assert_eq!(solver.fewest_tilts_each(&boards), [Some(17), None]);
/// assert_eq!(solver.solve_each(&boards), [solver.solve(&board), None]);
/// # Ok::<(), marble_escape::ParseError>(())
/// ```
pub struct Solver {
    limit: Limit,
    engine: Engine,
    threads: usize,
    instructions: InstructionSet,
    // The engines' buffers, made on first use.
    lanes: Option<Box<dyn Lanes>>,
    bitboard: Option<Box<BitboardSearch>>,
    answers: Answers,
}

impl Solver {
    /// A solver with the default limit of 10 tilts and the fastest engine.
    pub fn new() -> Solver {
        Solver::on(InstructionSet::chosen())
    }

    pub(crate) fn on(instructions: InstructionSet) -> Solver {
        Solver {
            limit: Limit::default(),
            engine: Engine::Auto,
            threads: 0,
            instructions,
            lanes: None,
            bitboard: None,
            answers: Answers::default(),
        }
    }

    /// Sets how many tilts a solution may take.
    #[must_use]
    pub fn with_limit(self, limit: Limit) -> Solver {
        Solver { limit, ..self }
    }

    /// Sets the engine.
    ///
    /// # Errors
    ///
    /// If the engine is [`Engine::Lanes`] and there is no vector code for this CPU.
    pub fn with_engine(self, engine: Engine) -> Result<Solver, EngineUnavailable> {
        if engine == Engine::Lanes && !self.instructions.has_vectors() {
            return Err(EngineUnavailable);
        }
        Ok(Solver { engine, ..self })
    }

    /// Sets the most threads for a whole file or stream. 0, the default, stands for all cores.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Solver {
        Solver { threads, ..self }
    }

    /// The fewest tilts that win, or `None` if no number within the limit does.
    pub fn fewest_tilts(&mut self, board: &Board) -> Option<u16> {
        self.answer_few(std::slice::from_ref(board), false).fewest_tilts(0)
    }

    /// The shortest solution, or `None` if there is none within the limit.
    pub fn solve(&mut self, board: &Board) -> Option<Solution> {
        Solution::new(board, self.answer_few(std::slice::from_ref(board), true).moves(0))
    }

    /// [`Solver::fewest_tilts`] for each board, on this thread. It is several times as fast as
    /// asking one at a time.
    pub fn fewest_tilts_each(&mut self, boards: &[Board]) -> Vec<Option<u16>> {
        self.answer_each(boards, false, |_, answers, index| answers.fewest_tilts(index))
    }

    /// [`Solver::solve`] for each board, on this thread.
    pub fn solve_each(&mut self, boards: &[Board]) -> Vec<Option<Solution>> {
        self.answer_each(boards, true, |board, answers, index| {
            Solution::new(board, answers.moves(index))
        })
    }

    fn answer_each<T>(
        &mut self,
        boards: &[Board],
        moves: bool,
        convert: impl Fn(&Board, &Answers, usize) -> T,
    ) -> Vec<T> {
        let mut converted = Vec::with_capacity(boards.len());
        for batch in boards.chunks(BATCH) {
            let answers = self.answer_few(batch, moves);
            converted.extend((0..batch.len()).map(|index| convert(&batch[index], answers, index)));
        }
        converted
    }

    pub(crate) fn limit(&self) -> Limit {
        self.limit
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    pub(crate) fn instructions(&self) -> InstructionSet {
        self.instructions
    }

    /// Solves a batch that is small enough for its answers to stay in the cache.
    pub(crate) fn answer_few(&mut self, boards: &[Board], moves: bool) -> &Answers {
        self.answers.reset(boards.len(), moves);
        let limit = self.limit.tilts();
        let searched = match self.engine {
            _ if limit == 0 => 0,
            // One board alone cannot hide the latency of the vector code.
            Engine::Auto if boards.len() == 1 => 0,
            Engine::Auto | Engine::Lanes => self.run_lanes(boards, limit),
            Engine::Bitboard => 0,
            Engine::Bfs => self.run_plain(bfs::solve, boards, limit),
            Engine::Backtrack => self.run_plain(backtrack::solve, boards, limit.min(Limit::JUDGE)),
        };
        if searched < limit {
            for (index, board) in boards.iter().enumerate() {
                if self.answers.fewest_tilts(index).is_none() {
                    self.run_bitboard(index, board, limit);
                }
            }
        }
        &self.answers
    }

    /// Returns how many tilts deep it has searched, which is 0 if the CPU has no vectors.
    fn run_lanes(&mut self, boards: &[Board], limit: u16) -> u16 {
        if self.lanes.is_none() {
            self.lanes = lanes::for_instructions(self.instructions);
        }
        let Some(lanes) = &mut self.lanes else { return 0 };
        lanes.solve(boards, lanes::MAX_TILTS.min(limit.into()), &mut self.answers);
        if usize::from(limit) <= lanes::MAX_TILTS {
            return limit;
        }
        lanes.count_further(boards, limit, self.answers.counts_mut());
        if self.answers.keeps_moves() {
            // A lane has no room for so long a route, and few boards need one.
            for (index, board) in boards.iter().enumerate() {
                let count = self.answers.counts()[index];
                if usize::from(count) > lanes::MAX_TILTS {
                    self.run_bitboard(index, board, count);
                }
            }
        }
        limit
    }

    /// Returns how many tilts deep it has searched.
    fn run_plain(
        &mut self,
        solve: fn(&Board, u16) -> Option<Vec<Tilt>>,
        boards: &[Board],
        limit: u16,
    ) -> u16 {
        for (index, board) in boards.iter().enumerate() {
            if let Some(tilts) = solve(board, limit) {
                self.answers.set(index, tilts.len() as u16, |moves| moves.extend(tilts));
            }
        }
        limit
    }

    #[inline]
    fn run_bitboard(&mut self, index: usize, board: &Board, limit: u16) {
        let search = self.bitboard.get_or_insert_with(BitboardSearch::new);
        if let Some(count) = search.fewest_tilts(board, limit) {
            self.answers.set(index, count, |moves| search.spell(moves));
        }
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

/// The clone has the same settings, and buffers of its own.
impl Clone for Solver {
    fn clone(&self) -> Solver {
        Solver {
            limit: self.limit,
            engine: self.engine,
            threads: self.threads,
            ..Solver::on(self.instructions)
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("limit", &self.limit)
            .field("engine", &self.engine)
            .finish_non_exhaustive()
    }
}
