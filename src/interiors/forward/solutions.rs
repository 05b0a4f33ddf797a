//! The rooms' radiosity solutions, as the forward shader keeps them. Where there are many rooms,
//! their elements are merged on a coarser grid, so that all fit in a fixed number of words.

use std::collections::HashMap;

use bytemuck::{cast_slice, pod_collect_to_vec};
use glam::{UVec3, Vec4, Vec4Swizzles};
use half::f16;

use crate::interiors::bake::Elements;
use crate::interiors::layout::{
    AXES, FORWARD_KEYS, FORWARD_WEIGHT_STOPS, GREATEST_GAIN, GpuRadiosity, LEAST_GAIN,
};

/// The words that the solutions of all rooms may take, unless even one cell for each is more.
const BUDGET_WORDS: usize = 4 << 20;

/// A kind's grid of merged elements.
#[derive(Default)]
pub struct MergedGrid {
    cells: UVec3,
    /// For each merged element, the kind's own that it stands for. Those of the front come first.
    members: Vec<Vec<u16>>,
    /// As `GpuRadiosity.by_cell`.
    by_cell: Vec<u16>,
}

/// A kind's own grid, which is empty if it has no radiosity system.
pub struct OwnGrid {
    cells: UVec3,
    by_cell: Vec<u16>,
}

impl OwnGrid {
    pub fn new(elements: &Elements) -> Self {
        let by_cell = cast_slice(&elements.by_cell).to_vec();
        Self { cells: elements.bare_record().cells, by_cell }
    }

    /// About `step` cells along each axis become one.
    fn merged(&self, step: u32) -> MergedGrid {
        if self.by_cell.is_empty() {
            return MergedGrid::default();
        }
        let (own, cells) = (self.cells, self.cells.map(|count| count.div_ceil(step)));
        let merged_cell = |cell: u32| {
            let at = UVec3::new(cell % own.x, cell / own.x % own.y, cell / (own.x * own.y));
            let at = (2 * at + 1) * cells / (2 * own);
            (at.z * cells.y + at.y) * cells.x + at.x
        };
        let mut members = vec![Vec::new(); (cells.x * cells.y) as usize];
        (0..own.x * own.y).for_each(|it| members[merged_cell(it) as usize].push(it as u16));

        let (own_count, count) = (own.element_product(), cells.element_product());
        let mut entries = vec![Vec::new(); (AXES * count) as usize];
        for (entry, &element) in (0..).zip(&self.by_cell) {
            let at = entry / own_count * count + merged_cell(entry % own_count);
            entries[at as usize].push(element);
        }
        // Cells without a surface of their own borrow the same elements, and so share a word.
        let mut known = HashMap::new();
        let index_of = |mut elements: Vec<u16>| {
            elements.sort_unstable();
            elements.dedup();
            *known.entry(elements).or_insert_with_key(|elements| {
                members.push(elements.clone());
                members.len() as u16 - 1
            })
        };
        let by_cell = entries.into_iter().map(index_of).collect();
        MergedGrid { cells, members, by_cell }
    }
}

/// The finest grids in which the solutions fit. `rooms` has each kind's number of them.
pub fn merged_grids(grids: &[OwnGrid], rooms: &[usize]) -> Vec<MergedGrid> {
    let merged = |step| Vec::from_iter(grids.iter().map(|grid| grid.merged(step)));
    let fits = |grids: &Vec<MergedGrid>| {
        grids.iter().zip(rooms).map(|(grid, rooms)| grid.room_words() * rooms).sum::<usize>()
            <= BUDGET_WORDS
    };
    let coarsest = grids.iter().map(|grid| grid.cells.max_element()).fold(1, u32::max);
    (1..coarsest).map(merged).find(fits).unwrap_or_else(|| merged(coarsest))
}

impl MergedGrid {
    /// Those of one room, for all keys.
    pub fn room_words(&self) -> usize {
        self.members.len() * FORWARD_KEYS as usize
    }

    /// Its record, and the words to which the record's `by_cell` must lead.
    pub fn record(&self) -> (GpuRadiosity, Vec<u32>) {
        let (cells, count) = (self.cells, self.members.len() as u32);
        let record = GpuRadiosity { cells, count, ..GpuRadiosity::default() };
        (record, pod_collect_to_vec(&self.by_cell))
    }

    /// One key's words, from the weighted gains of a room's own elements.
    pub fn words(&self, gains: &[[f16; 4]]) -> Vec<u32> {
        let gain = |&element: &u16| Vec4::from(gains[usize::from(element)].map(f16::to_f32));
        let mean =
            |members: &Vec<u16>| members.iter().map(gain).sum::<Vec4>() / members.len() as f32;
        let means = Vec::from_iter(self.members.iter().map(mean));
        let heaviest = means.iter().map(|it| it.w).fold(0.0, f32::max);
        let word = |mean: &Vec4| {
            let factor =
                (mean.xyz() / mean.w / LEAST_GAIN).map(|it| it.log(GREATEST_GAIN / LEAST_GAIN));
            let codes = factor.extend(1.0 + (mean.w / heaviest).log2() / FORWARD_WEIGHT_STOPS);
            u32::from_le_bytes(codes.to_array().map(|it| (it * 255.0).round() as u8))
        };
        means.iter().map(word).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each face of each cell has an element of its own, after the 32 of the front.
    fn grid() -> OwnGrid {
        OwnGrid { cells: UVec3::new(8, 4, 4), by_cell: (32..32 + 6 * 128).collect() }
    }

    #[test]
    fn a_few_rooms_keep_every_element_and_many_share_the_budget() {
        let of = |rooms: usize| merged_grids(&[grid()], &[rooms]).remove(0);
        assert_eq!((of(100).by_cell, of(100).members.len()), (grid().by_cell, 800));
        assert_eq!(
            [500, 3000, 25_000].map(|it| of(it).cells.to_array()),
            [[4, 2, 2], [2, 1, 1], [1; 3]]
        );
        assert!(of(3000).room_words() * 3000 <= BUDGET_WORDS);
    }

    #[test]
    fn a_merged_gain_is_the_weighted_mean_of_its_elements() {
        let gain = |element: usize| match element % 2 {
            0 => [6.0, 3.0, 1.5, 3.0].map(f16::from_f32),
            _ => [f16::ONE; 4],
        };
        let words = grid().merged(8).words(&Vec::from_iter((0..800).map(gain)));
        assert_eq!(words.len(), 7);
        for [red, green, blue, weight] in words.into_iter().map(u32::to_le_bytes) {
            for (code, expected) in [(red, 1.75), (green, 1.0), (blue, 0.625)] {
                let found = LEAST_GAIN * (GREATEST_GAIN / LEAST_GAIN).powf(f32::from(code) / 255.0);
                assert!((found / expected - 1.0).abs() < 0.01, "{found}, not {expected}");
            }
            assert_eq!(weight, 255);
        }
    }
}
