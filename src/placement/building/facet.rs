//! Triangles gathered into flat, connected facets.

use std::collections::HashMap;

use glam::Vec3;

use super::rectangle::Rectangle;
use crate::geometry::bounds::bounds_of;
use crate::geometry::flood::flood;
use crate::geometry::solid::Solid;
use crate::hash::Chance;

/// Corners are welded when they round to the same multiple of this many metres.
const WELD: f32 = 5e-4;

/// A facet's triangles lie within this angle's cosine (4 degrees) and this many metres of a plane.
const FLAT_COSINE: f32 = 0.9975;
const FLAT_DISTANCE: f32 = 0.02;

/// The most metres that a box of glass is thick.
pub const BOX_THICKNESS: f32 = 0.45;

/// A normal with a greater upward or downward part than this belongs to a skylight.
const LEVEL_SINE: f32 = 0.6;

#[derive(Clone, Debug)]
pub struct Facet {
    /// Indices into [`Solid::triangles`], of either winding.
    pub triangles: Vec<usize>,
    /// The normal of its largest triangle. It may later be flipped to face the open air.
    pub normal: Vec3,
    pub area: f32,
    /// The connected piece that it is part of, counted from 0.
    pub piece: usize,
    /// Whether it is the narrow edge of a thin box.
    pub is_rim: bool,
}

impl Facet {
    pub fn is_upright(&self) -> bool {
        self.normal.y.abs() < LEVEL_SINE
    }

    pub fn corners(&self, solid: &Solid) -> impl Iterator<Item = Vec3> + Clone {
        self.triangles.iter().flat_map(|&triangle| solid.triangles[triangle])
    }

    /// For an upright facet.
    pub fn rectangle(&self, solid: &Solid) -> Rectangle {
        Rectangle::around(self.normal, self.corners(solid))
    }

    /// Points spread over it by area.
    pub fn samples(&self, solid: &Solid, count: usize) -> Vec<Vec3> {
        let mut points = Vec::with_capacity(count);
        let mut area = 0.0;
        for &triangle in &self.triangles {
            let [a, b, c] = solid.triangles[triangle];
            area += area_vector([a, b, c]).length();
            while points.len() < count
                && (points.len() as f32 + 0.5) * self.area <= area * count as f32
            {
                let chance = Chance::new(points.len() as u64);
                let edge_point = b.lerp(c, chance.part(0).between(0.05, 0.95));
                points.push(a.lerp(edge_point, chance.part(1).between(0.05, 0.95).sqrt()));
            }
        }
        points
    }
}

/// Along the triangle's normal, and as long as its area.
pub fn area_vector([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a) / 2.0
}

/// The facets that `triangles` make up. Triangles of no area are in none.
pub fn facets(solid: &Solid, triangles: impl IntoIterator<Item = usize>) -> Vec<Facet> {
    let mut faces: Vec<(usize, Vec3)> = (triangles.into_iter())
        .map(|triangle| (triangle, area_vector(solid.triangles[triangle])))
        .filter(|(_, area)| area.length().is_normal())
        .collect();
    // The largest have the truest normals, so they start the facets.
    faces.sort_by(|a, b| b.1.length().total_cmp(&a.1.length()));
    let corners = |face: usize| solid.triangles[faces[face].0];
    let welds = Welds::new((0..faces.len()).map(corners));

    let mut piece_of_face = vec![0; faces.len()];
    for (piece, members) in welds.flood(|_, _| true).iter().enumerate() {
        members.iter().for_each(|&face| piece_of_face[face] = piece);
    }
    let groups = welds.flood(|group, face| {
        let (normal, origin) = (faces[group[0]].1.normalize(), corners(group[0])[0]);
        normal.dot(faces[face].1.normalize()).abs() > FLAT_COSINE
            && corners(face).iter().all(|&point| normal.dot(point - origin).abs() < FLAT_DISTANCE)
    });
    let mut facets: Vec<Facet> = (groups.iter())
        .map(|group| Facet {
            triangles: group.iter().map(|&face| faces[face].0).collect(),
            normal: faces[group[0]].1.normalize(),
            area: group.iter().map(|&face| faces[face].1.length()).sum(),
            piece: piece_of_face[group[0]],
            is_rim: false,
        })
        .collect();
    mark_rims(solid, &welds, &groups, &mut facets);
    facets
}

/// A rim is narrow, and stands square to a much broader facet at one of its corners.
fn mark_rims(solid: &Solid, welds: &Welds, groups: &[Vec<usize>], facets: &mut [Facet]) {
    let breadths: Vec<f32> = (facets.iter())
        .map(|facet| {
            let [low, high] = bounds_of(facet.corners(solid));
            facet.area / low.distance(high)
        })
        .collect();
    let points = |facet: usize| groups[facet].iter().flat_map(|&face| welds.points_of_face[face]);
    let mut broadest: Vec<Option<usize>> = vec![None; welds.faces_of_point.len()];
    for facet in 0..facets.len() {
        for point in points(facet) {
            if broadest[point].is_none_or(|other| breadths[other] < breadths[facet]) {
                broadest[point] = Some(facet);
            }
        }
    }
    for facet in (0..facets.len()).filter(|&facet| breadths[facet] < BOX_THICKNESS) {
        facets[facet].is_rim = points(facet).filter_map(|point| broadest[point]).any(|other| {
            breadths[other] > 1.3 * breadths[facet]
                && facets[other].normal.dot(facets[facet].normal).abs() < 0.87
        });
    }
}

/// Which triangles meet at which points, whatever their vertex indices.
struct Welds {
    points_of_face: Vec<[usize; 3]>,
    faces_of_point: Vec<Vec<usize>>,
}

impl Welds {
    fn new(triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let mut indices = HashMap::new();
        let mut index = |point: Vec3| {
            let next = indices.len();
            *indices.entry((point / WELD).round().as_i64vec3()).or_insert(next)
        };
        let points_of_face: Vec<[usize; 3]> =
            triangles.map(|corners| corners.map(&mut index)).collect();
        let mut faces_of_point = vec![Vec::new(); indices.len()];
        for (face, points) in points_of_face.iter().enumerate() {
            points.iter().for_each(|&point| faces_of_point[point].push(face));
        }
        Self { points_of_face, faces_of_point }
    }

    fn flood(&self, joins: impl Fn(&[usize], usize) -> bool) -> Vec<Vec<usize>> {
        // A flood fill visits each point once, or the hub of a large fan would take quadratic time.
        let mut passed_by = vec![usize::MAX; self.faces_of_point.len()];
        let neighbours = |group: &[usize], face: usize| {
            let unseen = self.points_of_face[face].map(|point| {
                let passed = std::mem::replace(&mut passed_by[point], group[0]) == group[0];
                if passed { &[][..] } else { &self.faces_of_point[point][..] }
            });
            unseen.into_iter().flatten().copied()
        };
        flood(self.points_of_face.len(), neighbours, joins)
    }
}
