//! The form factors between elements, which are counted from their texels' links.

use rayon::prelude::*;

use super::radiosity::LINKS;
use crate::interiors::layout::{LINK_FRONT, LINK_TARGET, SENDERS_AT_ONCE};

/// A row for each element: the shares of its cosine-weighted view that the others fill.
pub struct FormFactors(Vec<Vec<f32>>);

impl FormFactors {
    /// `elements` has the points of each, with their areas. The first `front_cells` are the front's.
    pub fn new(elements: &[&[(usize, f32)]], links: &[u32], front_cells: usize) -> Self {
        let mut owners = vec![None; links.len() / LINKS];
        for (index, members) in elements.iter().enumerate() {
            members.iter().for_each(|&(at, _)| owners[at] = Some(index));
        }
        let owner = |target: u32| match target.checked_sub(LINK_FRONT) {
            Some(code) => Some(code as usize / 2).filter(|&cell| cell < front_cells),
            None => owners[target as usize],
        };
        // The sum of the areas that the links stand for, by the element that they reach.
        let exchange = |members: &&[(usize, f32)]| {
            let mut sums = vec![0.0; elements.len()];
            for &(at, area) in *members {
                let targets = links[at * LINKS..][..LINKS].iter().map(|link| link & LINK_TARGET);
                targets.filter_map(owner).for_each(|other| sums[other] += area);
            }
            sums
        };
        let exchanged: Vec<Vec<f32>> = elements.par_iter().map(exchange).collect();
        let densities = Vec::from_iter(elements.iter().map(|members| {
            let sum = |power| members.iter().map(|(_, area)| area.powi(power)).sum::<f32>();
            sum(1) / sum(2)
        }));
        // By reciprocity the links of either element estimate the same exchange. The one whose texels
        // lie closer has more of them, so a ceiling learns of the floor from the floor's.
        let row = |own: usize| {
            let blended = Vec::from_iter((0..elements.len()).map(|other| {
                let share = densities[own] / (densities[own] + densities[other]);
                share * exchanged[own][other] + (1.0 - share) * exchanged[other][own]
            }));
            let total = blended.iter().sum::<f32>().max(1e-20);
            blended.into_iter().map(|it| it / total).collect()
        };
        Self((0..elements.len()).into_par_iter().map(row).collect())
    }

    /// The irradiance on an element, from what each sends out.
    pub fn gather(&self, element: usize, outgoing: &[f32]) -> f32 {
        self.0[element].iter().zip(outgoing).map(|(factor, lux)| factor * lux).sum()
    }

    /// The words of `GpuRadiosity.form_factors`, and each element's `form_factor_scale`.
    pub fn packed(&self) -> (Vec<u32>, Vec<f32>) {
        let quantize = |row: &Vec<f32>| {
            let largest = row.iter().fold(1e-20, |most, &it| f32::max(most, it));
            Vec::from_iter(row.iter().map(|it| ((it / largest).sqrt() * 255.0).round() as u8))
        };
        let rows: Vec<Vec<u8>> = self.0.iter().map(quantize).collect();
        let word = |receivers: &[Vec<u8>], sender: usize| {
            let byte = |row: &Vec<u8>| row.get(sender).copied().map_or(0, u32::from);
            receivers.iter().rev().fold(0, |word, row| word << 8 | byte(row))
        };
        let blocks = |first: usize| {
            rows.chunks(4).flat_map(move |four| (first..first + 4).map(move |it| word(four, it)))
        };
        let senders = 0..rows.len().next_multiple_of(SENDERS_AT_ONCE as usize);
        let scale = |row: &Vec<u8>| {
            row.iter().map(|&it| (f32::from(it) / 255.0).powi(2)).sum::<f32>().max(1.0).recip()
        };
        (senders.step_by(4).flat_map(blocks).collect(), rows.iter().map(scale).collect())
    }
}
