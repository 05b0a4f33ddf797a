//! Summaries of lists of figures.

use serde::Serialize;

/// Percentiles by nearest rank, so each is a figure that was really measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Percentiles {
    pub p50: f64,
    pub p95: f64,
    pub p99: f64,
    pub max: f64,
}

impl Percentiles {
    pub fn of(figures: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut sorted: Vec<f64> = figures.into_iter().collect();
        sorted.sort_unstable_by(f64::total_cmp);
        let max = *sorted.last()?;
        let at = |percent: usize| sorted[(sorted.len() * percent).div_ceil(100) - 1];
        Some(Self { p50: at(50), p95: at(95), p99: at(99), max })
    }

    /// The 95th and the 99th, each only if `count` figures leave at least one above it.
    pub fn tails(self, count: usize) -> [Option<f64>; 2] {
        [(count >= 20).then_some(self.p95), (count >= 100).then_some(self.p99)]
    }
}

pub fn mean(figures: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) =
        figures.into_iter().fold((0.0, 0_u64), |(sum, count), figure| (sum + figure, count + 1));
    (count > 0).then(|| sum / count as f64)
}

/// The least and the greatest.
pub fn range(figures: impl IntoIterator<Item = f64>) -> Option<[f64; 2]> {
    let ranges = figures.into_iter().map(|figure| [figure; 2]);
    ranges.reduce(|[low, high], [figure, _]| [low.min(figure), high.max(figure)])
}

/// Whether the ranges of two lists of figures meet.
pub fn overlap(one: &[f64], other: &[f64]) -> bool {
    let ranges = range(one.iter().copied()).zip(range(other.iter().copied()));
    ranges.is_some_and(|(one, other)| one[0] <= other[1] && other[0] <= one[1])
}

/// Of some ratios, the one that is farthest from agreement.
pub fn farthest_from_one(ratios: impl IntoIterator<Item = f64>) -> Option<f64> {
    ratios.into_iter().max_by(|a, b| (a - 1.0).abs().total_cmp(&(b - 1.0).abs()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_nearest_ranks() {
        let of = |count: u32| Percentiles::of((1..=count).rev().map(f64::from));
        assert_eq!(of(200), Some(Percentiles { p50: 100.0, p95: 190.0, p99: 198.0, max: 200.0 }));
        assert_eq!(of(3), Some(Percentiles { p50: 2.0, p95: 3.0, p99: 3.0, max: 3.0 }));
        assert_eq!(of(1).map(|single| single.p50), Some(1.0));
        assert_eq!(of(0), None);
    }

    #[test]
    fn no_figures_have_no_summary() {
        let figures = [1.25, 0.5, 1.25];
        assert_eq!((mean(figures), range(figures)), (Some(1.0), Some([0.5, 1.25])));
        assert_eq!(farthest_from_one(figures), Some(0.5));
        assert_eq!((mean([]), range([]), farthest_from_one([])), (None, None, None));
    }
}
