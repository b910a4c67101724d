//! Threads for work that is shared between cores.

use std::num::NonZeroUsize;

const MOST_THREADS: usize = 1024;

/// As many threads as are wanted, or one for each core. None, if one will do or the system gives
/// no more.
pub fn pool(wanted: Option<NonZeroUsize>, tasks: usize) -> Option<rayon::ThreadPool> {
    let wanted = wanted.or_else(|| std::thread::available_parallelism().ok())?;
    let threads = Some(wanted.get().min(tasks).min(MOST_THREADS)).filter(|&count| count > 1)?;
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok()
}
