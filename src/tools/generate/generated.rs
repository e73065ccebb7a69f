//! The iterator over generated boards. It takes the tasks' boards in order, and leaves out repeats.

use std::collections::VecDeque;
use std::iter::FusedIterator;
use std::num::NonZeroUsize;
use std::sync::mpsc;
use std::{fmt, thread};

use super::plan::{Drawn, Wish};
use super::{Distinct, Excluded, Key, Plan, Seen, Tools};
use crate::bulk::parallel;
use crate::puzzle::Board;

/// The boards end after this many tries in a row that bring no new one.
pub const PATIENCE: usize = 2_000_000;
/// While an even spread waits for a rare answer, no more boards are kept for each of the others.
const MOST_WAITING: usize = 4096;

/// The iterator that [`Generator::boards`](crate::Generator::boards) returns. Its threads work a
/// little ahead, and end soon after it is dropped.
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Generated {
    tasks: Box<dyn Iterator<Item = Drawn> + Send>,
    /// One queue, or for an even spread one for each answer.
    waiting: Vec<VecDeque<Board>>,
    turn: usize,
    /// `None` if boards may repeat.
    seen: Option<Seen>,
    distinct: Option<Distinct>,
    excluded: Excluded,
    /// How many more excluded boards may still count as found. A run that makes them all again,
    /// from the seed that they came from, must not give up on the way.
    excused: usize,
    tries_in_vain: usize,
}

impl Generated {
    pub(super) fn new(plan: Plan, distinct: Option<Distinct>, threads: NonZeroUsize) -> Generated {
        let queues = if let Wish::Even(tilts) = &plan.wish { tilts.len() } else { 1 };
        let may_repeat = distinct.is_none() && matches!(plan.wish, Wish::Any | Wish::Unsolvable);
        Generated {
            tasks: run_tasks(plan, threads),
            waiting: vec![VecDeque::new(); queues],
            turn: 0,
            seen: (!may_repeat).then(Seen::new),
            distinct,
            excluded: Excluded::new(distinct),
            excused: 0,
            tries_in_vain: 0,
        }
    }

    /// Leaves out every board that is alike to one of these, to keep a test set clear of a training
    /// set. Alike is meant as the generator's [`Distinct`], or else as [`Distinct::Boards`].
    ///
    /// It may be called again, and takes up to 48 bytes for each board given.
    ///
    /// ```
    /// let generator = marble_escape::Generator::new(1);
    /// let training: Vec<_> = generator.boards()?.take(100).collect();
    ///
    /// let mut test = generator.boards()?.excluding(training.iter().copied()).take(100);
    /// assert!(test.all(|board| !training.contains(&board)));
    /// # Ok::<(), marble_escape::GenerateError>(())
    /// ```
    pub fn excluding(mut self, boards: impl IntoIterator<Item = Board>) -> Generated {
        boards.into_iter().for_each(|board| self.exclude(&board));
        self
    }

    pub(crate) fn exclude(&mut self, board: &Board) {
        self.excluded.add(board);
        self.excused += 1;
    }

    /// Ends the boards soon after `is_cancelled` returns true, also while none is being found.
    ///
    /// ```
    /// let hopeless = marble_escape::Generator::new(1).with_tilts(500..=500);
    /// assert_eq!(hopeless.boards()?.until(|| true).next(), None);
    /// # Ok::<(), marble_escape::GenerateError>(())
    /// ```
    pub fn until(self, mut is_cancelled: impl FnMut() -> bool + Send + 'static) -> Generated {
        Generated { tasks: Box::new(self.tasks.take_while(move |_| !is_cancelled())), ..self }
    }

    /// The next board, unless it would take a wait for a further task.
    #[inline]
    pub(crate) fn next_at_hand(&mut self) -> Option<Board> {
        while let Some(board) = self.waiting[self.turn].pop_front() {
            if self.excluded.holds(&board) {
                if self.excused > 0 {
                    (self.excused, self.tries_in_vain) = (self.excused - 1, 0);
                }
            } else if self
                .seen
                .as_mut()
                .is_none_or(|seen| seen.insert(Key::of(&board, self.distinct)))
            {
                self.turn = if self.turn + 1 == self.waiting.len() { 0 } else { self.turn + 1 };
                self.tries_in_vain = 0;
                return Some(board);
            }
        }
        None
    }

    fn take_in(&mut self, Drawn { boards, turns, tries }: Drawn) {
        self.tries_in_vain += tries;
        if let [only] = &mut self.waiting[..] {
            return *only = boards.into();
        }
        for (board, turn) in boards.into_iter().zip(turns) {
            if self.waiting[turn].len() < MOST_WAITING {
                self.waiting[turn].push_back(board);
            }
        }
    }
}

fn run_tasks(plan: Plan, threads: NonZeroUsize) -> Box<dyn Iterator<Item = Drawn> + Send> {
    if threads.get() > 1 {
        let ((sender, results), plan) = (mpsc::sync_channel(1), plan.clone());
        let spawned = thread::Builder::new().spawn(move || {
            let mut tasks = 0..;
            let work = |tools: &mut Tools, task, drawn: &mut Drawn| *drawn = plan.draw(task, tools);
            parallel::in_order(
                threads,
                Tools::new,
                |_| tasks.next(),
                work,
                |drawn| sender.send(std::mem::take(drawn)),
            )
        });
        if spawned.is_ok() {
            return Box::new(results.into_iter());
        }
    }
    let mut tools = Tools::new();
    Box::new((0..).map(move |task| plan.draw(task, &mut tools)))
}

impl Iterator for Generated {
    type Item = Board;

    #[inline]
    fn next(&mut self) -> Option<Board> {
        loop {
            if let Some(board) = self.next_at_hand() {
                return Some(board);
            }
            if self.tries_in_vain > PATIENCE {
                return None;
            }
            let drawn = self.tasks.next()?;
            self.take_in(drawn);
        }
    }
}

impl FusedIterator for Generated {}

impl fmt::Debug for Generated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generated").finish_non_exhaustive()
    }
}
