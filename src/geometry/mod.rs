//! Geometry on the CPU, for the code that reads and surveys models.

pub mod solid;
pub mod transform;
pub mod tree;
