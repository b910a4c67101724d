//! The texts that are open, which stand in for their files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use betza_compiler::read::disk::Disk;
use betza_compiler::read::{Files, NoFiles};

use super::text::{Origin, Text};

/// The texts that are open in an editor.
#[derive(Clone, Debug, Default)]
pub struct Buffers(pub Vec<Arc<Text>>);

/// One name for a file, however it is reached and whether or not it has been saved yet.
pub fn identity(path: &Path) -> PathBuf {
    let unsaved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(unsaved).unwrap_or_else(|| path.to_owned())
}

/// The files that one text may import.
pub(super) struct Imports<'a> {
    buffers: &'a Buffers,
    has_folder: bool,
    /// The identity of each file that was asked for, even in vain.
    pub asked: Vec<PathBuf>,
}

impl<'a> Imports<'a> {
    pub fn new(text: &Text, buffers: &'a Buffers) -> Imports<'a> {
        Imports { buffers, has_folder: matches!(text.origin(), Origin::File(_)), asked: Vec::new() }
    }
}

impl Files for Imports<'_> {
    fn read(&mut self, from: &str, path: &str) -> Result<(String, Vec<u8>), String> {
        if !self.has_folder {
            return NoFiles.read(from, path);
        }
        let wanted = identity(&Path::new(from).parent().unwrap_or(Path::new("")).join(path));
        self.asked.push(wanted.clone());
        let open = self.buffers.0.iter().find(|text| match text.origin() {
            Origin::File(open) => identity(Path::new(open)) == wanted,
            _ => false,
        });
        match open {
            Some(text) => Ok((text.name(), text.written().into())),
            None => Ok((wanted.display().to_string(), Disk::default().read(from, path)?.1)),
        }
    }
}
