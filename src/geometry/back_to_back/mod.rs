//! Parts coincident faces that look opposite ways, such as the two sides of a SketchUp wall.
//!
//! Rays are traced without back-face culling, so rounding decides which of two such faces is hit.
//! Moving one of them a little along its own normal makes the face that looks at a ray the nearer
//! one from either side, on every back end and in the bake.

mod displace;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec3;
use rayon::prelude::*;

use super::bounds::bounds_of;
use super::bvh::Bvh;
use crate::mesh::{Alpha, Mesh};

/// Metres between two faces once parted: well over the baker's step past a hit, which is 0.05 mm,
/// and well under the 1 mm by which rays start clear of a surface.
const GAP: f32 = 2e-4;
/// Metres by which faces may have crossed and still count as coincident, as after quantisation.
const TOLERANCE: f32 = 3e-4;
/// The same where one is double-sided. Its back is meant to be seen, so a real gap must stay.
const ROUNDING: f32 = 2e-5;
/// How many neighbours the faces of one mesh are tested against in all, though each gets 64.
/// This keeps the time linear when thousands of triangles lie in one place.
const MOST_TESTS: usize = 200_000_000;

/// The faces of a mesh that lie back to back.
#[derive(Default)]
pub struct BackToBack {
    /// For each triangle; empty if there are no such faces.
    roles: Vec<Role>,
    /// Metres in a unit of the mesh, along each axis.
    scale: Vec3,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Unpaired,
    /// Its partners move.
    Stays,
    /// A window, or a face in a window's plane that would hide the window if it moved.
    Pinned,
    /// By so many metres along its normal.
    Moves(f32),
}

impl BackToBack {
    /// `scale` is the metres in a unit of the mesh. Windows stay where they are, and in sight.
    pub fn find(mesh: &Mesh, scale: Vec3, is_window: impl Fn(usize) -> bool + Sync) -> Self {
        let search = Search::new(mesh, scale.abs(), &is_window);
        let flags = || -> Vec<AtomicBool> { mesh.triangles.iter().map(|_| false.into()).collect() };
        let (pinned, paired) = (flags(), flags());
        let all = || (0..mesh.triangles.len()).into_par_iter();
        all().filter(|&index| is_window(index)).for_each(|window| {
            search.overlaps(
                window,
                1.0,
                |_, _| true,
                |other, _| pinned[other].store(true, Ordering::Relaxed),
            );
        });
        let is_pinned = |index: usize| pinned[index].load(Ordering::Relaxed);
        // The smaller face of a pair moves, so a floor stays level under all that stands on it.
        let gives_way = |index: usize, other: usize| {
            let [area, other_area] = [index, other].map(|at| search.faces[at].area);
            let is_tie = (area - other_area).abs() <= 0.01 * area.max(other_area);
            is_pinned(other) || if is_tie { index > other } else { area < other_area }
        };
        let lift = |index: usize| {
            let mut lift = 0.0_f32;
            if !is_pinned(index) {
                search.overlaps(index, -1.0, gives_way, |other, crossed| {
                    if crossed > -GAP / 2.0 {
                        lift = lift.max(GAP + crossed);
                        paired[other].store(true, Ordering::Relaxed);
                    }
                });
            }
            lift
        };
        let lifts: Vec<f32> = all().map(lift).collect();
        if lifts.iter().all(|&lift| lift == 0.0) {
            return Self::default();
        }
        let role = |(index, &lift): (usize, &f32)| match lift {
            _ if is_pinned(index) => Role::Pinned,
            0.0 if paired[index].load(Ordering::Relaxed) => Role::Stays,
            0.0 => Role::Unpaired,
            metres => Role::Moves(metres),
        };
        Self { roles: lifts.iter().enumerate().map(role).collect(), scale: scale.abs() }
    }

    /// Whether another face lies against the back of this triangle.
    pub fn is_paired(&self, triangle: usize) -> bool {
        matches!(self.roles.get(triangle), Some(Role::Stays | Role::Moves(_)))
    }

    /// Parts the faces, and keeps the surfaces that they belong to closed. Triangles keep their
    /// indices, and any that were added to `mesh` since [`Self::find`] are left alone.
    pub fn part(&self, mesh: &mut Mesh) {
        displace::displace(mesh, &self.roles, self.scale);
    }
}

