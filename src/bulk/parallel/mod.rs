//! Work on many threads, with the results handed over in order and bounded memory.
//!
//! Tasks come from *sequences*, such as the chunks of a file. Only one thread at a time can take the
//! next task of a sequence, and for a compressed file that is most of the work. So a thread that finds
//! the first sequence busy works ahead on a later one.

mod shared;

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::{iter, panic, thread};

use self::shared::Shared;

/// A thread fills one output while another is committed, and a third evens out their speeds.
pub const OUTPUTS_PER_THREAD: usize = 3;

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

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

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
