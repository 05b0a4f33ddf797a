//! The structures that the driver builds, for ray queries and ray-tracing pipelines.

use std::sync::Arc;

use anyhow::Result;
use ash::vk;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};

use super::{Placement, Storage, Structure, Triangles};
use crate::gpu::{Buffer, Commands, Gpu};

/// `VkAccelerationStructureInstanceKHR`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    rows: [[f32; 4]; 3],
    label_and_mask: u32,
    flags: u32,
    structure: u64,
}

impl From<&Placement> for Instance {
    fn from(placement: &Placement) -> Self {
        let [x, y, z, _] = Mat4::from(placement.parent_from_local).transpose().to_cols_array_2d();
        Self {
            rows: [x, y, z],
            label_and_mask: placement.label | 0xFF << 24,
            flags: 0,
            structure: placement.address,
        }
    }
}

pub fn of_triangles(gpu: &Arc<Gpu>, meshes: &[Triangles]) -> Result<Vec<Structure>> {
    // Instances of an empty structure spoil lavapipe's tree, and so do inactive ones. No ray meets this.
    let speck = Triangles { positions: vec![Vec3::ZERO], corners: vec![[0; 3]], first_cut_out: 1 };
    let meshes: Vec<&Triangles> =
        meshes.iter().map(|mesh| if mesh.corners.is_empty() { &speck } else { mesh }).collect();
    let (built, build_ms) = build(gpu, |commands| {
        let positions: Vec<&[Vec3]> = meshes.iter().map(|mesh| &mesh.positions[..]).collect();
        let corners: Vec<&[[u32; 3]]> = meshes.iter().map(|mesh| &mesh.corners[..]).collect();
        let mut next_positions = commands.temporary(&positions.concat())?;
        let mut next_corners = commands.temporary(&corners.concat())?;
        let inputs = meshes.iter().map(|mesh| {
            let input = Input::triangles(mesh, next_positions, next_corners);
            next_positions += size_of_val(&mesh.positions[..]) as u64;
            next_corners += size_of_val(&mesh.corners[..]) as u64;
            input
        });
        Ok(inputs.collect())
    })?;
    Ok(compacted(gpu, &built)?.into_iter().map(|one| one.finish(build_ms)).collect())
}

pub fn of_placements(gpu: &Arc<Gpu>, placements: &[Placement]) -> Result<Structure> {
    let instances: Vec<Instance> = placements.iter().map(Instance::from).collect();
    let (mut built, build_ms) = build(gpu, |commands| {
        Ok(vec![Input::instances(commands.temporary(&instances)?, instances.len() as u32)])
    })?;
    Ok(built.remove(0).finish(build_ms))
}

/// What a structure is built from.
struct Input {
    level: vk::AccelerationStructureTypeKHR,
    geometries: Vec<vk::AccelerationStructureGeometryKHR<'static>>,
    ranges: Vec<vk::AccelerationStructureBuildRangeInfoKHR>,
}

