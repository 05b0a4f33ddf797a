//! The tables in which the GPU culls instances and triangles.

use std::sync::Arc;

use anyhow::Result;

use super::layout::{COVERAGES, CullTables, GpuCluster, TALLY_RADIX, Tally};
use crate::gpu::{Buffer, Commands, Gpu};

/// The most that one phase draws. At 32 triangles each, this is over 250 million.
const MOST_CLUSTERS: usize = 1 << 23;

pub struct Culling {
    pub instance_count: u32,
    most_clusters: u32,
    was_seen: Buffer,
    chosen_meshes: Buffer,
    clusters: Buffer,
    cluster_tally: TallyOnGpu,
    triangle_tally: TallyOnGpu,
}

impl Culling {
    pub fn new(gpu: &Arc<Gpu>, instances: usize, clusters: usize) -> Result<Self> {
        let clusters = clusters.clamp(1, MOST_CLUSTERS).next_multiple_of(TALLY_RADIX as usize);
        Ok(Self {
            instance_count: instances as u32,
            most_clusters: clusters as u32,
            was_seen: Buffer::zeroed::<u32>(gpu, instances)?,
            chosen_meshes: Buffer::new::<u32>(gpu, instances)?,
            clusters: Buffer::new::<GpuCluster>(gpu, clusters)?,
            cluster_tally: TallyOnGpu::new(gpu, instances)?,
            // The sum before the one extra count is the total.
            triangle_tally: TallyOnGpu::new(gpu, COVERAGES as usize * clusters + 1)?,
        })
    }

    pub fn tables(&self) -> CullTables {
        CullTables {
            was_seen: (&self.was_seen).into(),
            chosen_meshes: (&self.chosen_meshes).into(),
            clusters: (&self.clusters).into(),
            most_clusters: self.most_clusters,
            cluster_tally: self.cluster_tally.record,
            triangle_tally: self.triangle_tally.record,
        }
    }

    pub fn forget_what_was_seen(&self, commands: &mut Commands) {
        commands.fill(&self.was_seen, 0);
    }

    pub fn clear_tallies(&self, commands: &mut Commands) {
        commands.fill(&self.cluster_tally.sums, 0);
        commands.fill(&self.triangle_tally.sums, 0);
    }
}

/// As `glsl/bound/tally.glsl` uses it.
struct TallyOnGpu {
    record: Tally,
    sums: Buffer,
    _counts: Buffer,
}

impl TallyOnGpu {
    fn new(gpu: &Arc<Gpu>, capacity: usize) -> Result<Self> {
        let radix = TALLY_RADIX as usize;
        let (mut record, mut length, mut end) = (Tally::default(), capacity.max(1), 0);
        while record.levels == 0 || length >= radix {
            length = length.div_ceil(radix);
            record.level_starts[record.levels as usize] = end as u32;
            record.levels += 1;
            end += length.next_multiple_of(radix);
        }
        let counts = Buffer::new::<u32>(gpu, capacity.next_multiple_of(radix))?;
        let sums = Buffer::new::<u32>(gpu, end)?;
        let record = Tally { counts: (&counts).into(), sums: (&sums).into(), ..record };
        Ok(Self { record, sums, _counts: counts })
    }
}
