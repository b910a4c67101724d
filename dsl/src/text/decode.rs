//! Bytes to text.

use crate::Diagnostic;

/// The most bytes that an input file may have. Read one more, and [`decode`] names the limit.
pub const FILE_BYTES: usize = 16 << 20;

/// What Windows-1252 puts at 0x80 to 0x9F, where Latin-1 has control characters.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// Reads a file as UTF-8, UTF-16 or Windows-1252, and ends its lines with LF.
pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    if bytes.len() > FILE_BYTES {
        let message = format!("the input is larger than the limit of {} MiB", FILE_BYTES >> 20);
        return Err(Diagnostic::error("file-size", message));
    }
    let text = match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => narrow(rest),
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes)?,
        _ if mostly_zero(bytes, 1) => wide(bytes, u16::from_le_bytes)?,
        _ if mostly_zero(bytes, 0) => wide(bytes, u16::from_be_bytes)?,
        _ => narrow(bytes),
    };
    // DOS editors end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if is_binary(text) {
        return Err(not_text(bytes));
    }
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into()
    })
}

/// UTF-8, with any other byte read as Windows-1252: files pasted together hold both.
fn narrow(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| match byte {
            0x80..=0x9F => WINDOWS_1252[usize::from(byte - 0x80)],
            _ => char::from(byte),
        }));
    }
    text
}

fn wide(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Diagnostic> {
    let (units, rest) = bytes.as_chunks::<2>();
    let text: Result<String, _> = char::decode_utf16(units.iter().copied().map(unit)).collect();
    text.ok().filter(|_| rest.is_empty()).ok_or_else(|| {
        Diagnostic::error("not-text", "the input begins as UTF-16, but is damaged or cut short")
            .with_note("save it again, as UTF-8")
    })
}

/// Whether most bytes at even or at odd offsets are zero, as in UTF-16 without a byte order mark.
fn mostly_zero(bytes: &[u8], parity: usize) -> bool {
    let (units, _) = bytes[..bytes.len().min(1024)].as_chunks::<2>();
    let narrow = units.iter().filter(|unit| unit[parity] == 0 && unit[1 - parity] != 0);
    narrow.count() * 2 > units.len()
}

fn is_binary(text: &str) -> bool {
    let controls = text.bytes().filter(|byte| *byte < b' ' && !b"\t\n\x0b\x0c\r".contains(byte));
    text.contains('\0') || controls.count() > 2 + text.len() / 32
}

fn not_text(bytes: &[u8]) -> Diagnostic {
    let note = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            "it is an archive or an office document: save the definition as plain text"
        }
        [b'%', b'P', b'D', b'F', ..] => "it is a PDF: copy the definition into a text file",
        [0x1F, 0x8B, ..] => "it is compressed with gzip: unpack it first",
        _ => "files are read as UTF-8, UTF-16 or Windows-1252",
    };
    Diagnostic::error("not-text", "the input is binary data, not text").with_note(note)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "Éléphant – “E”\r\nfiles=8\rranks=8\n";
        let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            mark.encode_utf16().chain(text.encode_utf16()).flat_map(bytes).collect()
        };
        let forms = [
            text.as_bytes().to_vec(),
            format!("\u{feff}{text}").into_bytes(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
            utf16("", u16::to_be_bytes),
            b"\xc9l\xe9phant \x96 \x93E\x94\r\nfiles=8\rranks=8\n\x1a".to_vec(),
        ];
        for bytes in forms {
            assert_eq!(decode(&bytes).unwrap(), "Éléphant – “E”\nfiles=8\nranks=8\n");
        }
    }

    #[test]
    fn refuses_what_is_not_text() {
        let code = |bytes: &[u8]| decode(bytes).unwrap_err().code;
        assert_eq!(code(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), "not-text");
        assert_eq!(code(b"\xff\xfea\0b"), "not-text");
        assert_eq!(code(&vec![b' '; FILE_BYTES + 1]), "file-size");
        assert_eq!(decode(b"").unwrap(), "");
    }
}
