//! Geometry on the CPU, for the code that reads and surveys models.

pub mod back_to_back;
pub mod bounds;
pub mod bvh;
pub mod enclosure;
pub mod flood;
pub mod solid;
pub mod transform;

/// The upper of the two middle values if their number is even, and `None` if there are none.
pub fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.collect();
    values.sort_unstable_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
