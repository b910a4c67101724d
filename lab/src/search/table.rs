//! What is remembered of positions that have been searched.

use betza_runtime::PackedMove;

/// How a score stands to the true one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    None,
    AtLeast,
    AtMost,
    Exact,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub key: u64,
    pub best: Option<PackedMove>,
    pub score: i32,
    pub depth: i8,
    pub bound: Bound,
}

/// Pairs of entries: the first keeps the deeper search, and the second the later.
pub(super) struct Table(Vec<[Entry; 2]>);

impl Table {
    pub fn new(bytes: usize) -> Table {
        Table(vec![Default::default(); (bytes / size_of::<[Entry; 2]>()).max(1)])
    }

    pub fn clear(&mut self) {
        self.0.fill(Default::default());
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        self.0[self.place(key)].into_iter().find(|it| it.key == key && it.bound != Bound::None)
    }

    pub fn put(&mut self, mut entry: Entry) {
        entry.best = entry.best.or_else(|| self.get(entry.key)?.best);
        let place = self.place(entry.key);
        let [deep, late] = &mut self.0[place];
        if deep.key == entry.key || entry.depth >= deep.depth {
            *deep = entry;
        } else {
            // So an entry of a position that is long past gives way in the end.
            deep.depth -= 1;
            *late = entry;
        }
    }

    fn place(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }
}
