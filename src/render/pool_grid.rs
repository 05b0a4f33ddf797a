//! Sorts the pools that rooms' lamps throw through their windows into cells, so that a pixel tries
//! only those that may fall on it.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use glam::{DVec3, UVec3, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::layout::{GpuLight, GpuPool, MOST_POOLED_LAMPS, PoolGrid};
use crate::gpu::{Buffer, Gpu};
use crate::interiors::Schedule;
use crate::scene::world::World;

/// How far pools reach, and the side of the cells that they are sorted into, in metres.
#[derive(Clone, Copy)]
pub struct Extent {
    reach: f32,
    cell: f32,
}

pub const REAL_TIME: Extent = Extent { reach: 12.0, cell: 3.0 };
pub const PATH_TRACED: Extent = Extent { reach: 60.0, cell: 7.5 };

/// Cells grow, so that there are no more than this.
const MOST_CELLS: f32 = 1e6;
/// Beyond this many, the highest windows throw no pools.
const MOST_POOLS: usize = 60_000;

pub struct Pools {
    pub record: PoolGrid,
    _buffers: Vec<Buffer>,
}

impl Pools {
    /// The pools of some runs of a world's windows. Nothing lies below `floor`, which like the
    /// result is relative to `anchor`.
    pub fn new(
        gpu: &Arc<Gpu>,
        world: &World,
        anchor: DVec3,
        windows: &[Range<u32>],
        floor: f32,
        Extent { reach, cell }: Extent,
    ) -> Result<Self> {
        let mut pools: Vec<GpuPool> = windows
            .iter()
            .cloned()
            .flatten()
            .flat_map(|window| pools_of(world, anchor, window))
            .collect();
        let mut top = f32::MAX;
        if pools.len() > MOST_POOLS {
            let by_height = |a: &GpuPool, b: &GpuPool| a.centre.y.total_cmp(&b.centre.y);
            // The margin keeps the limit clear of a storey's many windows of one height.
            top = pools.select_nth_unstable_by(MOST_POOLS, by_height).1.centre.y - 0.01;
            pools.retain(|pool| pool.centre.y <= top);
        }
        let boxes = pools.iter().map(|pool| bounds(pool, reach));
        let Some([low, high]) = boxes.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]) else {
            return Ok(Self { record: PoolGrid::default(), _buffers: Vec::new() });
        };
        let corner = low.with_y(low.y.max(floor - 0.1).min(high.y));
        let count = |size: f32| ((high - corner) / size).floor() + 1.0;
        let mut sizes = (0..).map(|step| cell * 1.2_f32.powi(step));
        let cell_size =
            sizes.find(|&size| count(size).element_product() <= MOST_CELLS).unwrap_or(cell);
        let grid = PoolGrid {
            corner,
            cell_size,
            cells: count(cell_size).as_uvec3(),
            top,
            reach,
            ..PoolGrid::default()
        };

        let reached: Vec<Vec<u32>> = pools.par_iter().map(|pool| cells_in(&grid, pool)).collect();
        // A counting sort: each cell's count becomes its end, and is wound back to its start.
        let mut starts = vec![0_u32; grid.cells.element_product() as usize + 1];
        reached.iter().flatten().for_each(|&cell| starts[cell as usize] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut entries = vec![0; total as usize];
        for (pool, cells) in (0_u32..).zip(&reached) {
            for &cell in cells {
                starts[cell as usize] -= 1;
                entries[starts[cell as usize] as usize] = pool;
            }
        }
        let buffers = vec![
            Buffer::with(gpu, &pools)?,
            Buffer::with(gpu, &starts)?,
            Buffer::with(gpu, &entries)?,
        ];
        let [pools, starts, entries] = [0, 1, 2].map(|index| (&buffers[index]).into());
        Ok(Self { record: PoolGrid { pools, starts, entries, ..grid }, _buffers: buffers })
    }

    pub fn is_empty(&self) -> bool {
        self.record.cells == UVec3::ZERO
    }
}

fn pools_of(world: &World, anchor: DVec3, index: u32) -> impl Iterator<Item = GpuPool> {
    let window = &world.windows[index as usize];
    let room = &world.rooms[window.room as usize];
    let kind = &world.room_kinds[room.kind as usize];
    let has_pools =
        room.schedule != Schedule::Never && kind.lamps.len() <= MOST_POOLED_LAMPS as usize;
    let world_from_room = room.world_from_room();
    let placed =
        move |point: Vec3| (world_from_room.transform_point3(point.as_dvec3()) - anchor).as_vec3();
    let normal =
        world_from_room.transform_vector3(window.normal.as_dvec3()).xz().normalize().as_vec2();
    let lamps = kind.sized_lamps().take_while(move |_| has_pools);
    lamps.filter(|(lamp, _)| (window.centre - lamp.position).dot(window.normal) > 1e-3).map(
        move |(lamp, radius)| GpuPool {
            apex: placed(lamp.position),
            centre: placed(window.centre),
            normal,
            half_size: 0.5 * window.size * room.scale,
            hours: room.schedule.hours(),
            window: index,
            lamp: GpuLight { radius, ..(&lamp).into() },
        },
    )
}

