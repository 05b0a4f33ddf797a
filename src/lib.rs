//! Lamplight draws a furnished room behind every window of a city.

mod engine;
mod interior;
mod measure;
mod scene;

pub use measure::flip::{FlipMap, flip};
pub use scene::Scene;
pub use scene::clock::{format_time, parse_time};
pub use scene::shot::{CameraPath, Shot};
