//! What can be told of a text without the grammar.

/// How deep parentheses may nest.
pub(super) const NESTING: usize = 32;

/// The bytes of a text that are neither in quotes nor in comments, with their places.
pub(super) fn code(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut quoted, mut comment, mut previous) = (false, false, b' ');
    text.bytes().enumerate().filter(move |&(_, byte)| {
        let escaped = quoted && previous == b'\\';
        match byte {
            b'\n' => (quoted, comment) = (false, false),
            b'"' if !comment && !escaped => quoted = !quoted,
            b'#' if !quoted && !previous.is_ascii_alphanumeric() => comment = true,
            _ => {}
        }
        previous = if escaped { b' ' } else { byte };
        !quoted && !comment
    })
}

/// The first parenthesis that nests too deep.
pub(super) fn too_deep(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    code(text).find_map(|(at, byte)| {
        depth = (depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
        (depth > NESTING).then_some(at)
    })
}

/// Where reading goes on after a fault at `from` in the statement at `start`: at the end of that
/// line, or of the block that the statement opens.
pub(super) fn end_of_fault(text: &str, start: usize, from: usize, in_block: bool) -> usize {
    let (mut depth, mut previous, mut line_end) = (0usize, b' ', None);
    let rest = &text[start..];
    let end = code(rest).find_map(|(at, byte)| {
        let past = start + at >= from && at > 0;
        let stops = match byte {
            b'{' if line_end.is_some() && depth > 0 => return line_end,
            b'{' => {
                depth += 1;
                false
            }
            b'}' if depth > 0 => {
                depth -= 1;
                false
            }
            b'}' => in_block,
            b'\n' if past => {
                line_end.get_or_insert(at);
                depth == 0 && previous != b','
            }
            _ => false,
        };
        previous = if byte == b' ' { previous } else { byte };
        (stops && past).then_some(at)
    });
    start + end.or(line_end.filter(|_| depth > 0)).unwrap_or(rest.len())
}
