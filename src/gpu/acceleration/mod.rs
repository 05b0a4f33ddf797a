//! Acceleration structures: a BLAS holds triangles, and a TLAS holds instances of BLASes. The driver
//! builds them, or for the compute back end the CPU does. Any thread may build while another draws.

mod bvh;
mod compute;
mod driver;

use std::sync::Arc;

use anyhow::Result;
use glam::{Affine3A, Vec3};
use obvhs::aabb::Aabb;

use super::adapter::Backend;
use super::buffer::Buffer;
use super::commands::Commands;
use super::device::Gpu;
use super::layout::Address;

/// Indexed triangles. Shaders know each by its index in `corners`.
pub struct Triangles {
    pub positions: Vec<Vec3>,
    pub corners: Vec<[u32; 3]>,
    /// The triangles before this one are opaque. The others are alpha-tested by the shader.
    pub first_cut_out: u32,
}

/// Either level of acceleration structure.
struct Structure {
    address: u64,
    /// The bounds of a BLAS's triangles, if it has any. Only the compute back end keeps them.
    bounds: Option<Aabb>,
    _storage: Storage,
}

enum Storage {
    Driver { _built: driver::Built },
    Bvh { _nodes: Buffer },
}

pub struct Blas(Structure);

impl Blas {
    /// One for each of `meshes`. It waits for the GPU once, to learn their compacted sizes.
    pub fn build_all(gpu: &Arc<Gpu>, meshes: &[Triangles]) -> Result<Vec<Self>> {
        let built = match gpu.backend() {
            Backend::Compute => compute::build_blases(gpu, meshes),
            _ => driver::build_blases(gpu, meshes),
        };
        Ok(built?.into_iter().map(Self).collect())
    }
}

#[derive(Clone, Copy)]
pub struct TlasInstance {
    parent_from_local: Affine3A,
    label: u32,
    address: u64,
    bounds: Option<Aabb>,
}

impl TlasInstance {
    /// `label` is its custom index, of 24 bits, which shaders see as a hit's mesh.
    pub fn new(Blas(blas): &Blas, parent_from_local: Affine3A, label: u32) -> Self {
        Self { parent_from_local, label, address: blas.address, bounds: blas.bounds }
    }
}

pub struct Tlas(Structure);

impl Tlas {
    /// Records its build, for later submissions to trace. Its BLASes must outlive it. Shaders see
    /// an instance's index as a hit's instance. With no instances, every ray misses.
    pub fn build(commands: &mut Commands, instances: &[TlasInstance]) -> Result<Self> {
        let built = match commands.gpu.backend() {
            Backend::Compute => compute::build_tlas(&commands.gpu, instances),
            _ => driver::build_tlas(commands, instances),
        };
        built.map(Self)
    }

    pub fn address(&self) -> Address {
        self.0.address.into()
    }
}
