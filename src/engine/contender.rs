use std::fmt;

use super::{Engine, Solver};
use crate::simd::InstructionSet;

/// An engine on an instruction set, for benchmarks, tests and fuzzing.
#[derive(Clone, Debug)]
pub struct Contender {
    /// The engine.
    pub engine: Engine,
    /// Its instruction set.
    pub instructions: InstructionSet,
    /// A solver that uses both, with the default limit.
    pub solver: Solver,
}

impl Contender {
    /// `lanes` on every vector set that is allowed here, then the other engines. Tests and fuzzing get
    /// every set that the CPU has, and fuzzing the dense search on plain primitives too.
    pub fn all() -> impl Iterator<Item = Contender> {
        #[cfg(not(any(test, fuzzing)))]
        let sets = InstructionSet::allowed();
        #[cfg(all(test, not(fuzzing)))]
        let sets = InstructionSet::available();
        #[cfg(fuzzing)]
        let sets = InstructionSet::available().chain([InstructionSet::PlainDense]);
        let lanes = sets.map(|instructions| (Engine::Lanes, instructions));
        let others = [Engine::Bitboard, Engine::Bfs, Engine::Backtrack]
            .map(|engine| (engine, InstructionSet::None));
        lanes.chain(others).filter_map(|(engine, instructions)| {
            Some(Contender {
                engine,
                instructions,
                solver: Solver::on(instructions).with_engine(engine).ok()?,
            })
        })
    }
}

/// `lanes-avx2`, `bfs`.
impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.engine {
            Engine::Lanes => write!(f, "lanes-{}", self.instructions),
            engine => write!(f, "{engine}"),
        }
    }
}
