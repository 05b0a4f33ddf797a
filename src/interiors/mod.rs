//! The technique as data and maths, with no GPU and no files.
//!
//! Room space is in metres. The middle of the floor's front edge is the origin, Y is up and the
//! front faces +Z, so a room of size (W, H, D) spans x in ±W/2, y in 0..H and z in -D..0.

pub mod hash;
mod kind;
pub mod layers;
pub mod schedule;
pub mod texels;
pub mod window;

pub use kind::{MOST_MOVERS, Motion, Mover, RoomKind, SHELL_THICKNESS};
