//! Cuts a room's triangles into charts: connected pieces that face along one axis, so that each can
//! be projected along that axis onto a grid of texels.

use std::collections::HashMap;

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};

use super::sets::Sets;
use crate::interiors::kind_on_gpu::KindOnGpu;
use crate::interiors::layout::{CHART_AXIS_SHIFT, CHART_IS_FLAT, CHART_IS_PANEL};
use crate::mesh::Material;

/// Corners within about this many metres of each other are one.
const WELD: f32 = 2e-4;
/// A triangle lies in its chart's plane if their normals have this cosine or more.
const IN_PLANE: f32 = 0.995;
/// A chart is flat if this share of its area lies in its plane. The rest is its bevels.
const FLAT_SHARE: f32 = 0.8;
/// The largest clear charts become panels, if they have this many square metres.
const MOST_PANELS: usize = 32;
const SMALLEST_PANEL: f32 = 0.03;

/// A triangle, as the GPU has it.
pub struct Facet {
    pub corners: [Vec3; 3],
    /// Zero if it has no area.
    pub normal: Vec3,
    pub area: f32,
    /// The part of the room that it is in, and its index in that part's mesh.
    pub place: [u32; 2],
    /// Its index in the room's own mesh.
    pub source: usize,
}

pub struct Chart {
    /// As a face of a box: +X, -X, +Y, -Y, +Z or -Z.
    pub face: u32,
    pub facets: Vec<u32>,
    pub bounds: [Vec3; 2],
    pub area: f32,
    /// The mean of its normals.
    pub normal: Vec3,
    /// About how many radians its normal turns along each of its two coordinates; zero if flat.
    pub turn: Vec2,
    /// Whether it is many scraps that lie near each other, and share one texel.
    pub is_scraps: bool,
    pub is_panel: bool,
    pub emits: bool,
    /// Whether light on one side may leave by the other.
    pub is_translucent: bool,
}

pub struct Charts {
    /// In the GPU's order.
    pub facets: Vec<Facet>,
    pub charts: Vec<Chart>,
}

/// The two coordinates that lie in a face, as `far_across` in the shaders.
pub fn across(face: u32, v: Vec3) -> Vec2 {
    [v.zy(), v.xz(), v.xy()][face as usize / 2]
}

/// The outward normal of a box's face.
pub fn face_normal(face: u32) -> Vec3 {
    Vec3::AXES[face as usize / 2] * if face.is_multiple_of(2) { 1.0 } else { -1.0 }
}

/// The face whose normal is nearest. The weights keep rounding from deciding at 45 degrees.
pub fn facing(normal: Vec3) -> u32 {
    let axis = (normal.abs() * Vec3::new(1.0, 1.002, 1.001)).max_position();
    2 * axis as u32 + u32::from(normal[axis] < 0.0)
}

impl Chart {
    fn new(room: &KindOnGpu, all: &[Facet], facets: Vec<u32>, is_scraps: bool) -> Self {
        let own = || facets.iter().map(|&index| &all[index as usize]);
        let has = |test: fn(&Material) -> bool| own().any(|facet| test(material_of(room, facet)));
        let face = facing(all[facets[0] as usize].normal);
        let area: f32 = own().map(|facet| facet.area).sum();
        let normal = own().map(|facet| facet.normal * facet.area).sum::<Vec3>().normalize_or_zero();
        let in_plane = own().filter(|facet| facet.normal.dot(normal) >= IN_PLANE);
        let is_flat = in_plane.map(|facet| facet.area).sum::<f32>() >= FLAT_SHARE * area;
        let [least, greatest] = bounds(own().map(|facet| facet.normal));
        Self {
            face,
            bounds: bounds(own().flat_map(|facet| facet.corners)),
            area,
            normal,
            turn: if is_flat && !is_scraps {
                Vec2::ZERO
            } else {
                across(face, greatest - least) + 1e-6
            },
            is_scraps,
            is_panel: false,
            emits: has(|material| material.emissive != Vec3::ZERO),
            is_translucent: has(|it| {
                it.is_clear() || it.extensions.diffuse_transmission.value > 0.0
            }),
            facets,
        }
    }

