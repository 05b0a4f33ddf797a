//! The outdoor rays of one sample: which texels send them, and what they find.

use std::sync::Arc;

use anyhow::Result;
use glam::UVec2;

use super::culling::DrawList;
use super::layout::{
    Address, GpuRayTexel, RAY_LISTS, RAYS_AMBIENT, RAYS_MIRROR, RAYS_MIRROR_ALONE, RayTables,
};
use super::sample::Sample;
use crate::gpu::{Buffer, Gpu, Handle, LaunchSize};

pub struct RayBuffer {
    /// In texels, for the current sample.
    pub size: UVec2,
    /// The texels, their geometry and the lists. They lie in the draw list, which is spent by then,
    /// unless a later pass draws it again.
    pub texels: Handle,
    address: u64,
    own_memory: Buffer,
    list_sizes: [u32; 4],
    pub counts: Buffer,
    pub launch: Buffer,
}

impl RayBuffer {
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        let own_memory = Buffer::new::<u8>(gpu, 0)?;
        Ok(Self {
            size: UVec2::ZERO,
            texels: Handle::of(&own_memory),
            address: 0,
            own_memory,
            list_sizes: [0; 4],
            counts: Buffer::new::<u32>(gpu, RAY_LISTS as usize)?,
            launch: Buffer::new::<LaunchSize>(gpu, RAY_LISTS as usize)?,
        })
    }

    /// Finds memory for the rays of a sample of a `picture` of that size.
    pub fn place(
        &mut self,
        sample: Sample,
        picture: UVec2,
        spent: Option<&mut DrawList>,
    ) -> Result<()> {
        self.size = sample.ray_buffer_size(picture);
        let texels = self.size.element_product();
        // As `sends_ambient_ray` has it.
        let (senders, others) = match sample.ray_spacing() {
            1 => (texels, 0),
            _ => (texels.div_ceil(2), texels.div_ceil(2)),
        };
        self.list_sizes = std::array::from_fn(|list| match list as u32 {
            RAYS_AMBIENT | RAYS_MIRROR => senders,
            RAYS_MIRROR_ALONE => others,
            _ => texels,
        });
        let bytes = self.list_start(self.list_sizes.len()) as usize;
        let memory = spent.map_or(&mut self.own_memory, DrawList::memory);
        memory.reserve::<u8>(bytes)?;
        (self.texels, self.address) = (Handle::of(memory), memory.address());
        Ok(())
    }

    /// In bytes, as are the other starts.
    fn list_start(&self, list: usize) -> u64 {
        let entries: u64 = self.list_sizes[..list].iter().copied().map(u64::from).sum();
        self.geometry_start() + self.texel_count() * size_of::<UVec2>() as u64 + 4 * entries
    }

    fn geometry_start(&self) -> u64 {
        self.texel_count() * size_of::<GpuRayTexel>() as u64
    }

    fn texel_count(&self) -> u64 {
        self.size.element_product().into()
    }

    pub fn record(&self) -> RayTables {
        let at = |offset| Address::from(self.address + offset);
        RayTables {
            texels: at(0),
            geometry: at(self.geometry_start()),
            lists: std::array::from_fn(|list| at(self.list_start(list))),
            list_sizes: self.list_sizes,
            list_counts: (&self.counts).into(),
            launch: (&self.launch).into(),
        }
    }
}