impl Input {
    /// Geometry 0 is the opaque triangles, and geometry 1 the cut-out ones.
    fn triangles(mesh: &Triangles, positions: u64, corners: u64) -> Self {
        let data = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
            .vertex_format(vk::Format::R32G32B32_SFLOAT)
            .vertex_data(vk::DeviceOrHostAddressConstKHR { device_address: positions })
            .vertex_stride(size_of::<Vec3>() as u64)
            .max_vertex(mesh.positions.len().saturating_sub(1) as u32)
            .index_type(vk::IndexType::UINT32)
            .index_data(vk::DeviceOrHostAddressConstKHR { device_address: corners });
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::TRIANGLES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { triangles: data });
        let range = |first: u32, end: u32| {
            vk::AccelerationStructureBuildRangeInfoKHR::default()
                .primitive_count(end - first)
                .primitive_offset(first * size_of::<[u32; 3]>() as u32)
        };
        let mut input = Self {
            level: vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL,
            geometries: vec![geometry.flags(vk::GeometryFlagsKHR::OPAQUE)],
            ranges: vec![range(0, mesh.first_cut_out)],
        };
        let count = mesh.corners.len() as u32;
        if mesh.first_cut_out < count {
            input.geometries.push(geometry);
            input.ranges.push(range(mesh.first_cut_out, count));
        }
        input
    }

    fn instances(device_address: u64, count: u32) -> Self {
        let data = vk::AccelerationStructureGeometryInstancesDataKHR::default()
            .data(vk::DeviceOrHostAddressConstKHR { device_address });
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::INSTANCES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { instances: data });
        Self {
            level: vk::AccelerationStructureTypeKHR::TOP_LEVEL,
            geometries: vec![geometry],
            ranges: vec![
                vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count),
            ],
        }
    }

    fn info(&self) -> vk::AccelerationStructureBuildGeometryInfoKHR<'_> {
        let mut flags = vk::BuildAccelerationStructureFlagsKHR::PREFER_FAST_TRACE;
        if self.level == vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL {
            flags |= vk::BuildAccelerationStructureFlagsKHR::ALLOW_COMPACTION;
        }
        vk::AccelerationStructureBuildGeometryInfoKHR::default()
            .ty(self.level)
            .flags(flags)
            .geometries(&self.geometries)
    }
}

pub struct Built {
    gpu: Arc<Gpu>,
    raw: vk::AccelerationStructureKHR,
    scratch_bytes: u64,
    _buffer: Buffer,
}

impl Built {
    /// Sized for `input`, and yet to be filled.
    fn new(gpu: &Arc<Gpu>, input: &Input) -> Result<Self> {
        let counts: Vec<u32> = input.ranges.iter().map(|range| range.primitive_count).collect();
        let mut sizes = vk::AccelerationStructureBuildSizesInfoKHR::default();
        // SAFETY: there is a count for each geometry.
        unsafe {
            gpu.structures.get_acceleration_structure_build_sizes(
                vk::AccelerationStructureBuildTypeKHR::DEVICE,
                &input.info(),
                &counts,
                &mut sizes,
            );
        }
        let mut built = Self::empty(gpu, input.level, sizes.acceleration_structure_size)?;
        built.scratch_bytes = sizes.build_scratch_size;
        Ok(built)
    }

    fn empty(gpu: &Arc<Gpu>, level: vk::AccelerationStructureTypeKHR, bytes: u64) -> Result<Self> {
        let buffer = Buffer::new::<u8>(gpu, bytes as usize)?;
        let info = vk::AccelerationStructureCreateInfoKHR::default()
            .buffer(buffer.inner.raw)
            .size(bytes)
            .ty(level);
        // SAFETY: the buffer has the size asked for.
        let raw = unsafe { gpu.structures.create_acceleration_structure(&info, None) }?;
        Ok(Self { gpu: gpu.clone(), raw, scratch_bytes: 0, _buffer: buffer })
    }

    fn finish(self, build_ms: f64) -> Structure {
        let info = vk::AccelerationStructureDeviceAddressInfoKHR::default()
            .acceleration_structure(self.raw);
        // SAFETY: the structure is alive.
        let address =
            unsafe { self.gpu.structures.get_acceleration_structure_device_address(&info) };
        Structure { build_ms, address, bounds: None, _storage: Storage::Driver { _built: self } }
    }
}

impl Drop for Built {
    fn drop(&mut self) {
        // SAFETY: `Gpu::run` waits for its work, so the GPU is past the structure.
        unsafe { self.gpu.structures.destroy_acceleration_structure(self.raw, None) };
    }
}

/// One buffer that holds the scratch space of each build, and the address of each.
fn scratch_space(gpu: &Arc<Gpu>, sizes: &[u64]) -> Result<(Buffer, Vec<u64>)> {
    let alignment = gpu.ray_limits.scratch_alignment;
    let bytes: u64 = sizes.iter().map(|size| size + alignment).sum();
    let buffer = Buffer::new::<u8>(gpu, bytes as usize)?;
    let addresses = sizes.iter().scan(buffer.address(), |free, size| {
        let address = free.next_multiple_of(alignment);
        *free = address + size;
        Some(address)
    });
    let addresses = addresses.collect();
    Ok((buffer, addresses))
}

