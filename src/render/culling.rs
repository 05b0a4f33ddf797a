//! The buffers in which the GPU culls one view's instances and triangles.

use std::sync::Arc;

use anyhow::Result;
use glam::UVec2;

use super::district::TablePlan;
use super::layout::{
    CLUSTER_TRIANGLES, COVERAGES, CullTables, GpuCluster, GpuDraw, GpuDrawn, HI_Z_LEVELS, PHASES,
    PREFIX_RADIX, PrefixSums,
};
use super::scenery::Scenery;
use crate::gpu::{Buffer, Commands, Gpu, LaunchSize, resource_group};

/// The most that one phase draws. At 32 triangles each, this is over 250 million.
const MOST_CLUSTERS: usize = 1 << 23;
/// The draw list starts with this many places, and doubles when it is nearly full. That takes two frames,
/// so it must also have room for a sudden turn. The ray buffer gives it that where they share memory.
const FEWEST_DRAWN: usize = 1 << 17;
const AMPLE_DRAWN: usize = 1 << 19;
const MOST_DRAWN: usize = 1 << 25;

pub struct Culling {
    pub instances: InstanceTables,
    pub clusters: ClusterTables,
    /// The indirect launch size of the passes that work on clusters.
    pub launch: Buffer,
    /// By level: the farthest depth in each tile.
    pub hi_z: Vec<Buffer>,
    pub draw_list: DrawList,
}

/// What culling keeps for each instance.
pub struct InstanceTables {
    pub count: u32,
    /// The occlusion history.
    was_seen: Buffer,
    chosen_lods: Buffer,
    pub cluster_counts: PrefixSumTree,
}

resource_group!(InstanceTables: was_seen, chosen_lods, cluster_counts);

/// What culling keeps for each cluster of the visible instances.
pub struct ClusterTables {
    survivors: Buffer,
    pub triangle_counts: PrefixSumTree,
}

resource_group!(ClusterTables: survivors, triangle_counts);

/// The triangles that are rasterized, and the indirect draws that read them.
pub struct DrawList {
    triangles: Buffer,
    pub draws: Buffer,
}

resource_group!(DrawList: triangles, draws);

impl DrawList {
    /// Doubles the list if a sample that drew this many came near its end. Returns whether it did.
    pub fn grow_for(&mut self, triangles: u32) -> Result<bool> {
        let capacity = self.capacity();
        let is_tight = triangles as usize > capacity - capacity / 8 && capacity < MOST_DRAWN;
        self.triangles.reserve::<GpuDrawn>(if is_tight { 2 * capacity } else { 0 })
    }

    /// Once the G-buffer is written, its contents are no longer needed.
    pub fn memory(&mut self) -> &mut Buffer {
        &mut self.triangles
    }

    fn capacity(&self) -> usize {
        self.triangles.capacity::<GpuDrawn>().min(MOST_DRAWN)
    }
}

impl Culling {
    pub fn new(scenery: &Scenery, size: UVec2) -> Result<Self> {
        let (gpu, plan) = (&scenery.gpu, TablePlan::of(scenery));
        let instances = plan.first_vehicle() + plan.vehicles();
        let in_slot = plan.most.triangles / CLUSTER_TRIANGLES as usize
            + plan.most.instances
            + plan.most.vehicles;
        let clusters = scenery.fixed_clusters() + plan.slots * in_slot;
        let clusters = clusters.clamp(1, MOST_CLUSTERS).next_multiple_of(PREFIX_RADIX as usize);
        // As `hi_z_tiles` in `glsl/render/culling.glsl`.
        let tiles = |level: u32| {
            size.map(|side| side.div_ceil(8_u32 << (2 * level))).element_product() as usize
        };
        Ok(Self {
            instances: InstanceTables {
                count: instances as u32,
                was_seen: Buffer::zeroed::<u32>(gpu, instances)?,
                chosen_lods: Buffer::new::<u32>(gpu, instances)?,
                cluster_counts: PrefixSumTree::new(gpu, instances)?,
            },
            clusters: ClusterTables {
                survivors: Buffer::new::<GpuCluster>(gpu, clusters)?,
                // One extra count at the end makes its exclusive prefix sum the total.
                triangle_counts: PrefixSumTree::new(gpu, COVERAGES as usize * clusters + 1)?,
            },
            launch: Buffer::new::<LaunchSize>(gpu, 1)?,
            hi_z: (0..HI_Z_LEVELS)
                .map(|level| Buffer::new::<f32>(gpu, tiles(level)))
                .collect::<Result<_>>()?,
            draw_list: DrawList {
                triangles: Buffer::new::<GpuDrawn>(gpu, FEWEST_DRAWN)?,
                draws: Buffer::zeroed::<GpuDraw>(gpu, (PHASES * COVERAGES) as usize)?,
            },
        })
    }

    pub fn tables(&self) -> CullTables {
        CullTables {
            was_seen: (&self.instances.was_seen).into(),
            chosen_meshes: (&self.instances.chosen_lods).into(),
            clusters: (&self.clusters.survivors).into(),
            most_clusters: self.most_clusters() as u32,
            cluster_sums: self.instances.cluster_counts.record,
            triangle_sums: self.clusters.triangle_counts.record,
            launch: (&self.launch).into(),
            hi_z: std::array::from_fn(|level| (&self.hi_z[level]).into()),
            drawn: (&self.draw_list.triangles).into(),
            most_drawn: self.draw_list.capacity() as u32,
            draws: (&self.draw_list.draws).into(),
        }
    }

    /// Whether the draw list could hold every triangle of the scene.
    pub fn always_fits(&self) -> bool {
        self.most_clusters() * CLUSTER_TRIANGLES as usize <= self.draw_list.capacity()
    }

    /// For a draw list that shares no memory with the ray buffer.
    pub fn make_ample(&mut self) -> Result<()> {
        let most = self.most_clusters() * CLUSTER_TRIANGLES as usize;
        self.draw_list.triangles.reserve::<GpuDrawn>(most.min(AMPLE_DRAWN)).map(drop)
    }

    pub fn forget_what_was_seen(&mut self, commands: &mut Commands) {
        commands.fill(&mut self.instances.was_seen, 0);
    }

    fn most_clusters(&self) -> usize {
        self.clusters.survivors.capacity::<GpuCluster>()
    }
}

/// Counts under a tree of their sums, as `glsl/render/prefix_sums.glsl` uses them.
pub struct PrefixSumTree {
    record: PrefixSums,
    counts: Buffer,
    sums: Buffer,
}

resource_group!(PrefixSumTree: counts, sums);

impl PrefixSumTree {
    fn new(gpu: &Arc<Gpu>, capacity: usize) -> Result<Self> {
        let radix = PREFIX_RADIX as usize;
        let (mut record, mut length, mut end) = (PrefixSums::default(), capacity.max(1), 0);
        while record.levels == 0 || length >= radix {
            length = length.div_ceil(radix);
            record.level_starts[record.levels as usize] = end as u32;
            record.levels += 1;
            end += length.next_multiple_of(radix);
        }
        let counts = Buffer::new::<u32>(gpu, capacity.next_multiple_of(radix))?;
        let sums = Buffer::new::<u32>(gpu, end)?;
        let record = PrefixSums { counts: (&counts).into(), sums: (&sums).into(), ..record };
        Ok(Self { record, counts, sums })
    }

    pub fn clear(&mut self, commands: &mut Commands) {
        commands.fill(&mut self.sums, 0);
    }
}
