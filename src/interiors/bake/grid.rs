//! Builds what the march reads: bricks with their depth maps, and the empty boxes between them.

use std::collections::HashMap;

use anyhow::Result;
use glam::UVec3;
use rayon::prelude::*;

use super::boxes::{Brick, Cells};
use super::data::Grid;
use super::rays::Rays;

/// As in `glsl/interiors/far.glsl`.
const OCCUPIED: u32 = 1 << 31;
const IS_FURNITURE: u32 = 1 << 24;
const EMPTY_COLUMN: u8 = 0x0F;
const LONGEST_SKIP: u32 = 31;

/// Builds the brick map. Also returns the bricks that are not empty, in the grid's order. They have
/// no tiles yet.
pub fn carve(rays: &Rays, cells: Cells, bricks: Vec<Brick>) -> Result<(Grid, Vec<Brick>)> {
    let mut grid = Grid { cells: vec![0; cells.len()], ..Grid::default() };
    let mut maps = HashMap::new();
    let mut kept = Vec::new();
    for (columns, brick) in rays.carve(&bricks)?.into_iter().zip(bricks) {
        if columns == [0; 64] {
            continue;
        }
        // Most bricks are plain boxes, and share a map.
        let map = *maps.entry(columns.map(depth_pair)).or_insert_with_key(|pairs| {
            grid.depths.extend(bytemuck::cast::<_, [u32; 16]>(*pairs));
            grid.depths.len() as u32 / 16 - 1
        });
        let [low, high] = brick.corners.map(|UVec3 { x, y, z }| x | y << 8 | z << 16);
        grid.bricks.extend([low | if brick.is_furniture { IS_FURNITURE } else { 0 }, high, map, 0]);
        grid.cells[brick.cell] =
            OCCUPIED | entry(brick.corners[0] * 32 / 255, (255 - brick.corners[1]) * 32 / 255);
        kept.push(brick);
    }
    let mut before = 0;
    for run in grid.cells.chunks(32) {
        let bits = run.iter().rev().fold(0, |bits, entry| bits << 1 | entry >> 31);
        grid.runs.extend([bits, before]);
        before += bits.count_ones();
    }
    let counts = BrickCounts::new(cells, &grid.cells);
    (grid.cells.par_iter_mut().enumerate())
        .filter(|(_, entry)| **entry == 0)
        .for_each(|(index, entry)| *entry = counts.empty_box(cells.place(index)));
    Ok((grid, kept))
}

/// Packs a cell's entry from its 5-bit counts for the low sides and the high sides.
fn entry(low: UVec3, high: UVec3) -> u32 {
    let [low, high] = [low, high].map(|UVec3 { x, y, z }| x | y << 5 | z << 10);
    low | high << 16
}

/// Reduces a column's voxel bits from `bake_carve` to one byte: its front and rear depth.
fn depth_pair(word: u32) -> u8 {
    let from_the_side = (0..8).filter(|level| word >> (16 + level) & 1 == 1);
    let levels = from_the_side.fold(word & 0xFFFF, |levels, level| levels | 3 << (2 * level));
    if levels == 0 { EMPTY_COLUMN } else { (levels.ilog2() << 4 | levels.trailing_zeros()) as u8 }
}

/// Counts the bricks in any box at once: a summed-area table (Crow 1984) in three dimensions.
struct BrickCounts {
    corners: Cells,
    sums: Vec<i32>,
}

impl BrickCounts {
    fn new(cells: Cells, entries: &[u32]) -> Self {
        let corners = Cells { count: cells.count + 1, ..cells };
        let mut counts = Self { corners, sums: vec![0; corners.len()] };
        for (index, &entry) in entries.iter().enumerate() {
            let place = cells.place(index);
            // With its high corner still zero, the cell counts as minus what that corner must get.
            let before = -counts.count(place, place + 1);
            counts.sums[corners.index(place + 1)] = before + i32::from(entry >= OCCUPIED);
        }
        counts
    }

    /// Counts the bricks in the cells from `first` up to, but not including, `end`.
    fn count(&self, first: UVec3, end: UVec3) -> i32 {
        let sum = |x, y, z| self.sums[self.corners.index(UVec3::new(x, y, z))];
        let row = |y, z| sum(end.x, y, z) - sum(first.x, y, z);
        let slab = |z| row(end.y, z) - row(first.y, z);
        slab(end.z) - slab(first.z)
    }

    /// An empty cell's entry. The box grows by turns on each side: fastest towards the back, as
    /// most rays run, and last of all towards the front.
    fn empty_box(&self, place: UVec3) -> u32 {
        let mut reaches = [0; 6];
        for sides in [&[2, 2, 0, 3, 2, 1, 4][..], &[5]] {
            let mut growing = sides.to_vec();
            while !growing.is_empty() {
                growing.retain(|&side| {
                    let mut larger = reaches;
                    larger[side] += 1;
                    let fits = larger[side] <= LONGEST_SKIP && self.is_empty(place, larger);
                    reaches = if fits { larger } else { reaches };
                    fits
                });
            }
        }
        entry(UVec3::from_slice(&reaches), UVec3::from_slice(&reaches[3..]))
    }

    /// False too for a box that leaves the room.
    fn is_empty(&self, place: UVec3, reaches: [u32; 6]) -> bool {
        let end = place + UVec3::from_slice(&reaches[3..]) + 1;
        let first = place.checked_sub(UVec3::from_slice(&reaches));
        first
            .is_some_and(|first| end.cmplt(self.corners.count).all() && self.count(first, end) == 0)
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn an_empty_box_holds_no_brick_and_cannot_grow() {
        let cells = Cells { size: Vec3::ONE, count: UVec3::new(9, 5, 7) };
        let is_brick = |index: usize| index * index % 41 == 2;
        let entries: Vec<u32> =
            (0..cells.len()).map(|index| if is_brick(index) { OCCUPIED } else { 0 }).collect();
        let counts = BrickCounts::new(cells, &entries);
        for place in (0..cells.len()).filter(|&index| !is_brick(index)).map(|i| cells.place(i)) {
            let reaches = [0, 5, 10, 16, 21, 26].map(|shift| counts.empty_box(place) >> shift & 31);
            let low = place - UVec3::from_slice(&reaches);
            let high = place + UVec3::from_slice(&reaches[3..]);
            let holds = |low: UVec3, high: UVec3| {
                let mut bricks = (0..cells.len()).filter(|&index| is_brick(index));
                bricks.any(|index| cells.place(index).clamp(low, high) == cells.place(index))
            };
            assert!(!holds(low, high));
            assert!(low.z == 0 || holds(low - UVec3::Z, high));
        }
    }

    #[test]
    fn a_column_is_solid_between_its_outermost_marks() {
        assert_eq!([0, 1 << 3 | 1 << 9, 1 << 17 | 1 << 12].map(depth_pair), [0x0F, 0x93, 0xC2]);
    }
}
