//! The little linear algebra that the fit needs.

/// A symmetric matrix.
#[derive(Clone)]
pub(super) struct Matrix(pub Vec<Vec<f64>>);

impl Matrix {
    pub fn diagonal(entries: &[f64]) -> Matrix {
        let row = |at| {
            Vec::from_iter((0..entries.len()).map(|it| if it == at { entries[at] } else { 0.0 }))
        };
        Matrix((0..entries.len()).map(row).collect())
    }

    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        self.0.iter().map(|row| dot(row, vector)).collect()
    }

    /// The inverse of a positive definite matrix, which needs no search for pivots.
    pub fn inverse(mut self) -> Matrix {
        for at in 0..self.0.len() {
            let mut pivots = std::mem::take(&mut self.0[at]);
            let pivot = std::mem::replace(&mut pivots[at], 1.0);
            pivots.iter_mut().for_each(|entry| *entry /= pivot);
            for row in self.0.iter_mut().filter(|row| !row.is_empty()) {
                let factor = std::mem::take(&mut row[at]);
                row.iter_mut().zip(&pivots).for_each(|(entry, pivot)| *entry -= factor * pivot);
            }
            self.0[at] = pivots;
        }
        self
    }
}

pub(super) fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}
