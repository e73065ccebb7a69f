//! Work on many threads, with the results handed over in order and bounded memory.
//!
//! Tasks come from *sequences*, such as the chunks of a file. Only one thread at a time can take the
//! next task of a sequence, and for a compressed file that is most of the work. So a thread that finds
//! the first sequence busy works ahead on a later one.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::{iter, panic, thread};

/// One being filled, one being committed, and one to even out the two.
pub const OUTPUTS_PER_THREAD: usize = 3;
/// The most bytes in the outputs of later sequences, and the most sequences that are begun at once.
const BYTES_AHEAD: usize = 12 << 20;
const MOST_BEGUN: usize = 16;
/// Each may hold a file open.
const MOST_QUEUES: usize = 100;

/// As many threads as there are cores.
pub fn all_cores() -> NonZeroUsize {
    // Asking reads several files on Linux.
    static CORES: OnceLock<NonZeroUsize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
}

/// No more threads than there are cores, and with 0 just as many.
pub fn at_most(threads: usize) -> NonZeroUsize {
    NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MAX).min(all_cores())
}

/// Runs tasks on `threads` threads, each with a `Worker` of its own.
///
/// `next` takes a task from a sequence. `work` puts its result in an `Output`, and returns about how
/// many bytes that holds. `commit` gets the outputs in order, on the calling thread, and its first
/// error ends the run. Outputs are reused, and there are only a few for each thread, so a slow `commit`
/// holds the threads up. If no thread can be started, the calling one does the work.
pub fn sequences_in_order<Sequence: Send, Worker, Task, Output: Default + Send, Error>(
    threads: NonZeroUsize,
    mut sequences: impl Iterator<Item = Sequence> + Send,
    new_worker: impl Fn() -> Worker + Sync,
    next: impl Fn(&mut Sequence, &mut Worker) -> Option<Task> + Sync,
    work: impl Fn(&mut Worker, Task, &mut Output) -> usize + Sync,
    mut commit: impl FnMut(&mut Output) -> Result<(), Error>,
) -> Result<(), Error> {
    let shared = Shared::new(threads.get(), &mut sequences);
    let outcome = thread::scope(|scope| {
        let spawn = |_| {
            let job = || shared.work(new_worker(), &next, &work);
            thread::Builder::new().spawn_scoped(scope, job).ok()
        };
        // If the system allows fewer threads, those do the work.
        let handles: Vec<_> =
            (0..threads.get()).filter(|_| threads.get() > 1).map_while(spawn).collect();
        let outcome = (!handles.is_empty()).then(|| shared.commit(&mut commit));
        // Unlike the scope, a join waits until thread-locals are freed, or a sanitizer sees leaks.
        for handle in handles {
            handle.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
        }
        outcome
    });
    drop(shared);
    outcome.unwrap_or_else(|| {
        let (mut worker, mut output) = (new_worker(), Output::default());
        for mut sequence in sequences {
            while let Some(task) = next(&mut sequence, &mut worker) {
                work(&mut worker, task, &mut output);
                commit(&mut output)?;
            }
        }
        Ok(())
    })
}

/// [`sequences_in_order`] for one sequence.
pub fn in_order<Worker, Task, Output: Default + Send, Error>(
    threads: NonZeroUsize,
    new_worker: impl Fn() -> Worker + Sync,
    next: impl FnMut(&mut Worker) -> Option<Task> + Send,
    work: impl Fn(&mut Worker, Task, &mut Output) + Sync,
    commit: impl FnMut(&mut Output) -> Result<(), Error>,
) -> Result<(), Error> {
    let work = |worker: &mut Worker, task, output: &mut Output| {
        work(worker, task, output);
        0
    };
    sequences_in_order(
        threads,
        iter::once(next),
        new_worker,
        |next, worker| next(worker),
        work,
        commit,
    )
}

/// `in_order` for tasks that come from an iterator, and results that are not worth reusing.
pub fn map_in_order<Task, Output: Send, Error>(
    threads: NonZeroUsize,
    mut tasks: impl Iterator<Item = Task> + Send,
    work: impl Fn(Task) -> Output + Sync,
    mut commit: impl FnMut(Output) -> Result<(), Error>,
) -> Result<(), Error> {
    in_order(
        threads,
        || (),
        |()| tasks.next(),
        |(), task, output| *output = Some(work(task)),
        |output: &mut Option<Output>| output.take().map_or(Ok(()), &mut commit),
    )
}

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

struct Shared<Later: Iterator, Output> {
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
    fn new(threads: usize, later: Later) -> Self {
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

    fn work<Worker, Task>(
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
            self.may_work.notify_one();
            let Some(task) = task else {
                state.begun -= 1;
                state.spare.push(output);
                self.may_commit.notify_one();
                continue;
            };
            let turn = queue.committed + queue.outputs.len();
            queue.outputs.push_back(None);
            drop(state);
            let bytes = work(&mut worker, task, &mut output);

            state = self.lock();
            state.waiting_bytes += bytes;
            let done = state.done;
            let queue = &mut state.queues[number - done];
            queue.outputs[turn - queue.committed] = Some((output, bytes));
            if number == done && turn == queue.committed {
                self.may_commit.notify_one();
            }
        }
    }

    fn commit<Error>(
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
            self.may_work.notify_one();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const THREADS: NonZeroUsize = NonZeroUsize::new(5).unwrap();

    #[test]
    fn results_come_in_order_until_the_first_error() {
        let mut seen = Vec::new();
        let outcome = map_in_order(
            THREADS,
            0u64..,
            |n| n * n,
            |square| {
                seen.push(square);
                if seen.len() == 1000 { Err("enough") } else { Ok(()) }
            },
        );
        assert_eq!(outcome, Err("enough"));
        assert!(seen.into_iter().eq((0..1000).map(|n| n * n)));
    }

    #[test]
    fn a_thread_works_ahead_while_the_first_sequence_is_busy() {
        // The first sequence gives no task until another thread has begun the last.
        let (begun, has_begun) = std::sync::mpsc::channel();
        let has_begun = Mutex::new(has_begun);
        let next = |sequence: &mut std::ops::Range<u32>, (): &mut ()| {
            match sequence.start {
                0 => has_begun.lock().unwrap().recv().unwrap(),
                400 => begun.send(()).unwrap(),
                _ => {}
            }
            sequence.next()
        };
        let work = |(): &mut (), task, output: &mut u32| std::mem::replace(output, task) as usize;
        let (sequences, mut seen) =
            ([0..200, 200..200, 200..400, 400..900].into_iter(), Vec::new());
        let outcome = sequences_in_order(
            THREADS,
            sequences,
            || (),
            next,
            work,
            |&mut output| {
                seen.push(output);
                Ok::<(), ()>(())
            },
        );
        assert!(outcome.is_ok() && seen.into_iter().eq(0..900));
    }

    #[test]
    #[should_panic = "task 50"]
    fn a_panic_in_a_thread_is_passed_on() {
        let _ =
            map_in_order(THREADS, 0.., |n| assert_ne!(n, 50, "task {n}"), |()| Ok::<(), ()>(()));
    }
}
