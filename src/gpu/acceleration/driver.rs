//! The BLASes and TLASes that the driver builds, for ray queries and ray-tracing pipelines.

use std::sync::Arc;

use anyhow::Result;
use ash::vk::{self, PipelineStageFlags2 as Stage};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};

use super::{Storage, Structure, TlasInstance, Triangles};
use crate::gpu::error::Checked;
use crate::gpu::{Buffer, Commands, Gpu};

/// `VkAccelerationStructureInstanceKHR`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    rows: [[f32; 4]; 3],
    label_and_mask: u32,
    flags: u32,
    blas: u64,
}

impl From<&TlasInstance> for Instance {
    fn from(instance: &TlasInstance) -> Self {
        let [x, y, z, _] = Mat4::from(instance.parent_from_local).transpose().to_cols_array_2d();
        Self {
            rows: [x, y, z],
            label_and_mask: instance.label | 0xFF << 24,
            flags: 0,
            blas: instance.address,
        }
    }
}

pub fn build_blases(gpu: &Arc<Gpu>, meshes: &[Triangles]) -> Result<Vec<Structure>> {
    if meshes.is_empty() {
        return Ok(Vec::new());
    }
    // Empty BLASes and inactive instances both spoil lavapipe's TLAS, so an empty mesh gets this
    // degenerate triangle, which no ray hits.
    let speck = Triangles { positions: vec![Vec3::ZERO], corners: vec![[0; 3]], first_cut_out: 1 };
    let inputs = meshes
        .iter()
        .map(|mesh| Input::triangles(gpu, if mesh.corners.is_empty() { &speck } else { mesh }));
    let inputs = inputs.collect::<Result<Vec<_>>>()?;
    let mut commands = gpu.record()?;
    let built = build(&mut commands, inputs)?;
    let level = vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL;
    let copies =
        compacted_sizes(commands, &built)?.into_iter().map(|bytes| Built::empty(gpu, level, bytes));
    let copies = copies.collect::<Result<Vec<_>>>()?;
    gpu.submit(|commands| {
        for (source, copy) in built.iter().zip(&copies) {
            let mode = vk::CopyAccelerationStructureModeKHR::COMPACT;
            let info = vk::CopyAccelerationStructureInfoKHR::default()
                .src(source.raw)
                .dst(copy.raw)
                .mode(mode);
            // SAFETY: the copy has the size that the driver asked for.
            unsafe { gpu.acceleration.cmd_copy_acceleration_structure(commands.raw, &info) };
        }
        Ok(())
    })?;
    Ok(copies.into_iter().map(Built::finish).collect())
}

pub fn build_tlas(commands: &mut Commands, instances: &[TlasInstance]) -> Result<Structure> {
    let instances: Vec<Instance> = instances.iter().map(Instance::from).collect();
    let input = Input::instances(&commands.gpu, &instances)?;
    Ok(build(commands, vec![input])?.remove(0).finish())
}

/// What a structure is built from.
struct Input {
    level: vk::AccelerationStructureTypeKHR,
    geometries: Vec<vk::AccelerationStructureGeometryKHR<'static>>,
    ranges: Vec<vk::AccelerationStructureBuildRangeInfoKHR>,
    _buffers: Vec<Buffer>,
}

