//! Where imports come from.

use betza_dsl::text::embedded::Bundle;

/// Gives the files that a file imports.
pub trait Files {
    /// Reads `path`, as it is written in the file named `from`. Gives a name that identifies the
    /// file and its bytes, or the reason why it cannot be read.
    fn read(&mut self, from: &str, path: &str) -> Result<(String, Vec<u8>), String>;
}

/// For text that stands alone.
#[derive(Clone, Copy, Debug)]
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&mut self, _from: &str, _path: &str) -> Result<(String, Vec<u8>), String> {
        Err("only built-in files can be read here".to_owned())
    }
}

/// The files that a rules page holds. A page stands alone, so it reads no others.
pub struct Held<'a> {
    /// The page's name.
    pub page: &'a str,
    /// What it holds.
    pub bundle: &'a Bundle,
}

impl Files for Held<'_> {
    fn read(&mut self, _from: &str, path: &str) -> Result<(String, Vec<u8>), String> {
        let found = self.bundle.files.iter().find(|(name, _)| name == path);
        let (name, text) = found.ok_or("the page holds no such file")?;
        Ok((format!("{}#{name}", self.page), text.clone().into_bytes()))
    }
}
