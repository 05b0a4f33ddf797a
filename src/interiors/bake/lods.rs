//! A room's LODs for the `raster` baseline.
//!
//! Rooms are full of thin things that lie on others: screens, pictures, light panels. A simplifier
//! flattens or shrinks those at a tiny error, and they vanish. So each connected piece is simplified by
//! itself, and keeps its last LOD if it would lose its outline or its thickness.

use std::collections::HashMap;

use glam::Vec3;
use rayon::prelude::*;

use super::sets::Sets;
use crate::interiors::layout::{FIRST_LOD_ERROR, RASTER_LODS};
use crate::mesh::Mesh;

/// The share that a piece must keep of its extent along each axis, and of its area seen along each.
const KEPT_EXTENT: f32 = 0.75;
const KEPT_AREA: f32 = 0.85;
/// A lamp outshines its room, so it keeps this share of its area, and is never dropped.
const KEPT_EMITTING_AREA: f32 = 0.96;
/// The share of its thickness that a piece must keep. A door or a moulding that sinks into what it
/// stands on would bare a surface that was baked in the dark.
const KEPT_THICKNESS: f32 = 0.7;
/// Metres by which the thickness may change in any case, which lets a sheet be simplified.
const THICKNESS_SLACK: f32 = 2e-4;

/// Takes a mesh's positions, the corners of some of its triangles, and an error in metres. Returns
/// the corners of fewer triangles that stay within that error of them.
pub type Simplify<'a> = &'a (dyn Fn(&[Vec3], &[u32], f32) -> Vec<u32> + Sync);

/// A triangle of a LOD.
#[derive(Clone, Copy)]
pub struct Simplified {
    pub corners: [u32; 3],
    /// The mesh's own triangle whose material and light it takes.
    pub source: u32,
}

/// Connected triangles of one material, with vertices of their own.
struct Piece {
    exact: Vec<Simplified>,
    /// The mesh's index of each of its vertices.
    vertices: Vec<u32>,
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    /// Whether it glows, by itself or as a lamp's shade does.
    emits: bool,
}

/// The triangles of each LOD, from the exact one on.
pub fn lods(mesh: &Mesh, simplify: Simplify) -> Vec<Vec<Simplified>> {
    let (mut sets, mut first_at) = (Sets::new(mesh.triangles.len()), HashMap::new());
    for (index, triangle) in (0..).zip(&mesh.triangles) {
        for corner in mesh.positions(triangle) {
            sets.join(*first_at.entry((place(corner), triangle.material)).or_insert(index), index);
        }
    }
    let groups: Vec<_> = sets.groups().collect();
    let pieces: Vec<_> =
        groups.par_iter().map(|group| Piece::new(mesh, group).lods(simplify)).collect();
    let of_all = |lod: usize| pieces.iter().flat_map(|lods| &lods[lod]).copied().collect();
    (0..RASTER_LODS as usize).map(of_all).collect()
}

fn place(point: Vec3) -> [u32; 3] {
    point.to_array().map(f32::to_bits)
}

impl Piece {
    fn new(mesh: &Mesh, triangles: &[u32]) -> Self {
        let (mut vertices, mut own_index) = (Vec::new(), HashMap::new());
        let mut own = |vertex: u32| {
            *own_index.entry(vertex).or_insert_with(|| {
                vertices.push(vertex);
                vertices.len() as u32 - 1
            })
        };
        let exact = triangles.iter().map(|&source| Simplified {
            corners: mesh.triangles[source as usize].corners.map(&mut own),
            source,
        });
        let exact = exact.collect();
        let own = vertices.iter().map(|&at| &mesh.vertices[at as usize]);
        let (positions, normals) = own.map(|vertex| (vertex.position, vertex.normal)).unzip();
        let material = &mesh.materials[mesh.triangles[triangles[0] as usize].material as usize];
        let emits =
            material.emissive != Vec3::ZERO || material.extensions.diffuse_transmission.value > 0.0;
        Self { exact, vertices, positions, normals, emits }
    }

    /// With the mesh's own vertices.
    fn lods(&self, simplify: Simplify) -> Vec<Vec<Simplified>> {
        let corners: Vec<u32> = self.exact.iter().flat_map(|triangle| triangle.corners).collect();
        let (extent, areas) = self.outline(&corners);
        let kept_area = if self.emits { KEPT_EMITTING_AREA } else { KEPT_AREA };
        let thickness = self.thickness(&corners);
        // The bright lining of a shade must not come through its outer wall.
        let most_error = if self.emits { (0.5 * thickness).max(FIRST_LOD_ERROR) } else { f32::MAX };
        let mut lods = vec![self.exact.clone()];
        for step in 0..RASTER_LODS - 1 {
            let (error, last) = (FIRST_LOD_ERROR * (1 << step) as f32, &lods[step as usize]);
            if extent.length() < error && !self.emits {
                lods.push(Vec::new());
                continue;
            }
            // The step before has already tried the largest error that is allowed.
            if step > 0 && 0.5 * error >= most_error {
                lods.push(last.clone());
                continue;
            }
            let fewer = simplify(&self.positions, &corners, error.min(most_error));
            let (new_extent, new_areas) = self.outline(&fewer);
            let is_alike = new_extent.cmpge(KEPT_EXTENT * extent).all()
                && (new_areas - areas).abs().max_element()
                    <= (1.0 - kept_area) * areas.max_element()
                && (self.thickness(&fewer) - thickness).abs()
                    <= (1.0 - KEPT_THICKNESS) * thickness.abs() + THICKNESS_SLACK;
            let is_better = is_alike && fewer.len() / 3 < last.len();
            lods.push(if is_better { self.with_sources(&fewer) } else { last.clone() });
        }
        for triangle in lods.iter_mut().flatten() {
            triangle.corners = triangle.corners.map(|own| self.vertices[own as usize]);
        }
        lods
    }