/// The corners of a pool's window, in order around it, with a margin for the penumbra.
fn corners(pool: &GpuPool) -> [Vec3; 4] {
    // A slant stretches the lamp's image on the glass. Little light passes at more than this one.
    const MOST_STRETCH: f32 = 3.0;
    let way = pool.centre - pool.apex;
    let stretch = (way.length() + pool.half_size.length()) / way.xz().dot(pool.normal).max(1e-3);
    let half_size = pool.half_size + pool.lamp.radius * stretch.min(MOST_STRETCH);
    let right = Vec3::new(pool.normal.y, 0.0, -pool.normal.x) * half_size.x;
    let up = Vec3::Y * half_size.y;
    [-right - up, right - up, right + up, up - right].map(|offset| pool.centre + offset)
}

/// A box around all that a pool may reach.
fn bounds(pool: &GpuPool, reach: f32) -> [Vec3; 2] {
    let around = |points: &[Vec3]| {
        points
            .iter()
            .fold([Vec3::MAX, Vec3::MIN], |[low, high], &point| [low.min(point), high.max(point)])
    };
    let near = corners(pool);
    let growth = reach / (pool.centre - pool.apex).xz().dot(pool.normal).max(1e-3);
    let [low, high] =
        around(&[near, near.map(|corner| corner + (corner - pool.apex) * growth)].concat());
    let [least, greatest] = around(&near);
    [low.max(least - reach), high.min(greatest + reach)]
}

/// The indices of the cells that a pool may reach. It lies within five planes.
fn cells_in(grid: &PoolGrid, pool: &GpuPool) -> Vec<u32> {
    let corners = corners(pool);
    let side = |index: usize| {
        let inwards = (corners[index] - pool.apex).cross(corners[(index + 1) % 4] - pool.apex);
        inwards * inwards.dot(pool.centre - pool.apex).signum()
    };
    let outwards = Vec3::new(pool.normal.x, 0.0, pool.normal.y);
    let planes = [
        (side(0), pool.apex),
        (side(1), pool.apex),
        (side(2), pool.apex),
        (side(3), pool.apex),
        (outwards, pool.centre),
    ];
    let [low, high] = bounds(pool, grid.reach)
        .map(|it| ((it - grid.corner) / grid.cell_size).as_uvec3().min(grid.cells - 1));
    let farthest = grid.reach + pool.half_size.length() + 0.87 * grid.cell_size;
    let mut cells = Vec::new();
    for z in low.z..=high.z {
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                let middle = grid.corner + (UVec3::new(x, y, z).as_vec3() + 0.5) * grid.cell_size;
                let is_inside = |&(normal, point): &(Vec3, Vec3)| {
                    normal.dot(middle - point) + 0.5 * grid.cell_size * normal.abs().element_sum()
                        > 0.0
                };
                if middle.distance(pool.centre) < farthest && planes.iter().all(is_inside) {
                    cells.push((z * grid.cells.y + y) * grid.cells.x + x);
                }
            }
        }
    }
    cells
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn every_point_of_a_pool_is_in_one_of_its_cells(
            yaw in 0_f32..6.3,
            lamp in (-3_f32..3.0, -2_f32..2.0, 0.05_f32..5.0),
            on_glass in (-1_f32..1.0, -1_f32..1.0),
            metres in 0_f32..REAL_TIME.reach,
        ) {
            let normal = Vec2::from_angle(yaw);
            let (outwards, right) = (Vec3::new(normal.x, 0.0, normal.y), Vec3::new(normal.y, 0.0, -normal.x));
            let apex = right * lamp.0 + Vec3::Y * lamp.1 - outwards * lamp.2;
            let pool = GpuPool { apex, normal, half_size: Vec2::new(1.4, 0.9), ..GpuPool::default() };
            let grid = PoolGrid { corner: Vec3::splat(-16.1), cell_size: REAL_TIME.cell, reach: REAL_TIME.reach, cells: UVec3::splat(11), ..PoolGrid::default() };
            let crossing = right * 1.4 * on_glass.0 + Vec3::Y * 0.9 * on_glass.1;
            let point = crossing + (crossing - apex).normalize() * metres;
            let cell = ((point - grid.corner) / grid.cell_size).as_uvec3();
            prop_assert!(cells_in(&grid, &pool).contains(&((cell.z * 11 + cell.y) * 11 + cell.x)));
        }
    }
}
