//! Builds the kinds of room that a scene file describes, from their models.

mod alpha_map;
mod build;
mod catalogue;
mod clip;
mod close;
mod colour;
mod face;
mod fittings;
mod gaps;
mod lighting;
mod movers;
mod prelit;
mod shell;
mod siting;
#[cfg(test)]
mod tests;
mod tidy;
pub mod walls;

pub use catalogue::{BUILT_IN_ROOMS, Catalogue, Offer};

use crate::interiors::{RoomKind, SHELL_THICKNESS};
