//! Moves that have been handed out before. Making the objects is most of the cost of a list.

use std::sync::Mutex;

use betza::PackedMove;
use betza::compat::UciList;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::moves::Move;

const BITS: u32 = 14;

/// A game's bare moves, each in the place of its hash.
#[derive(Default)]
pub struct Shelf(Mutex<Vec<Option<Py<Move>>>>);

impl Shelf {
    /// A list of moves. `make` gives those that are not at hand.
    pub fn list<'py>(
        &self,
        py: Python<'py>,
        moves: &UciList,
        make: impl Fn((&str, PackedMove)) -> Move,
    ) -> PyResult<Bound<'py, PyList>> {
        // Making an object may run other Python, so waiting for the lock could be for ever.
        let Ok(mut places) = self.0.try_lock() else {
            return PyList::new(py, moves.iter().map(make));
        };
        places.resize_with(1 << BITS, || None);
        let mut listed = Vec::with_capacity(moves.iter().len());
        for (text, packed) in moves.iter() {
            let place = &mut places[index(packed)];
            listed.push(match place.as_ref().filter(|kept| kept.get().is(text, packed)) {
                Some(kept) => kept.bind(py).clone(),
                None => {
                    let made = Bound::new(py, make((text, packed)))?;
                    if packed.is_bare() {
                        *place = Some(made.clone().unbind());
                    }
                    made
                }
            });
        }
        PyList::new(py, listed)
    }
}

fn index(packed: PackedMove) -> usize {
    (packed.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BITS)) as usize
}
