//! From a building's panes to its rooms: where each goes, and its kind, lamps and curtains.

pub mod assignment;
pub mod building;
