//! The `tables` form of a game: compact, versioned and the same on every machine.
//!
//! A file is the magic bytes, the version, the game, and a checksum of all that. Lookup indexes
//! are not stored, so the runtime is free to change them. `docs/exports/tables.md` has the layout.

mod codec;
mod layout;
#[cfg(test)]
mod tests;
mod validate;

use alloc::vec::Vec;
use core::fmt;

use codec::{Reader, Stored};
pub use validate::validate;
pub(crate) use validate::validate_setup;

use crate::data::GameData;
use crate::limits;

/// How every file starts. The first byte is not text, and the rest shows a change of line ends.
pub const MAGIC: &[u8; 8] = b"\x89betza\r\n";
const VERSION: u32 = 1;

/// Why a game's tables cannot be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// The bytes do not start as a tables file does.
    NotTables,
    /// The file is of this format version, which a later release wrote.
    Version(u32),
    /// The file was cut short or altered.
    Damaged,
    /// The tables would take more than [`limits::TABLE_BYTES`], or too long to build.
    TooLarge,
    /// The tables do not describe a game. This part of them is at fault.
    Invalid(&'static str),
}

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LoadError::NotTables => write!(formatter, "this is not a tables file"),
            LoadError::Version(version) => write!(
                formatter,
                "the tables are of format version {version}, and this release reads {VERSION}"
            ),
            LoadError::Damaged => write!(formatter, "the tables were cut short or altered"),
            LoadError::TooLarge => {
                write!(formatter, "the tables pass the limit of {} MiB", limits::TABLE_BYTES >> 20)
            }
            LoadError::Invalid(fault) => write!(formatter, "the tables are not valid: {fault}"),
        }
    }
}

impl core::error::Error for LoadError {}

/// A game as the bytes of a file.
pub fn encode(data: &GameData) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    bytes.extend(VERSION.to_le_bytes());
    data.put(&mut bytes);
    bytes.extend(checksum(&bytes).to_le_bytes());
    bytes
}

/// The game in a file, validated. It takes no more memory than [`limits::TABLE_BYTES`].
pub fn decode(bytes: &[u8]) -> Result<GameData, LoadError> {
    if !bytes.starts_with(MAGIC) {
        let cut = !bytes.is_empty() && MAGIC.starts_with(bytes);
        return Err(if cut { LoadError::Damaged } else { LoadError::NotTables });
    }
    if bytes.len() > limits::TABLE_BYTES {
        return Err(LoadError::TooLarge);
    }
    let (body, sum) = bytes.split_last_chunk().ok_or(LoadError::Damaged)?;
    let versioned = body.get(MAGIC.len()..).and_then(<[u8]>::split_first_chunk);
    let (version, game) = versioned.ok_or(LoadError::Damaged)?;
    // Every version ends in this checksum, so that damage is never taken for a later version.
    if checksum(body) != u32::from_le_bytes(*sum) {
        return Err(LoadError::Damaged);
    }
    match u32::from_le_bytes(*version) {
        VERSION => {}
        other => return Err(LoadError::Version(other)),
    }
    let mut reader = Reader::new(game);
    let data = GameData::take(&mut reader)?;
    reader.finish()?;
    validate(&data)?;
    Ok(data)
}

/// CRC-32, as zlib computes it.
fn checksum(bytes: &[u8]) -> u32 {
    static TABLE: [u32; 256] = {
        let mut table = [0; 256];
        let mut byte = 0;
        while byte < 256 {
            let (mut sum, mut bit) = (byte as u32, 0);
            while bit < 8 {
                sum = (sum >> 1) ^ ((sum & 1) * 0xedb8_8320);
                bit += 1;
            }
            table[byte] = sum;
            byte += 1;
        }
        table
    };
    !bytes.iter().fold(!0, |sum, &byte| TABLE[usize::from(sum as u8 ^ byte)] ^ (sum >> 8))
}
