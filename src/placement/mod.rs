//! From a building's panes to its rooms: where each goes, and its kind, lamps and curtains.

pub mod assignment;
pub mod building;
pub mod direction;
mod variants;

use anyhow::{Result, ensure};
use glam::DVec3;

/// The most metres from a window override's `near` to the window that it means.
pub const WINDOW_REACH: f64 = 15.0;

/// Refuses a `near` whose nearest window is `distance` metres away, if that is beyond `reach`.
pub fn check_near(near: DVec3, distance: f64, reach: f64, units: &str) -> Result<()> {
    ensure!(
        distance <= reach,
        "`near = {near}` is {distance:.0} m from the nearest window, and the limit is {reach} m; it is in {units}"
    );
    Ok(())
}
