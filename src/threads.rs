//! Work on several threads, with the results in the order of the input. One thread means the caller's own.

use std::sync::Mutex;
use std::sync::mpsc::sync_channel;

use crate::Error;

/// How many jobs for each thread may be under way or waiting for their turn.
const JOBS_AHEAD: usize = 4;
/// How many results of one job may wait for their turn.
const RESULTS_AHEAD: usize = 16;

/// Takes a job's results in turn, and fails once nobody wants them.
pub type Emit<'a, Done> = &'a mut dyn FnMut(Done) -> crate::Result<()>;

/// Hands each job to one of `threads` workers, and its one result to `consume` on the calling thread.
pub fn map_in_order<Job, Done: Send, Worker: FnMut(Job) -> Done, E: From<Error>>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    new_worker: impl Fn() -> Worker + Sync,
    consume: impl FnMut(Done) -> Result<(), E>,
) -> Result<(), E> {
    let new_worker = || {
        let mut worker = new_worker();
        move |job, emit: Emit<'_, Done>| _ = emit(worker(job))
    };
    flat_map_in_order(jobs, threads, new_worker, consume)
}

/// [`map_in_order`] for jobs with any number of results.
///
/// A result is consumed as soon as those before it are, even while `jobs` waits for input. Only a few are made ahead
/// of `consume`, so memory stays flat.
pub fn flat_map_in_order<Job, Done: Send, Worker: FnMut(Job, Emit<'_, Done>), E: From<Error>>(
    mut jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    new_worker: impl Fn() -> Worker + Sync,
    mut consume: impl FnMut(Done) -> Result<(), E>,
) -> Result<(), E> {
    if threads <= 1 {
        let mut worker = new_worker();
        return jobs.try_for_each(|job| {
            let mut outcome = Ok(());
            worker(job, &mut |done| {
                if outcome.is_ok() {
                    outcome = consume(done);
                }
                if outcome.is_ok() { Ok(()) } else { Err(unwanted()) }
            });
            outcome
        });
    }
    let jobs = Mutex::new(jobs.fuse());
    std::thread::scope(|scope| {
        let (queue, turns) = sync_channel(threads * JOBS_AHEAD);
        for _ in 0..threads {
            let (queue, jobs, new_worker) = (queue.clone(), &jobs, &new_worker);
            // The turn is queued under the lock, so the queue has the order of the jobs.
            let take = move || {
                let mut jobs = jobs.lock().ok()?;
                let job = jobs.next()?;
                let (results, turn) = sync_channel(RESULTS_AHEAD);
                queue.send(turn).ok().map(|()| (job, results))
            };
            let work = move || {
                let mut worker = None;
                while let Some((job, results)) = take() {
                    worker.get_or_insert_with(new_worker)(job, &mut |done| results.send(done).map_err(|_| unwanted()));
                }
            };
            std::thread::Builder::new().spawn_scoped(scope, work).map_err(Error::from)?;
        }
        drop(queue);
        turns.into_iter().flatten().try_for_each(consume)
    })
}

/// Runs `produce` on a thread of its own, while this one consumes what it gives.
pub fn produce_ahead<Item: Send>(
    produce: impl FnOnce(Emit<'_, Item>) -> crate::Result<()> + Send,
    consume: impl FnMut(Item) -> crate::Result<()>,
) -> crate::Result<()> {
    /// Enough items to hide the cost of waking a thread.
    const BATCH: usize = 64;
    std::thread::scope(|scope| {
        let (sender, batches) = sync_channel(RESULTS_AHEAD);
        let producer = std::thread::Builder::new().spawn_scoped(scope, move || {
            let mut batch = Vec::new();
            let outcome = produce(&mut |item| {
                batch.push(item);
                if batch.len() < BATCH {
                    Ok(())
                } else {
                    sender.send(std::mem::take(&mut batch)).map_err(|_| unwanted())
                }
            });
            _ = sender.send(batch);
            outcome
        })?;
        let consumed = batches.into_iter().flatten().try_for_each(consume);
        consumed.and(producer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn unwanted() -> Error {
    Error::Invalid("the output is closed".into())
}
