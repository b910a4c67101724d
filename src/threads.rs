//! Threads for work that is shared between cores.

pub(crate) use betza_lab::threads::pool;