/// A triangle in metres.
struct Face {
    corners: [Vec3; 3],
    /// Zero for one that takes no part: it has no area, or is blended, so that rays meet both faces.
    normal: Vec3,
    area: f32,
    is_double_sided: bool,
}

struct Search {
    faces: Vec<Face>,
    /// For each of [`DIRECTIONS`], the faces that look most nearly that way, and their BVH. A face
    /// then never meets its own neighbours while it looks for opposite ones.
    facing: Vec<(Vec<usize>, Bvh)>,
    tests_a_face: usize,
}

const DIRECTIONS: [Vec3; 6] = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z];

impl Search {
    fn new(mesh: &Mesh, scale: Vec3, is_window: &(impl Fn(usize) -> bool + Sync)) -> Self {
        let face = |index: usize| {
            let triangle = &mesh.triangles[index];
            let material = &mesh.materials[triangle.material as usize];
            let corners @ [a, b, c] = mesh.positions(triangle).map(|corner| corner * scale);
            let across = (b - a).cross(c - a);
            let takes_part = material.alpha != Alpha::Blend || is_window(index);
            Face {
                corners,
                normal: if takes_part { across.normalize_or_zero() } else { Vec3::ZERO },
                area: across.length() / 2.0,
                is_double_sided: material.double_sided,
            }
        };
        let faces: Vec<Face> = (0..mesh.triangles.len()).into_par_iter().map(face).collect();
        let facing = |direction: &Vec3| {
            // A face that is about halfway between two directions is listed under both.
            let looks = |&index: &usize| {
                let normal = faces[index].normal;
                normal.dot(*direction) > 0.9 * normal.abs().max_element()
            };
            let members: Vec<usize> = (0..faces.len()).filter(looks).collect();
            let bvh = Bvh::new(members.iter().map(|&index| bounds_of(faces[index].corners)));
            (members, bvh)
        };
        let facing = DIRECTIONS.par_iter().map(facing).collect();
        Self { tests_a_face: (MOST_TESTS / faces.len().max(1)).max(64), faces, facing }
    }

    /// Calls `visit` with each face that `counts`, shares some area with face `index`, and looks
    /// the same way (`side` is 1) or the opposite way (-1). It is also given the greatest height of
    /// that face's plane over face `index`, in metres.
    fn overlaps(
        &self,
        index: usize,
        side: f32,
        counts: impl Fn(usize, usize) -> bool,
        mut visit: impl FnMut(usize, f32),
    ) {
        let face = &self.faces[index];
        let wanted = side * face.normal;
        if wanted == Vec3::ZERO {
            return;
        }
        let axis = wanted.abs().max_position();
        let (members, bvh) = &self.facing[axis + 3 * usize::from(wanted[axis] < 0.0)];
        let mut tests = 0;
        let [low, high] = bounds_of(face.corners);
        bvh.touching([low - TOLERANCE, high + TOLERANCE], |member| {
            let other = members[member];
            if self.faces[other].normal.dot(wanted) > 0.99
                && counts(index, other)
                && let Some(height) = face.height_of(&self.faces[other])
            {
                visit(other, height);
            }
            tests += 1;
            tests < self.tests_a_face
        });
    }
}

impl Face {
    /// The greatest height of a parallel face's plane over this one, if the two coincide in part.
    fn height_of(&self, other: &Self) -> Option<f32> {
        // The larger face has the more exact plane.
        let (large, small, sign) =
            if other.area > self.area { (other, self, -1.0) } else { (self, other, 1.0) };
        let upward = sign * large.normal * large.normal.dot(self.normal).signum();
        let heights =
            Vec3::from(small.corners.map(|corner| (corner - large.corners[0]).dot(upward)));
        let tolerance =
            if self.is_double_sided || other.is_double_sided { ROUNDING } else { TOLERANCE };
        let coincide = heights.abs().max_element() <= tolerance
            && !self.excludes(other)
            && !other.excludes(self);
        coincide.then(|| heights.max_element())
    }

    /// Whether one of this face's edges has all of a coplanar face on its outer side.
    fn excludes(&self, other: &Self) -> bool {
        (0..3).any(|edge| {
            let (from, to) = (self.corners[edge], self.corners[(edge + 1) % 3]);
            let inward = self.normal.cross(to - from).normalize_or_zero();
            other.corners.iter().all(|&corner| (corner - from).dot(inward) <= ROUNDING)
        })
    }
}
