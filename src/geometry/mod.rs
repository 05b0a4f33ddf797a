//! Geometry on the CPU, for the code that reads and surveys models.

pub mod back_to_back;
pub mod bounds;
pub mod bvh;
pub mod enclosure;
pub mod flood;
pub mod solid;
pub mod transform;