    pub fn is_flat(&self) -> bool {
        self.turn == Vec2::ZERO
    }

    /// Whether a triangle is a bevel on the edge of a flat chart.
    pub fn is_bevel(&self, facet: &Facet) -> bool {
        self.is_flat() && facet.normal.dot(self.normal) < IN_PLANE
    }
}

impl Charts {
    /// Where there would be more than `most` charts, those smaller than `scrap` metres are merged,
    /// and then ever larger ones.
    pub fn new(room: &KindOnGpu, most: usize, mut scrap: f32) -> Self {
        let facets = facets_of(room);
        let class = |index: u32| {
            let facet = &facets[index as usize];
            let material = material_of(room, facet);
            // A texel takes its emission from one point, so an emitter shares no chart.
            let emitter = (material.emissive != Vec3::ZERO)
                .then_some(room.source.mesh.triangles[facet.source].material);
            (facing(facet.normal), facet.place[0], material.is_clear(), emitter)
        };
        let mut sets = Sets::new(facets.len());
        let mut first_at = HashMap::new();
        for (index, facet) in (0..).zip(&facets) {
            let class = class(index);
            for corner in facet.corners {
                let key = ((corner / WELD + 0.37).floor().as_ivec3(), class);
                sets.join(*first_at.entry(key).or_insert(index), index);
            }
        }
        drop(first_at);
        // A clear surface stays whole, since it may become a panel.
        let pieces = sets.groups().flat_map(|group| match class(group[0]).2 {
            true => vec![group],
            false => compact_pieces(&facets, group),
        });
        let mut groups: Vec<_> = pieces.map(|group| (group, false)).collect();
        while groups.len() > most && scrap < room.source.size.max_element() {
            let mut cells = HashMap::<(IVec3, _), usize>::new();
            for (group, is_scraps) in std::mem::take(&mut groups) {
                let corners = group.iter().flat_map(|&index| facets[index as usize].corners);
                let [low, high] = bounds(corners);
                let cell = ((low.midpoint(high) / scrap).floor().as_ivec3(), class(group[0]));
                let is_small = (high - low).max_element() < scrap;
                match is_small.then(|| *cells.entry(cell).or_insert(groups.len())) {
                    Some(at) if at < groups.len() => {
                        groups[at].0.extend(group);
                        groups[at].1 = true;
                    }
                    _ => groups.push((group, is_scraps)),
                }
            }
            scrap *= 1.4;
        }
        let mut charts: Vec<Chart> = (groups.into_iter())
            .map(|(group, is_scraps)| Chart::new(room, &facets, group, is_scraps))
            .collect();
        let mut clear: Vec<&mut Chart> = (charts.iter_mut())
            .filter(|chart| {
                class(chart.facets[0]).2 && !chart.is_scraps && chart.area >= SMALLEST_PANEL
            })
            .collect();
        clear.sort_by(|a, b| b.area.total_cmp(&a.area));
        clear.into_iter().take(MOST_PANELS).for_each(|chart| chart.is_panel = true);
        Self { facets, charts }
    }

    /// Each triangle's word in the surface cache.
    pub fn words(&self) -> Vec<u32> {
        let mut words = vec![0; self.facets.len()];
        for (index, chart) in (0..).zip(&self.charts) {
            let flags = if chart.is_flat() { CHART_IS_FLAT } else { 0 }
                | if chart.is_panel { CHART_IS_PANEL } else { 0 };
            for &facet in &chart.facets {
                words[facet as usize] = index | (chart.face / 2) << CHART_AXIS_SHIFT | flags;
            }
        }
        words
    }

    /// For each triangle of the room's own mesh, whether a panel draws it.
    pub fn panel_triangles(&self) -> Vec<bool> {
        let mut is_panel = vec![false; self.facets.len()];
        for &facet in self.charts.iter().filter(|chart| chart.is_panel).flat_map(|it| &it.facets) {
            is_panel[self.facets[facet as usize].source] = true;
        }
        is_panel
    }
}

