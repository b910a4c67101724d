//! The move generator. It is compiled for each size of set and each instruction set, and reached
//! through one indirect call.

mod bulk;
mod generate;
mod ground;
mod interface;
mod machine;
mod raids;
mod rays;
mod singly;

use alloc::{boxed::Box, sync::Arc};

pub(crate) use interface::Engine;
use machine::Machine;

use crate::cpu::Portable;
use crate::data::GameData;
use crate::plan::{self, Plan, Unplanned};
use crate::rules;
use crate::tables::{Shortcuts, Tables};

/// A game's start position. `portable` leaves the processor's special instructions unused.
pub(crate) fn start(data: Arc<GameData>, portable: bool) -> Box<dyn Engine> {
    sized(&rules::shortcuts(&data), data, portable)
}

pub(crate) fn start_without_shortcuts(data: Arc<GameData>) -> Box<dyn Engine> {
    sized(&Shortcuts::none(&data.rules), data, false)
}

/// Whether every game gets lookup tables. Each width of set is a copy of the generator, and
/// WebAssembly is downloaded, so there only a module that calls [`start_tabled`] holds the copies.
pub(crate) const ALWAYS_TABLED: bool = !cfg!(target_family = "wasm");

/// The start position of a game of at most 256 cells, with lookup tables on every target.
pub(crate) fn start_tabled(data: Arc<GameData>) -> Box<dyn Engine> {
    tabled(&rules::shortcuts(&data), data, false)
}

fn sized(shortcuts: &Shortcuts, data: Arc<GameData>, portable: bool) -> Box<dyn Engine> {
    match data.cells.len() {
        ..=256 if ALWAYS_TABLED => tabled(shortcuts, data, portable),
        257..=512 if ALWAYS_TABLED => large::<8>(shortcuts, data, false),
        _ => large::<64>(shortcuts, data, false),
    }
}

fn tabled(shortcuts: &Shortcuts, data: Arc<GameData>, portable: bool) -> Box<dyn Engine> {
    match data.cells.len() {
        ..=64 => fastest::<1, Unplanned>(Tables::new(data, shortcuts, false), portable),
        65..=128 => fastest::<2, Unplanned>(Tables::new(data, shortcuts, false), portable),
        _ => fastest::<4, Unplanned>(Tables::new(data, shortcuts, false), portable),
    }
}

/// A game's start position with no lookup tables and no rays.
pub(crate) fn start_walking(data: Arc<GameData>) -> Box<dyn Engine> {
    large::<64>(&rules::shortcuts(&data), data, true)
}

/// Rays and walks gain little from special instructions.
fn large<const N: usize>(
    shortcuts: &Shortcuts,
    data: Arc<GameData>,
    walks: bool,
) -> Box<dyn Engine> {
    Machine::<N, _, Unplanned>::start(Portable, Tables::new(data, shortcuts, walks))
}

/// A game's start position, run by code that is compiled for its plan if that still fits.
pub(crate) fn start_planned<P: Plan>(data: Arc<GameData>) -> Box<dyn Engine> {
    // Only the branch for the plan's size is compiled.
    let planned = if const { plan::kinds::<P>() == 0 } {
        None
    } else if const { P::WORDS == 1 } {
        planned::<1, P>(&data)
    } else if const { P::WORDS == 2 } {
        planned::<2, P>(&data)
    } else if const { P::WORDS == 4 } {
        planned::<4, P>(&data)
    } else {
        None
    };
    planned.unwrap_or_else(|| start(data, false))
}

fn planned<const N: usize, P: Plan>(data: &Arc<GameData>) -> Option<Box<dyn Engine>> {
    let tables = (data.cells.len() <= 64 * N)
        .then(|| Tables::<N>::new(data.clone(), &rules::shortcuts(data), false))?;
    (plan::of(&tables) == P::METHODS).then(|| fastest::<N, P>(tables, false))
}

#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn fastest<const N: usize, P: Plan>(tables: Tables<N>, portable: bool) -> Box<dyn Engine> {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = crate::cpu::Modern::detect().filter(|_| !portable) {
        return Machine::<N, _, P>::start(cpu, tables);
    }
    Machine::<N, _, P>::start(Portable, tables)
}
