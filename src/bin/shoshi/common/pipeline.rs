//! Work on several threads, with the results in the order of the input.

use std::sync::Mutex;
use std::sync::mpsc::sync_channel;

use anyhow::{Context, Result};

/// How many jobs for each thread may be under way or waiting for their turn.
const BACKLOG: usize = 4;

/// Hands each job to one of `threads` workers, and each result to `consume` on the calling thread.
///
/// A result is consumed as soon as those before it are, even while `jobs` waits for input. Only a few jobs are
/// taken ahead of `consume`, so memory stays flat.
pub fn map_in_order<Job, Done: Send, Worker: FnMut(Job) -> Done>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    new_worker: impl Fn() -> Worker + Sync,
    mut consume: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    if threads <= 1 {
        return jobs.map(new_worker()).try_for_each(consume);
    }
    let jobs = Mutex::new(jobs.fuse());
    std::thread::scope(|scope| {
        let (queue, turns) = sync_channel(threads * BACKLOG);
        for _ in 0..threads {
            let (queue, jobs, new_worker) = (queue.clone(), &jobs, &new_worker);
            // The turn is queued under the lock, so the queue has the order of the jobs.
            let take = move || {
                let mut jobs = jobs.lock().ok()?;
                let job = jobs.next()?;
                let (done, turn) = sync_channel(1);
                queue.send(turn).ok().map(|()| (job, done))
            };
            let work = move || {
                let mut worker = None;
                while let Some((job, done)) = take() {
                    _ = done.send(worker.get_or_insert_with(new_worker)(job));
                }
            };
            std::thread::Builder::new().spawn_scoped(scope, work).context("cannot start a thread")?;
        }
        drop(queue);
        turns.into_iter().try_for_each(|turn| consume(turn.recv().context("a thread stopped")?))
    })
}
