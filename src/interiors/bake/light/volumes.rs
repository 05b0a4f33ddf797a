//! Filters the texels' irradiance into the volumes and light maps that the far tiers read.

use glam::{UVec2, UVec3, Vec3, Vec3A};
use rayon::prelude::*;

use super::Survey;
use crate::interiors::bake::charts::face_normal;
use crate::interiors::bake::texels::pack_colour;
use crate::interiors::layout::{AXES, SHELL_FACES, TexelPoint};

/// The Gaussian filter's radius, in standard deviations.
const FILTER_REACH: f32 = 2.5;

/// About how many cells [`Air`] has, and the square metres of surface that it counts as at a node.
const AIR_CELLS: f32 = 150.0;
const AIR_WEIGHT: f32 = 0.02;

/// Points in the open that face along each axis. They fill a volume where no surface is near, and
/// people stand there.
pub struct Air {
    /// Its nodes are the middles of the cells.
    grid: Grid,
    pub first_point: usize,
}

impl Air {
    /// Adds its own to `points`. `scale` is the factor on the number of texels along a line.
    pub fn new(size: Vec3, scale: f32, points: &mut Vec<TexelPoint>) -> Self {
        let along = size * scale.max(0.6) * (AIR_CELLS / size.element_product()).cbrt();
        let nodes = along.round().as_uvec3().clamp(UVec3::splat(2), UVec3::splat(32));
        let step = size / nodes.as_vec3();
        let first = size * Vec3::new(-0.5, 0.0, -1.0) + 0.5 * step;
        let (grid, first_point) = (Grid { first, step, nodes, face: 0 }, points.len());
        for normal in (0..AXES).map(face_normal) {
            points.extend(grid.positions().map(|position| TexelPoint {
                position,
                normal,
                face_normal: normal,
                ..TexelPoint::default()
            }));
        }
        Self { grid, first_point }
    }

    /// The weighted sum of the points round a position, and its weight.
    fn sum_at<const N: usize>(
        &self,
        survey: &Survey,
        values: &[[Vec3A; N]],
        face: u32,
        position: Vec3,
    ) -> ([Vec3A; N], f32) {
        let first = self.first_point + (face * self.grid.nodes.element_product()) as usize;
        let (mut sums, mut total) = ([Vec3A::ZERO; N], 0.0);
        for (node, nearness) in self.grid.around(position) {
            let weight = AIR_WEIGHT * nearness * f32::from(survey.is_open[first + node]);
            sums.iter_mut().zip(&values[first + node]).for_each(|(sum, it)| *sum += *it * weight);
            total += weight;
        }
        (sums, total)
    }
}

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

    /// Those of the nodes, in order.
    fn positions(&self) -> impl Iterator<Item = Vec3> {
        let UVec3 { x, y, z } = self.nodes;
        let node = move |index| UVec3::new(index % x, index / x % y, index / (x * y));
        (0..x * y * z).map(move |index| self.first + node(index).as_vec3() * self.step)
    }

    /// The index and the trilinear weight of each node round a position.
    fn around(&self, position: Vec3) -> impl Iterator<Item = (usize, f32)> {
        let at = ((position - self.first) / self.step)
            .clamp(Vec3::ZERO, (self.nodes - 1).as_vec3() - 1e-3);
        let nodes = (0..8).map(move |n| at.as_uvec3() + (UVec3::new(n, n >> 1, n >> 2) & 1));
        nodes.map(move |it| (self.index(it), (1.0 - (at - it.as_vec3()).abs()).element_product()))
    }

    /// The mean of the texels near each node, and of the `air` if that is given. `deviation` is
    /// the filter's, in metres.
    fn filter<const N: usize>(
        &self,
        survey: &Survey,
        values: &[[Vec3A; N]],
        air: Option<&Air>,
        deviation: f32,
    ) -> Vec<[Vec3A; N]> {
        let of_air = |position| {
            air.map_or(([Vec3A::ZERO; N], 0.0), |it| it.sum_at(survey, values, self.face, position))
        };
        let mut sums: Vec<_> = self.positions().map(of_air).collect();
        let facing = face_normal(self.face);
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
                Some(&survey.air),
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
            for (node, nearness) in grid.around(position) {
                sum += values[node].iter().sum::<Vec3A>() * nearness * weights[axis];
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
        let filtered = grid.filter(survey, values, None, 0.7 * survey.spacing);
        let map = |term: usize| (0..nodes.element_product()).map(move |at| (term, at));
        let word = |(term, at): (usize, u32)| {
            pack_colour(filtered[grid.index(place(at % nodes.x, at / nodes.x, 0))][term].into())
        };
        (0..terms).flat_map(map).map(word).collect::<Vec<_>>()
    };
    (0..SHELL_FACES).into_par_iter().flat_map_iter(maps).collect()
}
