//! Interleaved timing. A machine's speed drifts, so only ratios within one round are compared.

use std::time::{Duration, Instant};

use anyhow::Result;

/// A count shorter than this is repeated.
const SHORTEST: Duration = Duration::from_millis(300);

/// Something that counts nodes.
pub type Counter<'a> = Box<dyn FnMut() -> Result<u64> + 'a>;

/// What a counter gave.
#[derive(Default)]
pub struct Timing {
    pub nodes: u64,
    /// Million nodes a second, in each round.
    rates: Vec<f64>,
}

/// Times each counter once in each round.
pub fn interleave(counters: &mut [Counter], rounds: u16) -> Result<Vec<Timing>> {
    let mut timings: Vec<Timing> = counters.iter().map(|_| Timing::default()).collect();
    for _ in 0..rounds {
        for (counter, timing) in counters.iter_mut().zip(&mut timings) {
            let (start, mut total) = (Instant::now(), 0);
            while start.elapsed() < SHORTEST {
                timing.nodes = counter()?;
                total += timing.nodes;
            }
            timing.rates.push(total as f64 / 1e6 / start.elapsed().as_secs_f64());
        }
    }
    Ok(timings)
}

impl Timing {
    pub fn rate(&self) -> f64 {
        median(self.rates.clone())
    }

    /// The median of the rounds' ratios to another counter.
    pub fn ratio(&self, other: &Timing) -> f64 {
        median(self.rates.iter().zip(&other.rates).map(|(own, other)| own / other).collect())
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[values.len() / 2] + values[(values.len() - 1) / 2]) / 2.0
}

pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
