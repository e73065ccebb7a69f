//! Work on many threads, with the results handed over in order and bounded memory.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError, mpsc};
use std::{panic, thread};

/// One being filled, one being committed, and one to even out the two.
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
/// `next` deals the tasks out, one thread at a time, and `work` puts a task's result in an
/// `Output`. `commit` gets those in order, on the calling thread, and its first error ends the
/// run. Outputs are reused, and there are only a few for each thread, so a slow `commit` holds the
/// threads up. If no thread can be started, the calling one does the work.
pub fn in_order<Worker, Task, Output: Default + Send, Error>(
    threads: NonZeroUsize,
    new_worker: impl Fn() -> Worker + Sync,
    mut next: impl FnMut(&mut Worker) -> Option<Task> + Send,
    work: impl Fn(&mut Worker, Task, &mut Output) + Sync,
    mut commit: impl FnMut(&mut Output) -> Result<(), Error>,
) -> Result<(), Error> {
    if threads.get() > 1
        && let Some(outcome) = on_threads(threads, &new_worker, &mut next, &work, &mut commit)
    {
        return outcome;
    }
    let (mut worker, mut output) = (new_worker(), Output::default());
    while let Some(task) = next(&mut worker) {
        work(&mut worker, task, &mut output);
        commit(&mut output)?;
    }
    Ok(())
}

/// `None` if no thread can be started.
fn on_threads<Worker, Task, Output: Default + Send, Error>(
    threads: NonZeroUsize,
    new_worker: impl Fn() -> Worker + Sync,
    next: impl FnMut(&mut Worker) -> Option<Task> + Send,
    work: impl Fn(&mut Worker, Task, &mut Output) + Sync,
    mut commit: impl FnMut(&mut Output) -> Result<(), Error>,
) -> Option<Result<(), Error>> {
    let (recycle, free_outputs) = mpsc::channel();
    let (dealer, has_ended) = (&Mutex::new((next, free_outputs)), &AtomicBool::new(false));
    let (new_worker, work) = (&new_worker, &work);
    thread::scope(|scope| {
        // For each task, in order, where its output will arrive.
        let (announce, announced) = mpsc::channel();
        let mut handles = Vec::new();
        for _ in 0..threads.get() {
            for _ in 0..OUTPUTS_PER_THREAD {
                let _ = recycle.send(Output::default());
            }
            let announce = announce.clone();
            let spawned = thread::Builder::new().spawn_scoped(scope, move || {
                let mut worker = new_worker();
                loop {
                    let (deliver, delivery) = mpsc::sync_channel(1);
                    let mut dealer = dealer.lock().unwrap_or_else(PoisonError::into_inner);
                    let (next, free_outputs) = &mut *dealer;
                    let Ok(mut output) = free_outputs.recv() else { return };
                    if has_ended.load(Ordering::Relaxed) {
                        return;
                    }
                    let Some(task) = next(&mut worker) else {
                        return has_ended.store(true, Ordering::Relaxed);
                    };
                    let _ = announce.send(delivery);
                    drop(dealer);
                    work(&mut worker, task, &mut output);
                    let _ = deliver.send(output);
                }
            });
            match spawned {
                Ok(handle) => handles.push(handle),
                Err(_) if handles.is_empty() => return None,
                // If the system allows fewer threads, those do the work.
                Err(_) => break,
            }
        }
        drop(announce);

        // An output fails to arrive only if its thread panicked, which is passed on below.
        let mut outputs = announced.iter().map_while(|delivery| delivery.recv().ok());
        let outcome = outputs.try_for_each(|mut output| {
            commit(&mut output)?;
            let _ = recycle.send(output);
            Ok(())
        });
        has_ended.store(true, Ordering::Relaxed);
        drop(recycle);
        // Unlike the scope, a join waits until thread-locals are freed, or a sanitizer sees leaks.
        for handle in handles {
            handle.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
        }
        Some(outcome)
    })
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
    #[should_panic = "task 50"]
    fn a_panic_in_a_thread_is_passed_on() {
        let _ =
            map_in_order(THREADS, 0.., |n| assert_ne!(n, 50, "task {n}"), |()| Ok::<(), ()>(()));
    }
}
