//! Builds the kinds of room that a scene file describes, from their models.

mod alpha_map;
mod build;
mod catalogue;
mod clip;
mod close;
mod colour;
mod cut_out;
mod face;
mod fittings;
pub mod gaps;
mod heighten;
mod lighting;
mod movers;
mod prelit;
mod shell;
mod siting;
pub mod squaring;
#[cfg(test)]
mod tests;
mod tidy;
pub mod walls;

pub use catalogue::{BUILT_IN_ROOMS, Catalogue, Offer};
pub use cut_out::cut_out;
pub use fittings::fitting_radius;
pub use heighten::heightened;
pub use lighting::usual_emission;

use crate::interiors::{RoomKind, SHELL_THICKNESS};
