//! Asks whether memory can be had before it is needed, since a failed allocation ends the process.

use anyhow::{Result, ensure};

use crate::mesh::{Mesh, Vertex};

/// How large a mesh is, or will be.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeshSize {
    pub triangles: usize,
    pub vertices: usize,
}

/// The memory that a step takes at its peak, beyond what is held already.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// What is done to the triangles, for the message.
    verb: &'static str,
    bytes_a_triangle: u64,
    bytes_a_vertex: u64,
}

const VERTEX: u64 = size_of::<Vertex>() as u64;

/// Each is above the peak of address space that was measured on smooth and on flat-shaded meshes.
impl Cost {
    /// The flattened mesh, and each triangle's node.
    pub const IMPORT: Self = Self::new("loading", 24, VERTEX);
    /// One primitive's attributes, in double precision and then as vertices.
    pub const DECODE: Self = Self::new("decoding", 100, 400);
    /// MikkTSpace's tables for one primitive.
    pub const TANGENTS: Self = Self::new("finding tangents for", 700, 2 * VERTEX);
    /// The BVHs and lists from which `inspect` makes its guesses, and turned copies of the mesh.
    pub const INSPECT: Self = Self::new("inspecting", 900, 3 * VERTEX);
    /// The copies that are clipped and joined into a room or made into a building, with their BVHs.
    pub const BUILD: Self = Self::new("placing", 700, 3 * VERTEX);
    /// Packed copies for the GPU, and acceleration structures, which a software driver keeps here too.
    pub const DRAW: Self = Self::new("drawing", 600, 3 * VERTEX);

    const fn new(verb: &'static str, bytes_a_triangle: u64, bytes_a_vertex: u64) -> Self {
        Self { verb, bytes_a_triangle, bytes_a_vertex }
    }

    /// Fails if the system would refuse that much now, as under a cap on the address space.
    pub fn check(self, size: MeshSize) -> Result<()> {
        let bytes = (size.triangles as u64)
            .saturating_mul(self.bytes_a_triangle)
            .saturating_add((size.vertices as u64).saturating_mul(self.bytes_a_vertex));
        ensure!(
            is_available(bytes),
            "there is not enough memory: {} {} triangles would take about {} MiB more",
            self.verb,
            size.triangles,
            bytes >> 20
        );
        Ok(())
    }
}

/// Reserves the memory and frees it again. It is never touched, so that takes no time.
pub fn is_available(bytes: u64) -> bool {
    // Linux refuses any one block larger than the machine's memory. Estimates run high, so two
    // blocks keep it from refusing a job that would fit.
    let mut halves = [Vec::<u8>::new(), Vec::new()];
    let is_granted = usize::try_from(bytes / 2)
        .is_ok_and(|bytes| halves.iter_mut().all(|half| half.try_reserve_exact(bytes).is_ok()));
    // Otherwise the optimiser may drop the allocation, and assume that it succeeds.
    std::hint::black_box(&halves);
    is_granted
}

impl MeshSize {
    pub fn of(mesh: &Mesh) -> Self {
        Self { triangles: mesh.triangles.len(), vertices: mesh.vertices.len() }
    }

    pub fn times(self, count: usize) -> Self {
        let [triangles, vertices] =
            [self.triangles, self.vertices].map(|n| n.saturating_mul(count));
        Self { triangles, vertices }
    }
}

impl std::ops::Add for MeshSize {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            triangles: self.triangles.saturating_add(other.triangles),
            vertices: self.vertices.saturating_add(other.vertices),
        }
    }
}

impl std::iter::Sum for MeshSize {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self::default(), |total, size| total + size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_no_machine_could_hold_gets_a_message_with_its_size() {
        Cost::DRAW.check(MeshSize { triangles: 1000, vertices: 3000 }).unwrap();
        let error = Cost::IMPORT.check(MeshSize { triangles: 1 << 50, vertices: 0 }).unwrap_err();
        assert!(error.to_string().contains(&format!("about {} MiB", 24_u64 << 30)), "{error}");
    }
}
