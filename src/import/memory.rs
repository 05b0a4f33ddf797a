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

impl Cost {
    /// The mesh, and what `inspect` or the search for panes builds over it.
    pub const IMPORT: Self =
        Self { verb: "loading", bytes_a_triangle: 200, bytes_a_vertex: VERTEX };
    /// Decoding one primitive, in double precision and with its tangents.
    pub const DECODE: Self = Self { verb: "decoding", bytes_a_triangle: 100, bytes_a_vertex: 300 };
    /// The copies that are clipped and joined into a room or made into a building, with their BVHs.
    pub const BUILD: Self =
        Self { verb: "placing", bytes_a_triangle: 200, bytes_a_vertex: 3 * VERTEX };
    /// Packed copies for the GPU, and the building of acceleration structures.
    pub const DRAW: Self =
        Self { verb: "drawing", bytes_a_triangle: 400, bytes_a_vertex: 2 * VERTEX };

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
    let mut trial = Vec::<u8>::new();
    let is_granted =
        usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    // Otherwise the optimiser may drop the allocation, and assume that it succeeds.
    std::hint::black_box(&trial);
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
