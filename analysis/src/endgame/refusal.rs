//! Words for an ending that is not solved.

use betza_compiler::compile;
use betza_dsl::Diagnostic;
use betza_lab::endgame::{MEN, Refusal};

/// The error for an ending of so many men, which may have so many bytes.
pub fn refused(refusal: Refusal, men: usize, memory: u64) -> Diagnostic {
    match refusal {
        Refusal::Moves(limit) => compile::past_limit(limit),
        Refusal::Rule(what) => {
            Diagnostic::error("endgame-rules", format!("an ending with {what} cannot be solved"))
                .with_note(
                    "its positions must be no more than two sides' men, their cells and the turn",
                )
        }
        Refusal::Size { bytes, is_partial } => {
            let is_beyond = is_partial || bytes >= (1u64 << 60) as f64;
            let (about, need) = (if is_beyond { "over" } else { "about" }, amount(bytes));
            let message = match men > MEN {
                true => {
                    format!("{men} men are past the limit of {MEN}, and would need {about} {need}")
                }
                false => format!(
                    "this ending would need {about} {need} of memory, and may have {}",
                    amount(memory as f64)
                ),
            };
            Diagnostic::error("endgame-limit", message)
        }
    }
}

/// Bytes, rounded up.
fn amount(bytes: f64) -> String {
    let mut number = bytes / f64::from(1 << 20);
    for unit in ["MiB", "GiB", "TiB", "PiB"] {
        let tenths = (10.0 * number).ceil() as u64;
        match tenths {
            ..100 if !tenths.is_multiple_of(10) => {
                return format!("{}.{} {unit}", tenths / 10, tenths % 10);
            }
            ..10_240 => return format!("{} {unit}", tenths.div_ceil(10)),
            _ => number /= 1024.0,
        }
    }
    "1 EiB".to_owned()
}
