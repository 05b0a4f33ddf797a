//! Lamplight draws a furnished room behind every window of a city.

mod interior;
mod measure;
mod scene;

pub use measure::flip::{FlipMap, flip};
