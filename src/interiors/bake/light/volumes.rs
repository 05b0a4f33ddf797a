//! Filters the texels' irradiance into the volumes and light maps that the far tiers read.

use glam::{UVec2, UVec3, Vec3, Vec3A};
use rayon::prelude::*;

use super::Survey;
use crate::interiors::bake::texels::pack_colour;
use crate::interiors::layout::{AXES, SHELL_FACES};

/// The Gaussian filter's radius, in standard deviations.
const FILTER_REACH: f32 = 2.5;

/// A grid of nodes over the room's box, or over one of its faces, for one direction of facing.
struct Grid {
    first: Vec3,
    step: Vec3,
    nodes: UVec3,
    face: u32,
}

impl Grid {
    fn over(size: Vec3, nodes: UVec3, face: u32) -> Self {
        let step = size / (nodes - 1).max(UVec3::ONE).as_vec3();
        Self { first: size * Vec3::new(-0.5, 0.0, -1.0), step, nodes, face }
    }

    fn index(&self, node: UVec3) -> usize {
        ((node.z * self.nodes.y + node.y) * self.nodes.x + node.x) as usize
    }

    /// The mean of the texels near each node. `deviation` is the filter's, in metres.
    fn filter<const N: usize>(
        &self,
        survey: &Survey,
        values: &[[Vec3A; N]],
        deviation: f32,
    ) -> Vec<[Vec3A; N]> {
        let mut sums = vec![([Vec3A::ZERO; N], 0.0); self.nodes.element_product() as usize];
        let facing = Vec3::AXES[self.face as usize / 2]
            * if self.face.is_multiple_of(2) { 1.0 } else { -1.0 };
        for (index, texel) in survey.level.texels.iter().enumerate() {
            let alike = survey.points[index].normal.dot(facing);
            // Texels that face the opposite way are skipped, or light would leak through walls and
            // table tops. Those that face aside, or are shut in, stand in only where nothing else is.
            if alike < -0.7 || texel.area == 0.0 {
                continue;
            }
            let weight = texel.area
                * (alike.max(0.0).powi(4) + 1e-5)
                * if survey.is_open[index] { 1.0 } else { 1e-7 };
            let [low, high] = [-1.0, 1.0].map(|sign| {
                (texel.position + sign * FILTER_REACH * deviation - self.first) / self.step
            });
            let (low, high) =
                (low.ceil().as_uvec3(), (high.floor() + 1.0).as_uvec3().min(self.nodes));
            for z in low.z..high.z {
                for y in low.y..high.y {
                    for node in (low.x..high.x).map(|x| UVec3::new(x, y, z)) {
                        let offset =
                            (self.first + node.as_vec3() * self.step - texel.position) / deviation;
                        let weight = weight * (-0.5 * offset.length_squared()).exp();
                        let (sums, total) = &mut sums[self.index(node)];
                        sums.iter_mut()
                            .zip(&values[index])
                            .for_each(|(sum, value)| *sum += *value * weight);
                        *total += weight;
                    }
                }
            }
        }
        sums.into_iter().map(|(sums, total)| sums.map(|sum| sum / f32::max(total, 1e-30))).collect()
    }
}

/// Ambient cubes, as `glsl/interiors/light_volume.glsl` describes them.
pub struct Volume<const N: usize> {
    axes: Vec<(Grid, Vec<[Vec3A; N]>)>,
}

impl<const N: usize> Volume<N> {
    pub fn new(survey: &Survey, values: &[[Vec3A; N]], nodes: UVec3) -> Self {
        let axis = |face| {
            let grid = Grid::over(survey.size, nodes, face);
            // Trilinear filtering blurs a coarse volume again, so its filter is narrow.
            let filtered = grid.filter(
                survey,
                values,
                (0.42 * grid.step.max_element()).max(0.6 * survey.spacing),
            );
            (grid, filtered)
        };
        Self { axes: (0..AXES).into_par_iter().map(axis).collect() }
    }

    /// The texels of its texture, for its first `terms`.
    pub fn words(&self, terms: usize) -> Vec<u32> {
        let nodes = self.axes[0].0.nodes;
        let rows = (0..nodes.z)
            .flat_map(|z| (0..terms).flat_map(move |term| (0..nodes.y).map(move |y| (z, term, y))));
        let row = |(z, term, y): (u32, usize, u32)| {
            self.axes.iter().flat_map(move |(grid, values)| {
                (0..nodes.x)
                    .map(move |x| pack_colour(values[grid.index(UVec3::new(x, y, z))][term].into()))
            })
        };
        rows.flat_map(row).collect()
    }

    /// The sum over its terms, as a shader would read them.
    pub fn total_at(&self, position: Vec3, normal: Vec3) -> Vec3A {
        let weights = (normal * normal - 0.02).max(Vec3::ZERO);
        let mut sum = Vec3A::ZERO;
        for axis in (0..3).filter(|&axis| weights[axis] > 0.0) {
            let (grid, values) = &self.axes[2 * axis + usize::from(normal[axis] < 0.0)];
            let at = ((position - grid.first) / grid.step)
                .clamp(Vec3::ZERO, (grid.nodes - 1).as_vec3() - 1e-3);
            for node in (0..8).map(|n| at.as_uvec3() + (UVec3::new(n, n >> 1, n >> 2) & 1)) {
                let nearness = (1.0 - (at - node.as_vec3()).abs()).element_product();
                sum += values[grid.index(node)].iter().sum::<Vec3A>() * nearness * weights[axis];
            }
        }
        sum / weights.element_sum().max(1e-4)
    }
}

/// The light maps of the shell's faces, for the first `terms` of `values`.
pub fn shell_maps<const N: usize>(
    survey: &Survey,
    values: &[[Vec3A; N]],
    nodes: UVec2,
    terms: usize,
) -> Vec<u32> {
    let maps = |face: u32| {
        let axis = face as usize / 2;
        let place = move |x: u32, y: u32, level: u32| {
            [[level, y, x], [x, level, y], [x, y, level]][axis].into()
        };
        let mut grid = Grid::over(survey.size, place(nodes.x, nodes.y, 1), face);
        grid.first[axis] += survey.size[axis] * (face % 2) as f32;
        let filtered = grid.filter(survey, values, 0.7 * survey.spacing);
        let map = |term: usize| (0..nodes.element_product()).map(move |at| (term, at));
        let word = |(term, at): (usize, u32)| {
            pack_colour(filtered[grid.index(place(at % nodes.x, at / nodes.x, 0))][term].into())
        };
        (0..terms).flat_map(map).map(word).collect::<Vec<_>>()
    };
    (0..SHELL_FACES).into_par_iter().flat_map_iter(maps).collect()
}