impl Input {
    /// Geometry 0 is the opaque triangles, and geometry 1 the cut-out ones.
    fn triangles(gpu: &Arc<Gpu>, mesh: &Triangles) -> Result<Self> {
        let buffers = vec![Buffer::with(gpu, &mesh.positions)?, Buffer::with(gpu, &mesh.corners)?];
        let (positions, corners) = (buffers[0].address(), buffers[1].address());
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
            _buffers: buffers,
        };
        let count = mesh.corners.len() as u32;
        if mesh.first_cut_out < count {
            input.geometries.push(geometry);
            input.ranges.push(range(mesh.first_cut_out, count));
        }
        Ok(input)
    }

    fn instances(gpu: &Arc<Gpu>, instances: &[Instance]) -> Result<Self> {
        let buffer = Buffer::with(gpu, instances)?;
        let (device_address, count) = (buffer.address(), instances.len() as u32);
        let data = vk::AccelerationStructureGeometryInstancesDataKHR::default()
            .data(vk::DeviceOrHostAddressConstKHR { device_address });
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::INSTANCES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { instances: data });
        Ok(Self {
            level: vk::AccelerationStructureTypeKHR::TOP_LEVEL,
            geometries: vec![geometry],
            ranges: vec![
                vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count),
            ],
            _buffers: vec![buffer],
        })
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
            gpu.acceleration.get_acceleration_structure_build_sizes(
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
            .buffer(buffer.raw())
            .size(bytes)
            .ty(level);
        // SAFETY: the buffer has the size asked for.
        let raw =
            unsafe { gpu.acceleration.create_acceleration_structure(&info, None) }.checked()?;
        Ok(Self { gpu: gpu.clone(), raw, scratch_bytes: 0, _buffer: buffer })
    }

    fn finish(self) -> Structure {
        let info = vk::AccelerationStructureDeviceAddressInfoKHR::default()
            .acceleration_structure(self.raw);
        // SAFETY: the structure is alive.
        let address =
            unsafe { self.gpu.acceleration.get_acceleration_structure_device_address(&info) };
        Structure { address, bounds: None, _storage: Storage::Driver { _built: self } }
    }
}

impl Drop for Built {
    fn drop(&mut self) {
        let raw = self.raw;
        // SAFETY: `retire` waits until the GPU is past the structure.
        self.gpu.retire(move |gpu| unsafe {
            gpu.acceleration.destroy_acceleration_structure(raw, None)
        });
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

/// Builds need no barrier before them: their inputs come with the uploads, in an earlier submission.
fn build(commands: &mut Commands, inputs: Vec<Input>) -> Result<Vec<Built>> {
    let gpu = &commands.gpu;
    let built = inputs.iter().map(|input| Built::new(gpu, input)).collect::<Result<Vec<_>>>()?;
    let sizes: Vec<u64> = built.iter().map(|one| one.scratch_bytes).collect();
    let (_scratch, addresses) = scratch_space(gpu, &sizes)?;
    let infos = inputs.iter().zip(&built).zip(addresses).map(|((input, one), scratch)| {
        let scratch = vk::DeviceOrHostAddressKHR { device_address: scratch };
        input.info().dst_acceleration_structure(one.raw).scratch_data(scratch)
    });
    let infos: Vec<_> = infos.collect();
    let ranges: Vec<_> = inputs.iter().map(|input| &input.ranges[..]).collect();
    // SAFETY: each structure was sized for its input, and the ticket keeps inputs and scratch alive.
    unsafe { gpu.acceleration.cmd_build_acceleration_structures(commands.raw, &infos, &ranges) };
    Ok(built)
}

/// Submits `commands`, which build the BLASes, and waits to hear how small each can be made.
fn compacted_sizes(mut commands: Commands, built: &[Built]) -> Result<Vec<u64>> {
    let (gpu, count) = (commands.gpu.clone(), built.len() as u32);
    let handles: Vec<_> = built.iter().map(|one| one.raw).collect();
    let kind = vk::QueryType::ACCELERATION_STRUCTURE_COMPACTED_SIZE_KHR;
    let info = vk::QueryPoolCreateInfo::default().query_type(kind).query_count(count);
    commands.barrier([Stage::ACCELERATION_STRUCTURE_BUILD_KHR; 2]);
    // SAFETY: the pool has a query for each structure, and `retire` keeps it until the work is done.
    unsafe {
        let pool = gpu.device.create_query_pool(&info, None).checked()?;
        gpu.device.cmd_reset_query_pool(commands.raw, pool, 0, count);
        gpu.acceleration.cmd_write_acceleration_structures_properties(
            commands.raw,
            &handles,
            kind,
            pool,
            0,
        );
        let mut sizes = vec![0; built.len()];
        let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
        let finished = commands.submit().and_then(|submission| submission.wait());
        let read = finished
            .and_then(|_| gpu.device.get_query_pool_results(pool, 0, &mut sizes, flags).checked());
        gpu.retire(move |gpu| gpu.device.destroy_query_pool(pool, None));
        read.map(|()| sizes)
    }
}
