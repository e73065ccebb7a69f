use crate::puzzle::Tilt;

/// The answers to a batch of boards, in buffers that serve batch after batch.
#[derive(Clone, Debug, Default)]
pub struct Answers {
    /// For each board the fewest tilts, or 0 if it has no solution.
    counts: Vec<u16>,
    keeps_moves: bool,
    /// For each board, where in `moves` its solution starts.
    starts: Vec<usize>,
    moves: Vec<Tilt>,
}

impl Answers {
    /// The fewest tilts that win the board at this index of the batch.
    #[inline]
    pub fn fewest_tilts(&self, board: usize) -> Option<u16> {
        Some(self.counts[board]).filter(|&count| count > 0)
    }

    /// That board's solution. It is empty if there is none, or if moves are not kept.
    #[inline]
    pub fn moves(&self, board: usize) -> &[Tilt] {
        match self.starts.get(board) {
            Some(&start) => &self.moves[start..][..self.counts[board].into()],
            None => &[],
        }
    }

    /// A board's moves and whatever is stored after them, `N` tilts in all, for a writer that
    /// copies a fixed length. It is `None` near the end of the store.
    #[inline]
    pub fn padded_moves<const N: usize>(&self, board: usize) -> Option<&[Tilt; N]> {
        self.moves.get(*self.starts.get(board)?..)?.first_chunk()
    }

    /// For each board the fewest tilts, or 0 if it has no solution.
    pub fn counts(&self) -> &[u16] {
        &self.counts
    }

    /// Appends the answers of a later batch.
    pub(crate) fn append(&mut self, later: &Answers) {
        self.counts.extend_from_slice(&later.counts);
        self.starts.extend(later.starts.iter().map(|start| self.moves.len() + start));
        self.moves.extend_from_slice(&later.moves);
    }

    pub(crate) fn keeps_moves(&self) -> bool {
        self.keeps_moves
    }

    /// Starts a batch in which no board has a solution yet.
    pub(super) fn reset(&mut self, boards: usize, keeps_moves: bool) {
        self.keeps_moves = keeps_moves;
        self.counts.clear();
        self.counts.resize(boards, 0);
        self.starts.clear();
        self.starts.resize(if self.keeps_moves { boards } else { 0 }, 0);
        self.moves.clear();
    }

    pub(super) fn counts_mut(&mut self) -> &mut [u16] {
        &mut self.counts
    }

    /// Takes the solutions of consecutive boards from `first` on, but not their counts. A solution
    /// may be followed by tilts that are no part of it.
    #[inline(always)]
    pub(super) fn set_moves<const N: usize>(
        &mut self,
        first: usize,
        solutions: impl ExactSizeIterator<Item = [Tilt; N]>,
    ) {
        let start = self.moves.len();
        self.moves.resize(start + N * solutions.len(), Tilt::Down);
        let room = self.starts[first..].iter_mut().zip(self.moves[start..].as_chunks_mut().0);
        for (index, ((board_start, moves), solution)) in room.zip(solutions).enumerate() {
            (*board_start, *moves) = (start + N * index, solution);
        }
    }

    /// Records a solution of `count` tilts. `spell` appends them, and may append more behind.
    #[inline(always)]
    pub(super) fn set(&mut self, board: usize, count: u16, spell: impl FnOnce(&mut Vec<Tilt>)) {
        self.counts[board] = count;
        if self.keeps_moves {
            self.starts[board] = self.moves.len();
            spell(&mut self.moves);
        }
    }
}
