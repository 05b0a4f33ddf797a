//! Acceleration structures. Any thread may build one while another draws.

mod compute;
mod driver;
mod tree;

use std::sync::Arc;

use anyhow::Result;
use glam::{Affine3A, Vec3};
use obvhs::aabb::Aabb;

use super::adapter::Backend;
use super::buffer::Buffer;
use super::device::Gpu;

/// Indexed triangles. Shaders know each by its index in `corners`.
pub struct Triangles {
    pub positions: Vec<Vec3>,
    pub corners: Vec<[u32; 3]>,
    /// The triangles before this one always stop a ray. The others ask the shader.
    pub first_cut_out: u32,
}

/// A structure of triangles, put into a structure of instances.
#[derive(Clone, Copy)]
pub struct Placement {
    parent_from_local: Affine3A,
    label: u32,
    address: u64,
    bounds: Option<Aabb>,
}

impl Placement {
    /// Shaders see `label`, which has 24 bits, as a hit's mesh.
    pub fn new(structure: &Structure, parent_from_local: Affine3A, label: u32) -> Self {
        Self { parent_from_local, label, address: structure.address, bounds: structure.bounds }
    }
}

pub struct Structure {
    /// The GPU time of the submission that made it, with any others that were made together.
    pub build_ms: f64,
    address: u64,
    /// Of the triangles, if there are any. Only the compute back end keeps it.
    bounds: Option<Aabb>,
    _storage: Storage,
}

enum Storage {
    Driver { _built: driver::Built },
    Tree { _nodes: Buffer },
}

impl Structure {
    /// One structure for each of `meshes`, all in one submission.
    pub fn of_triangles(gpu: &Arc<Gpu>, meshes: &[Triangles]) -> Result<Vec<Self>> {
        match gpu.backend() {
            Backend::Compute => compute::of_triangles(gpu, meshes),
            _ => driver::of_triangles(gpu, meshes),
        }
    }

    /// The placed structures must outlive this one. Shaders see a placement's index as a hit's
    /// instance. With no placements, every ray misses.
    pub fn of_placements(gpu: &Arc<Gpu>, placements: &[Placement]) -> Result<Self> {
        match gpu.backend() {
            Backend::Compute => compute::of_placements(gpu, placements),
            _ => driver::of_placements(gpu, placements),
        }
    }

    pub fn address(&self) -> u64 {
        self.address
    }
}

const _: fn() = || {
    fn crosses_threads<T: Send + Sync>() {}
    crosses_threads::<(Structure, Placement)>();
};
