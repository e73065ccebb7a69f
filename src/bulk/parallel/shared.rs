//! What the threads of a run share: the sequences that are begun, and the outputs that wait.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::OUTPUTS_PER_THREAD;

/// The most bytes in the outputs of later sequences, and the most sequences that are begun at once.
const BYTES_AHEAD: usize = 12 << 20;
const MOST_BEGUN: usize = 16;
/// Each may hold a file open.
const MOST_QUEUES: usize = 100;

/// A sequence that has been begun, and its outputs that wait for their turn.
struct Queue<Sequence, Output> {
    /// `None` while a thread takes a task from it, and once it has ended.
    sequence: Option<Sequence>,
    has_ended: bool,
    /// Each with its bytes, and `None` while it is being filled.
    outputs: VecDeque<Option<(Output, usize)>>,
    committed: usize,
}

struct State<Later: Iterator, Output> {
    /// `None` once there are no more.
    later: Option<Later>,
    queues: VecDeque<Queue<Later::Item, Output>>,
    /// How many queues are done with, and how many of the others have not ended.
    done: usize,
    begun: usize,
    spare: Vec<Output>,
    waiting_bytes: usize,
    is_over: bool,
}

pub struct Shared<Later: Iterator, Output> {
    threads: usize,
    state: Mutex<State<Later, Output>>,
    may_work: Condvar,
    may_commit: Condvar,
}

/// Ends the run when it is dropped, and so also if its thread panics.
struct Ender<'a, Later: Iterator, Output>(&'a Shared<Later, Output>);

impl<Later: Iterator, Output> Drop for Ender<'_, Later, Output> {
    fn drop(&mut self) {
        self.0.lock().is_over = true;
        self.0.may_work.notify_all();
        self.0.may_commit.notify_all();
    }
}

impl<Later: Iterator, Output> Shared<Later, Output> {
    pub fn new(threads: usize, later: Later) -> Self {
        let (later, queues, spare) = (Some(later), VecDeque::new(), Vec::new());
        let state =
            State { later, queues, done: 0, begun: 0, spare, waiting_bytes: 0, is_over: false };
        Shared {
            threads,
            state: Mutex::new(state),
            may_work: Condvar::new(),
            may_commit: Condvar::new(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, State<Later, Output>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The thread that wakes may take this one's core, so it must find the lock free.
    fn wake<'a>(
        &'a self,
        sleeper: &Condvar,
        state: MutexGuard<'a, State<Later, Output>>,
    ) -> MutexGuard<'a, State<Later, Output>> {
        drop(state);
        sleeper.notify_one();
        self.lock()
    }

    /// The first queue that a task can be taken from now.
    fn free_queue(&self, state: &mut State<Later, Output>) -> Option<usize> {
        let has_room_ahead = state.waiting_bytes < BYTES_AHEAD && state.queues.len() < MOST_QUEUES;
        let is_free = |(index, queue): (usize, &Queue<_, _>)| {
            let has_room = if index == 0 {
                queue.outputs.len() < OUTPUTS_PER_THREAD * self.threads
            } else {
                has_room_ahead
            };
            queue.sequence.is_some() && has_room
        };
        state.queues.iter().enumerate().position(is_free).or_else(|| {
            if !has_room_ahead || state.begun >= self.threads.min(MOST_BEGUN) {
                return None;
            }
            let sequence = state.later.as_mut()?.next();
            state.later.take_if(|_| sequence.is_none());
            self.may_commit.notify_one();
            state.queues.push_back(Queue {
                sequence: Some(sequence?),
                has_ended: false,
                outputs: VecDeque::new(),
                committed: 0,
            });
            state.begun += 1;
            Some(state.queues.len() - 1)
        })
    }

    /// Takes tasks and works on them, until the run is over.
    pub fn work<Worker, Task>(
        &self,
        mut worker: Worker,
        next: impl Fn(&mut Later::Item, &mut Worker) -> Option<Task>,
        work: impl Fn(&mut Worker, Task, &mut Output) -> usize,
    ) where
        Output: Default,
    {
        let (_ender, mut state) = (Ender(self), self.lock());
        while !state.is_over {
            let Some(index) = self.free_queue(&mut state) else {
                state = self.may_work.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let (number, mut sequence) = (state.done + index, state.queues[index].sequence.take());
            drop(state);
            let task = sequence.as_mut().and_then(|sequence| next(sequence, &mut worker));
            sequence.take_if(|_| task.is_none());

            state = self.lock();
            let (done, mut output) = (state.done, state.spare.pop().unwrap_or_default());
            let queue = &mut state.queues[number - done];
            (queue.sequence, queue.has_ended) = (sequence, task.is_none());
            let Some(task) = task else {
                state.begun -= 1;
                state.spare.push(output);
                self.may_work.notify_one();
                self.may_commit.notify_one();
                continue;
            };
            let turn = queue.committed + queue.outputs.len();
            queue.outputs.push_back(None);
            drop(state);
            self.may_work.notify_one();
            let bytes = work(&mut worker, task, &mut output);

            state = self.lock();
            state.waiting_bytes += bytes;
            let done = state.done;
            let queue = &mut state.queues[number - done];
            queue.outputs[turn - queue.committed] = Some((output, bytes));
            if number == done && turn == queue.committed {
                state = self.wake(&self.may_commit, state);
            }
        }
    }

    /// Hands the outputs to `commit` in order, until the last or its first error.
    pub fn commit<Error>(
        &self,
        mut commit: impl FnMut(&mut Output) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (_ender, mut state) = (Ender(self), self.lock());
        while !state.is_over && (state.later.is_some() || !state.queues.is_empty()) {
            let first = state.queues.front_mut();
            if first.as_ref().is_some_and(|queue| queue.has_ended && queue.outputs.is_empty()) {
                state.queues.pop_front();
                state.done += 1;
            } else if let Some((mut output, bytes)) =
                first.and_then(|queue| queue.outputs.front_mut()?.take())
            {
                drop(state);
                commit(&mut output)?;
                state = self.lock();
                state.queues[0].outputs.pop_front();
                state.queues[0].committed += 1;
                state.waiting_bytes -= bytes;
                if state.spare.len() < OUTPUTS_PER_THREAD * self.threads {
                    state.spare.push(output);
                }
            } else {
                state = self.may_commit.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            }
            state = self.wake(&self.may_work, state);
        }
        Ok(())
    }
}
