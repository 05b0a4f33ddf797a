//! Acceleration structures.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use ash::vk;
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4};

use super::buffer::Buffer;
use super::commands::Commands;
use super::device::Gpu;

/// Indexed triangles whose vertices begin with three floats of position.
pub struct Triangles<'a> {
    pub vertices: &'a Buffer,
    pub vertex_bytes: usize,
    pub indices: &'a Buffer,
    /// Geometry 0, which always stops a ray.
    pub opaque: Range<u32>,
    /// Geometry 1, which asks the shader.
    pub cut_out: Range<u32>,
}

/// A structure of triangles, put into a structure of instances. It is `VkAccelerationStructureInstanceKHR`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Placement {
    rows: [[f32; 4]; 3],
    label_and_mask: u32,
    flags: u32,
    structure: u64,
}

impl Placement {
    /// Shaders see `label`, which has 24 bits, as the instance's custom index.
    pub fn new(structure: &Structure, parent_from_local: Affine3A, label: u32) -> Self {
        let [x, y, z, _] = Mat4::from(parent_from_local).transpose().to_cols_array_2d();
        Self {
            rows: [x, y, z],
            label_and_mask: label | 0xFF << 24,
            flags: 0,
            structure: structure.address,
        }
    }
}

pub struct Structure {
    gpu: Arc<Gpu>,
    raw: vk::AccelerationStructureKHR,
    address: u64,
    scratch_bytes: u64,
    _storage: Buffer,
}

/// What a structure is built from.
struct Input {
    level: vk::AccelerationStructureTypeKHR,
    geometries: Vec<vk::AccelerationStructureGeometryKHR<'static>>,
    ranges: Vec<vk::AccelerationStructureBuildRangeInfoKHR>,
}

impl Input {
    fn triangles(triangles: &Triangles) -> Self {
        let vertex_count = triangles.vertices.bytes() / triangles.vertex_bytes as u64;
        let data = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
            .vertex_format(vk::Format::R32G32B32_SFLOAT)
            .vertex_data(vk::DeviceOrHostAddressConstKHR {
                device_address: triangles.vertices.address(),
            })
            .vertex_stride(triangles.vertex_bytes as u64)
            .max_vertex(vertex_count.saturating_sub(1) as u32)
            .index_type(vk::IndexType::UINT32)
            .index_data(vk::DeviceOrHostAddressConstKHR {
                device_address: triangles.indices.address(),
            });
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::TRIANGLES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { triangles: data });
        let range = |range: &Range<u32>| {
            vk::AccelerationStructureBuildRangeInfoKHR::default()
                .primitive_count(range.len() as u32)
                .primitive_offset(range.start * 12)
        };
        let mut input = Self {
            level: vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL,
            geometries: vec![geometry.flags(vk::GeometryFlagsKHR::OPAQUE)],
            ranges: vec![range(&triangles.opaque)],
        };
        if !triangles.cut_out.is_empty() {
            input.geometries.push(geometry);
            input.ranges.push(range(&triangles.cut_out));
        }
        input
    }

    fn placements(placements: &Buffer) -> Self {
        let data = vk::AccelerationStructureGeometryInstancesDataKHR::default()
            .data(vk::DeviceOrHostAddressConstKHR { device_address: placements.address() });
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::INSTANCES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { instances: data });
        let count = (placements.bytes() / size_of::<Placement>() as u64) as u32;
        Self {
            level: vk::AccelerationStructureTypeKHR::TOP_LEVEL,
            geometries: vec![geometry],
            ranges: vec![
                vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count),
            ],
        }
    }

    fn info(&self) -> vk::AccelerationStructureBuildGeometryInfoKHR<'_> {
        vk::AccelerationStructureBuildGeometryInfoKHR::default()
            .ty(self.level)
            .flags(vk::BuildAccelerationStructureFlagsKHR::PREFER_FAST_TRACE)
            .geometries(&self.geometries)
    }
}

impl Structure {
    pub fn of_triangles(gpu: &Arc<Gpu>, triangles: &Triangles) -> Result<Self> {
        Self::built(gpu, &Input::triangles(triangles))
    }

    /// `placements` holds [`Placement`]s, whose structures must outlive this one.
    pub fn of_placements(gpu: &Arc<Gpu>, placements: &Buffer) -> Result<Self> {
        Self::built(gpu, &Input::placements(placements))
    }

    /// Builds again, in place, from as many placements as at first.
    pub fn rebuild(&self, commands: &mut Commands, placements: &Buffer) -> Result<()> {
        self.build(commands, &Input::placements(placements))
    }

    pub fn address(&self) -> u64 {
        self.address
    }

    fn built(gpu: &Arc<Gpu>, input: &Input) -> Result<Self> {
        let counts: Vec<u32> = input.ranges.iter().map(|range| range.primitive_count).collect();
        let mut sizes = vk::AccelerationStructureBuildSizesInfoKHR::default();
        // SAFETY: there is a count for each geometry, and the storage has the size asked for.
        let structure = unsafe {
            let on_device = vk::AccelerationStructureBuildTypeKHR::DEVICE;
            gpu.structures.get_acceleration_structure_build_sizes(
                on_device,
                &input.info(),
                &counts,
                &mut sizes,
            );
            let storage = Buffer::new::<u8>(gpu, sizes.acceleration_structure_size as usize)?;
            let info = vk::AccelerationStructureCreateInfoKHR::default()
                .buffer(storage.inner.raw)
                .size(sizes.acceleration_structure_size)
                .ty(input.level);
            let raw = gpu.structures.create_acceleration_structure(&info, None)?;
            let address = gpu.structures.get_acceleration_structure_device_address(
                &vk::AccelerationStructureDeviceAddressInfoKHR::default()
                    .acceleration_structure(raw),
            );
            Self {
                gpu: gpu.clone(),
                raw,
                address,
                scratch_bytes: sizes.build_scratch_size,
                _storage: storage,
            }
        };
        gpu.run(|commands| structure.build(commands, input))?;
        Ok(structure)
    }

    fn build(&self, commands: &mut Commands, input: &Input) -> Result<()> {
        let alignment = self.gpu.ray_limits.scratch_alignment;
        let scratch = Buffer::new::<u8>(&self.gpu, (self.scratch_bytes + alignment) as usize)?;
        let device_address = scratch.address().next_multiple_of(alignment);
        let info = input
            .info()
            .dst_acceleration_structure(self.raw)
            .scratch_data(vk::DeviceOrHostAddressKHR { device_address });
        // SAFETY: the structure was sized for this input, and the scratch buffer is kept.
        unsafe {
            self.gpu.structures.cmd_build_acceleration_structures(
                commands.raw(),
                &[info],
                &[&input.ranges],
            )
        };
        commands.temporaries.push(scratch);
        Ok(())
    }
}

impl Drop for Structure {
    fn drop(&mut self) {
        // SAFETY: `Gpu::run` waits for its work, so the GPU is past the structure.
        unsafe { self.gpu.structures.destroy_acceleration_structure(self.raw, None) };
    }
}
