//! The upright rectangle around some glass.

use glam::{Vec2, Vec3};

use crate::geometry::bounds::{Bounds, bounds_of, span_of};
use crate::geometry::bvh::Bvh;
use crate::geometry::flood::flood;

/// Glass no more than this many metres apart is one window, split by bars.
pub const BAR_WIDTH: f32 = 0.16;

/// The two sashes of a window lie in planes up to this many metres apart.
const SASH_OFFSET: f32 = 0.07;

/// Normals within 3 degrees are the same.
pub const PARALLEL_COSINE: f32 = 0.9986;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rectangle {
    pub centre: Vec3,
    /// Level and of unit length.
    pub normal: Vec3,
    pub size: Vec2,
    /// How far glass that leans or curves stands out of the rectangle's plane.
    pub bulge: f32,
}

/// To the right, for someone outside who looks at a surface with this level normal.
pub fn rightwards(normal: Vec3) -> Vec3 {
    Vec3::Y.cross(normal)
}

impl Rectangle {
    pub fn around(normal: Vec3, points: impl Iterator<Item = Vec3> + Clone) -> Self {
        let normal = normal.with_y(0.0).normalize();
        let right = rightwards(normal);
        let local = |point: Vec3| Vec3::new(point.dot(right), point.y, point.dot(normal));
        let [low, high] = bounds_of(points.map(local));
        let (middle, size) = (low.midpoint(high), high - low);
        Self {
            centre: right * middle.x + Vec3::Y * middle.y + normal * middle.z,
            normal,
            size: size.truncate(),
            bulge: size.z / 2.0,
        }
    }

    /// Faces as the first of `parts` does.
    pub fn enclosing(parts: impl Iterator<Item = Self> + Clone) -> Self {
        let normal = parts.clone().next().map_or(Vec3::Z, |first| first.normal);
        Self::around(normal, parts.flat_map(Self::corners))
    }

    /// In a space that is `factor` times as large.
    pub fn scaled(self, factor: f32) -> Self {
        let (centre, size, bulge) = (self.centre * factor, self.size * factor, self.bulge * factor);
        Self { centre, size, bulge, ..self }
    }

    pub fn bottom(self) -> f32 {
        self.centre.y - self.size.y / 2.0
    }

    pub fn top(self) -> f32 {
        self.centre.y + self.size.y / 2.0
    }

    /// The middles of its left and right edges, brought down to y = 0.
    pub fn ends(self) -> [Vec3; 2] {
        [-0.5, 0.5]
            .map(|side| self.centre.with_y(0.0) + rightwards(self.normal) * self.size.x * side)
    }

    /// The least and greatest that its glass measures along a level axis.
    pub fn span(self, axis: Vec3) -> [f32; 2] {
        let half = rightwards(self.normal).dot(axis).abs() * self.size.x / 2.0
            + self.normal.dot(axis).abs() * self.bulge;
        [self.centre.dot(axis) - half, self.centre.dot(axis) + half]
    }

    pub fn corners(self) -> [Vec3; 8] {
        let half = (self.size / 2.0).extend(self.bulge);
        std::array::from_fn(|n| {
            let local =
                half * Vec3::from_array([1, 2, 4].map(|bit| if n & bit == 0 { -1.0 } else { 1.0 }));
            self.centre
                + rightwards(self.normal) * local.x
                + Vec3::Y * local.y
                + self.normal * local.z
        })
    }

    pub fn bounds(self) -> Bounds {
        bounds_of(self.corners())
    }

    pub fn distance(self, point: Vec3) -> f32 {
        let offset = point - self.centre;
        let within = Vec2::new(offset.dot(rightwards(self.normal)), offset.y).abs();
        (within - self.size / 2.0).max(Vec2::ZERO).extend(offset.dot(self.normal)).length()
    }

    /// Whether `other` faces the same way, from a plane no more than `offset` metres off.
    pub fn is_flush_with(self, other: Self, offset: f32) -> bool {
        self.normal.dot(other.normal) > PARALLEL_COSINE
            && (other.centre - self.centre).dot(self.normal).abs()
                <= offset + self.bulge + other.bulge
    }
}

/// The span along a level axis of several rectangles.
pub fn joint_span(rectangles: impl Iterator<Item = Rectangle>, axis: Vec3) -> [f32; 2] {
    span_of(rectangles.flat_map(|rectangle| rectangle.span(axis)))
}

/// Gathers rectangles that only glazing bars keep apart.
pub fn across_bars(parts: &[Rectangle]) -> Vec<Vec<usize>> {
    let bvh = Bvh::new(parts.iter().map(|part| part.bounds()));
    let neighbours = |_: &[usize], n: usize| {
        let right = rightwards(parts[n].normal);
        let [from, to] = parts[n].span(right);
        bvh.near(parts[n].bounds(), Vec3::splat(BAR_WIDTH)).into_iter().filter(move |&other| {
            let [start, end] = parts[other].span(right);
            start - to <= BAR_WIDTH && from - end <= BAR_WIDTH
        })
    };
    flood(parts.len(), neighbours, |group, n| parts[group[0]].is_flush_with(parts[n], SASH_OFFSET))
}