    /// Twice a triangle's area, along its normal.
    fn area(&self, corners: [u32; 3]) -> Vec3 {
        let [a, b, c] = corners.map(|corner| self.positions[corner as usize]);
        (b - a).cross(c - a)
    }

    /// Metres from a point to a triangle, or somewhat more where the nearest point is on an edge.
    fn distance(&self, corners: [u32; 3], point: Vec3) -> f32 {
        let [a, b, c] = corners.map(|corner| self.positions[corner as usize] - point);
        let area = self.area(corners);
        let weights = Vec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|it| it.dot(area)));
        let weights = weights.max(Vec3::splat(1e-30));
        ((a * weights.x + b * weights.y + c * weights.z) / weights.element_sum()).length()
    }

    /// The size of the box around some triangles, and their summed areas as seen along each axis.
    fn outline(&self, corners: &[u32]) -> (Vec3, Vec3) {
        let points = || corners.iter().map(|&corner| self.positions[corner as usize]);
        let extent = points().fold(Vec3::MIN, Vec3::max) - points().fold(Vec3::MAX, Vec3::min);
        (extent, corners.as_chunks().0.iter().map(|&triangle| self.area(triangle).abs()).sum())
    }

    /// Twice the volume between some triangles and the piece's centre, over their area. For a slab
    /// that is its thickness in metres.
    fn thickness(&self, corners: &[u32]) -> f32 {
        let centre = self.positions.iter().sum::<Vec3>() / self.positions.len() as f32;
        let (mut volume, mut area) = (0.0, 0.0);
        for &triangle in corners.as_chunks().0 {
            let along_normal = 0.5 * self.area(triangle);
            volume += along_normal.dot(self.positions[triangle[0] as usize] - centre) / 3.0;
            area += along_normal.length();
        }
        2.0 * volume / area.max(f32::MIN_POSITIVE)
    }

    /// Each triangle's source is an exact one that faces as it does and lies under its middle. The
    /// search walks there from its corners.
    fn with_sources(&self, corners: &[u32]) -> Vec<Simplified> {
        let key = |corner: u32| place(self.positions[corner as usize]);
        let mut meeting = HashMap::<_, Vec<&Simplified>>::new();
        for triangle in &self.exact {
            triangle
                .corners
                .iter()
                .for_each(|&at| meeting.entry(key(at)).or_default().push(triangle));
        }
        let with_source = |&corners: &[u32; 3]| {
            let normal = self.area(corners).normalize_or_zero();
            let middle = corners.iter().map(|&at| self.positions[at as usize]).sum::<Vec3>() / 3.0;
            let size = self.area(corners).length().sqrt();
            let misfit = |triangle: &Simplified| {
                let turn = 1.0 - self.area(triangle.corners).normalize_or_zero().dot(normal);
                self.distance(triangle.corners, middle) + turn * size
            };
            let best_around = |corners: [u32; 3]| {
                let near = corners.into_iter().flat_map(|at| &meeting[&key(at)]);
                let near = near.map(|&triangle| (misfit(triangle), triangle));
                near.min_by(|a, b| a.0.total_cmp(&b.0))
            };
            let walk = std::iter::successors(best_around(corners), |(misfit, triangle)| {
                best_around(triangle.corners).filter(|next| next.0 < *misfit)
            });
            let best = walk.last().map(|(_, triangle)| triangle);
            // Where flat faces meet, each has a vertex of its own, and the simplifier may have kept any.
            let facing = |at: &u32| self.normals[*at as usize].dot(normal);
            let corners = corners.map(|corner| {
                let twins = meeting[&key(corner)].iter().flat_map(|triangle| triangle.corners);
                let twins = twins.filter(|&at| key(at) == key(corner)).chain([corner]);
                twins.max_by(|a, b| facing(a).total_cmp(&facing(b))).unwrap_or(corner)
            });
            Simplified { corners, source: best.map_or(self.exact[0].source, |it| it.source) }
        };
        corners.as_chunks().0.iter().map(with_source).collect()
    }
}
