//! URIs, paths, and files that stand for the built-in texts.

use std::io;
use std::path::Path;

use betza::editing::{Origin, Text};
use lsp_types::Uri;
use percent_encoding::{
    AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode,
};
use tempfile::TempDir;

/// What no URI may hold, and some clients leave as it is.
const FORBIDDEN: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');
const IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// A client's URI, with the escapes that it should have had.
pub fn escaped(uri: &str) -> String {
    utf8_percent_encode(uri, FORBIDDEN).to_string()
}

/// The path of a file on this machine.
pub fn path(uri: &Uri) -> Option<String> {
    let (scheme, rest) = uri.as_str().split_once(':')?;
    let rest = rest.strip_prefix("//localhost").or(rest.strip_prefix("//")).unwrap_or(rest);
    let path = percent_decode_str(rest).decode_utf8().ok()?;
    let from_drive = path.strip_prefix('/')?;
    let path = if cfg!(windows) { from_drive } else { &path };
    scheme.eq_ignore_ascii_case("file").then(|| path.to_owned())
}

/// Where a client's text is from. For one that is no file, its language stands for an extension.
pub fn origin(uri: &Uri, language: &str) -> Origin {
    path(uri).map(Origin::File).unwrap_or_else(|| {
        let name = uri.as_str().rsplit([':', '/']).next().unwrap_or_default();
        let extension = match language {
            _ if name.contains('.') => "",
            "betza" => ".betza",
            "ini" | "dosini" => ".ini",
            _ => "",
        };
        Origin::Untitled(format!("{}{extension}", percent_decode_str(name).decode_utf8_lossy()))
    })
}

pub fn of_path(path: &str) -> Option<Uri> {
    let path = match cfg!(windows) {
        true => format!("/{}", path.trim_start_matches(r"\\?\").replace('\\', "/")),
        false => path.to_owned(),
    };
    format!("file://{}", utf8_percent_encode(&path, IN_PATHS)).parse().ok()
}

/// Read-only copies of built-in texts, since clients can open only files. It is made when one is
/// first wanted, and removed with the server.
#[derive(Default)]
pub struct Shelf(Option<TempDir>);

impl Shelf {
    pub fn uri(&mut self, file: &str) -> io::Result<Uri> {
        let text = Text::built_in(file).ok_or(io::ErrorKind::NotFound)?;
        let folder = match &mut self.0 {
            Some(folder) if folder.path().exists() => folder,
            none => none.insert(TempDir::with_prefix("betza-built-in-")?),
        };
        let path = folder.path().join(file);
        if !path.exists() {
            std::fs::write(&path, text.written())?;
            let mut permissions = path.metadata()?.permissions();
            permissions.set_readonly(true);
            std::fs::set_permissions(&path, permissions)?;
        }
        Ok(path.to_str().and_then(of_path).ok_or(io::ErrorKind::InvalidFilename)?)
    }

    /// The name of the built-in text of which a file is the copy.
    pub fn holds(&self, path: &str) -> Option<String> {
        let folder = self.0.as_ref()?.path().canonicalize().ok()?;
        let file = Path::new(path).canonicalize().ok()?;
        Some(file.strip_prefix(folder).ok()?.to_str()?.to_owned())
    }
}
