//! Sets of cells, as slices of words. Their length is the board's, so one copy of the code serves all.

#[inline]
pub(super) fn has(set: &[u64], cell: usize) -> bool {
    set[cell / 64] >> (cell % 64) & 1 != 0
}

#[inline]
pub(super) fn insert(set: &mut [u64], cell: usize) {
    set[cell / 64] |= 1 << (cell % 64);
}

#[inline]
pub(super) fn remove(set: &mut [u64], cell: usize) {
    set[cell / 64] &= !(1 << (cell % 64));
}

#[inline]
pub(super) fn is_empty(set: &[u64]) -> bool {
    set.iter().all(|&word| word == 0)
}

#[inline]
pub(super) fn meet(one: &[u64], other: &[u64]) -> bool {
    one.iter().zip(other).any(|(one, other)| one & other != 0)
}

#[inline]
pub(super) fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

#[inline]
pub(super) fn intersect(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word &= other);
}

#[inline]
pub(super) fn subtract(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word &= !other);
}

pub(super) fn len(set: &[u64]) -> u64 {
    set.iter().map(|word| u64::from(word.count_ones())).sum()
}

pub(super) fn first(set: &[u64]) -> Option<usize> {
    let index = set.iter().position(|&word| word != 0)?;
    Some(index * 64 + set[index].trailing_zeros() as usize)
}

#[inline]
pub(super) fn each(set: &[u64], mut visit: impl FnMut(usize)) {
    for (index, mut word) in set.iter().copied().enumerate() {
        while word != 0 {
            visit(index * 64 + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

/// One of the sets that lie end to end in a slice.
#[inline]
pub(super) fn nth(sets: &[u64], index: usize, words: usize) -> &[u64] {
    &sets[index * words..][..words]
}

#[inline]
pub(super) fn nth_mut(sets: &mut [u64], index: usize, words: usize) -> &mut [u64] {
    &mut sets[index * words..][..words]
}
