//! Messages on a stream. `lsp_server`'s own reader would end at the first bad one, and would
//! allocate whatever a header says.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

/// Room for the largest file that is read, with its escapes.
const BODY_BYTES: u64 = 64 << 20;
const LENGTH: &str = "content-length:";

/// The body of a message, or why it has none.
pub type Frame = Result<Vec<u8>, String>;

/// The next message, unless the stream ends first.
pub fn read(input: &mut dyn BufRead) -> io::Result<Option<Frame>> {
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        if input.take(BODY_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(line.trim_ascii()).to_ascii_lowercase();
        if line.is_empty() && has_header {
            break;
        }
        has_header |= !line.is_empty();
        // What is left of a message with a wrong length may stand before it.
        if let Some((_, number)) = line.rsplit_once(LENGTH) {
            length = number.trim().parse().ok();
        }
    }
    let Some(length) = length else {
        return Ok(Some(Err("the message has no Content-Length that is a number".to_owned())));
    };
    let (mut body, mut bytes) = (input.take(length), Vec::new());
    if length > BODY_BYTES {
        io::copy(&mut body, &mut io::sink())?;
        return Ok(Some(Err(format!("the message is over the limit of {} MiB", BODY_BYTES >> 20))));
    }
    body.read_to_end(&mut bytes)?;
    Ok((body.limit() == 0).then_some(Ok(bytes)))
}

pub fn write(message: &Value, output: &mut dyn Write) -> io::Result<()> {
    let body = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())
}
