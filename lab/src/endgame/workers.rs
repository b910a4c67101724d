//! Threads, and word of how far they are.

use std::num::NonZeroUsize;

/// How far the work is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The moves of so many parts of the ending are listed, of so many.
    Listed(usize, usize),
    /// All mates within so many moves are found.
    Mates(usize),
}

/// Who does the work.
pub struct Workers<'a> {
    #[cfg(feature = "threads")]
    pool: Option<rayon::ThreadPool>,
    pub(super) progress: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> Workers<'a> {
    /// So many threads, or one for each core. Without the feature `threads`, or if the system gives
    /// no more, the caller's does it all.
    #[cfg_attr(not(feature = "threads"), expect(unused_variables))]
    pub fn new(threads: Option<NonZeroUsize>, progress: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Workers {
            #[cfg(feature = "threads")]
            pool: crate::threads::pool(threads, 256),
            progress,
        }
    }

    /// The caller's thread, with no word of progress.
    pub fn alone() -> Workers<'static> {
        Workers::new(Some(NonZeroUsize::MIN), &|_| {})
    }

    /// Does the work on each item, which is given with its index.
    pub(super) fn each<T: Send>(&self, items: &mut [T], work: &(dyn Fn(usize, &mut T) + Sync)) {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            use rayon::prelude::*;
            let items = items.par_iter_mut().enumerate().with_max_len(4);
            return pool.install(|| items.for_each(|(index, item)| work(index, item)));
        }
        items.iter_mut().enumerate().for_each(|(index, item)| work(index, item));
    }
}