/// Cuts triangles that fill little of their bounds, as a cornice does, into pieces that waste fewer
/// texels.
fn compact_pieces(facets: &[Facet], group: Vec<u32>) -> Vec<Vec<u32>> {
    /// Bounds are worth cutting if they have this many square metres, and this share is empty.
    const LEAST_AREA: f32 = 0.3;
    const LEAST_EMPTY: f32 = 0.7;
    /// None is in the middle, where the two triangles of a strip might part.
    const CUTS: [f32; 4] = [0.07, 0.37, 0.61, 0.93];
    let face = facing(facets[group[0] as usize].normal);
    let extent = |piece: &[u32]| {
        bounds(piece.iter().flat_map(|&it| facets[it as usize].corners)).map(|it| across(face, it))
    };
    let area = |[low, high]: [Vec2; 2]| (high - low).element_product();
    let (mut waiting, mut pieces) = (vec![group], Vec::new());
    while let Some(piece) = waiting.pop() {
        let whole @ [low, high] = extent(&piece);
        let cut = |(axis, share): (usize, f32)| {
            let is_low = |&index: &u32| {
                let [first, last] = extent(&[index]);
                first.midpoint(last)[axis] < low.lerp(high, share)[axis]
            };
            let halves =
                <[Vec<u32>; 2]>::from(piece.iter().copied().partition::<Vec<_>, _>(is_low));
            let cost = halves.iter().map(|it| area(extent(it))).sum::<f32>();
            halves.iter().all(|it| !it.is_empty()).then_some((cost, halves))
        };
        let tries = (0..2).flat_map(|axis| CUTS.map(|share| (axis, share)));
        let filled: f32 = piece.iter().map(|&it| facets[it as usize].area).sum();
        let is_sparse = area(whole) > LEAST_AREA.max(filled / (1.0 - LEAST_EMPTY));
        match tries.take_while(|_| is_sparse).filter_map(cut).min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, halves)) => waiting.extend(halves),
            None => pieces.push(piece),
        }
    }
    pieces
}

fn facets_of(room: &KindOnGpu) -> Vec<Facet> {
    let mesh = &room.source.mesh;
    let facet = |(place, source): ([u32; 2], usize)| {
        let corners @ [a, b, c] = mesh.positions(&mesh.triangles[source]);
        let doubled = (b - a).cross(c - a);
        Facet {
            corners,
            normal: doubled.normalize_or_zero(),
            area: 0.5 * doubled.length(),
            place,
            source,
        }
    };
    room.triangles().map(facet).collect()
}

fn material_of<'a>(room: &'a KindOnGpu, facet: &Facet) -> &'a Material {
    let mesh = &room.source.mesh;
    &mesh.materials[mesh.triangles[facet.source].material as usize]
}

fn bounds(points: impl Iterator<Item = Vec3>) -> [Vec3; 2] {
    points.fold([Vec3::MAX, Vec3::MIN], |[low, high], point| [low.min(point), high.max(point)])
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn a_ring_is_cut_into_its_sides_and_a_floor_stays_whole() {
        let strip = |[left, near, right, far]: [f32; 4]| {
            let corners = [(left, near), (right, near), (right, far), (left, far)];
            let [a, b, c, d] = corners.map(|(x, z)| vec3(x, 0.0, z));
            let area = 0.5 * ((right - left) * (far - near)).abs();
            [[a, b, c], [a, c, d]].map(|corners| Facet {
                corners,
                normal: Vec3::Y,
                area,
                place: [0; 2],
                source: 0,
            })
        };
        let pieces = |strips: &[[f32; 4]]| {
            let facets: Vec<_> = strips.iter().copied().flat_map(strip).collect();
            let mut pieces = compact_pieces(&facets, (0..facets.len() as u32).collect());
            pieces.sort();
            pieces
        };
        let ring = [
            [0.0, 0.0, 0.1, 4.0],
            [4.9, 0.0, 5.0, 4.0],
            [0.1, 0.0, 4.9, 0.1],
            [0.1, 3.9, 4.9, 4.0],
        ];
        assert_eq!(pieces(&ring), [[0, 1], [2, 3], [4, 5], [6, 7]]);
        assert_eq!(pieces(&[[0.0, 0.0, 2.0, 4.0], [2.0, 0.0, 5.0, 3.0]]), [[0, 1, 2, 3]]);
    }
}