/// Also gives the GPU's milliseconds.
fn build(
    gpu: &Arc<Gpu>,
    upload: impl FnOnce(&mut Commands) -> Result<Vec<Input>>,
) -> Result<(Vec<Built>, f64)> {
    let mut built = Vec::new();
    let spent = gpu.run(|commands| {
        commands.pass("structures");
        let inputs = upload(commands)?;
        commands.barrier();
        built = inputs.iter().map(|input| Built::new(gpu, input)).collect::<Result<_>>()?;
        let sizes: Vec<u64> = built.iter().map(|one| one.scratch_bytes).collect();
        let (scratch, addresses) = scratch_space(gpu, &sizes)?;
        commands.temporaries.push(scratch);
        let infos = inputs.iter().zip(&built).zip(addresses).map(|((input, one), scratch)| {
            let scratch = vk::DeviceOrHostAddressKHR { device_address: scratch };
            input.info().dst_acceleration_structure(one.raw).scratch_data(scratch)
        });
        let infos: Vec<_> = infos.collect();
        let ranges: Vec<_> = inputs.iter().map(|input| &input.ranges[..]).collect();
        if !infos.is_empty() {
            // SAFETY: each structure was sized for its input, and inputs and scratch are kept.
            unsafe {
                gpu.structures.cmd_build_acceleration_structures(commands.raw(), &infos, &ranges)
            };
        }
        Ok(())
    })?;
    Ok((built, spent.passes.iter().map(|pass| pass.milliseconds).sum()))
}

/// Copies of bottom-level structures, without the room that their builds turned out not to need.
fn compacted(gpu: &Arc<Gpu>, built: &[Built]) -> Result<Vec<Built>> {
    let level = vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL;
    let copies =
        compacted_sizes(gpu, built)?.into_iter().map(|bytes| Built::empty(gpu, level, bytes));
    let copies = copies.collect::<Result<Vec<_>>>()?;
    gpu.run(|commands| {
        for (source, copy) in built.iter().zip(&copies) {
            let mode = vk::CopyAccelerationStructureModeKHR::COMPACT;
            let info = vk::CopyAccelerationStructureInfoKHR::default()
                .src(source.raw)
                .dst(copy.raw)
                .mode(mode);
            // SAFETY: the copy has the size that the driver asked for.
            unsafe { gpu.structures.cmd_copy_acceleration_structure(commands.raw(), &info) };
        }
        Ok(())
    })?;
    Ok(copies)
}

fn compacted_sizes(gpu: &Arc<Gpu>, built: &[Built]) -> Result<Vec<u64>> {
    let (mut sizes, count) = (vec![0; built.len()], built.len() as u32);
    if count == 0 {
        return Ok(sizes);
    }
    let handles: Vec<_> = built.iter().map(|one| one.raw).collect();
    let kind = vk::QueryType::ACCELERATION_STRUCTURE_COMPACTED_SIZE_KHR;
    let info = vk::QueryPoolCreateInfo::default().query_type(kind).query_count(count);
    // SAFETY: the structures are built, the pool has a query for each, and it outlives the work.
    unsafe {
        let pool = gpu.device.create_query_pool(&info, None)?;
        let asked = gpu.run(|commands| {
            gpu.device.cmd_reset_query_pool(commands.raw(), pool, 0, count);
            gpu.structures.cmd_write_acceleration_structures_properties(
                commands.raw(),
                &handles,
                kind,
                pool,
                0,
            );
            Ok(())
        });
        let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
        let read = asked
            .and_then(|_| Ok(gpu.device.get_query_pool_results(pool, 0, &mut sizes, flags)?));
        gpu.device.destroy_query_pool(pool, None);
        read.map(|()| sizes)
    }
}
