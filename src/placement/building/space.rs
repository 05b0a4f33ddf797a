//! Sharing out the inside of a building: each room's space grows from its glass until it meets an
//! outer wall or another room.

use glam::{Vec2, Vec3};

use super::facet::BOX_THICKNESS;
use super::rectangle::{Rectangle, joint_span, rightwards};
use super::storeys::Storey;
use crate::geometry::bounds::{Bounds, bounds_of, span_of};
use crate::geometry::bvh::Bvh;
use crate::geometry::solid::Solid;

/// Spaces grow by turns, in this many steps to each goal, so that none takes another's share.
const STEPS: usize = 40;

/// Spaces that overlap by less than this many metres only touch.
const TOUCH: f32 = 0.02;

/// A box in building space, square to its front.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    pub storey: Storey,
    pub front: Vec3,
    /// Measured rightwards (x) and inwards (y). `low.y` is the front, and stays there.
    pub low: Vec2,
    pub high: Vec2,
    /// The outer walls, measured the same way; infinite where the model has none.
    pub outer_low: Vec2,
    pub outer_high: Vec2,
}

/// Metres from glass to the far side of the building.
pub fn depth_behind(solid: &Solid, glass: Rectangle) -> f32 {
    solid.way_out(glass.centre, -glass.normal, BOX_THICKNESS + glass.bulge, f32::MAX) + glass.bulge
}

/// Metres from glass half way to the nearest of `others` that backs on to it, for rooms of
/// this `width`. Nearer glass than that may look into the same room, as across a bay.
pub fn half_way(glass: Rectangle, others: impl Iterator<Item = Rectangle>, width: f32) -> f32 {
    others
        .filter(|other| other.normal.dot(glass.normal) < -0.99)
        .map(|other| glass.centre - other.centre)
        .filter(|apart| apart.dot(rightwards(glass.normal)).abs() < width / 2.0)
        .map(|apart| apart.dot(glass.normal) / 2.0)
        .filter(|&depth| depth > 0.6 * width)
        .fold(f32::INFINITY, f32::min)
}

impl Space {
    /// The least space that holds `glass`, and the walls that it can reach by growing `widest`
    /// metres wide.
    pub fn behind(
        solid: &Solid,
        storey: Storey,
        front: Vec3,
        glass: &[Rectangle],
        widest: f32,
    ) -> Self {
        let right = rightwards(front);
        let [across, inwards] = [right, -front].map(|axis| joint_span(glass.iter().copied(), axis));
        let low = Vec2::new(across[0], inwards[0]);
        let high = Vec2::new(across[1], inwards[1].max(inwards[0] + 5.0 * TOUCH));
        let far_side = (glass.iter().filter(|glass| glass.normal.dot(front) > 0.5))
            .map(|glass| {
                let skip = BOX_THICKNESS + glass.bulge;
                solid.way_out(glass.centre, -front, skip, f32::MAX) - glass.centre.dot(front)
            })
            .fold(f32::INFINITY, f32::min)
            .max(high.y);

        // The side walls are sought from behind any bay.
        let [bottom, top] = span_of(glass.iter().map(|glass| glass.centre.y));
        let middle =
            Vec2::new(low.x.midpoint(high.x), (high.y + 1.0).min(high.y.midpoint(far_side)));
        let inside = right * middle.x - front * middle.y + Vec3::Y * bottom.midpoint(top);
        let is_glazed = |side: Vec3| glass.iter().any(|glass| glass.normal.dot(side) > 0.9);
        let [left_wall, right_wall] = [-right, right].map(|side| {
            let is_corner = is_glazed(side) && !is_glazed(-side);
            if is_corner {
                0.0
            } else {
                solid.way_out(inside, side, 0.0, high.x - low.x + 2.0 * widest)
            }
        });
        let outer_low = Vec2::new((middle.x - left_wall).min(low.x), low.y);
        let outer_high = Vec2::new((middle.x + right_wall).max(high.x), far_side);
        Self { storey, front, low, high, outer_low, outer_high }
    }

    /// A point of the plan in building space, on the floor.
    pub fn point(&self, at: Vec2) -> Vec3 {
        rightwards(self.front) * at.x - self.front * at.y + Vec3::Y * self.storey.floor
    }

    fn corners(&self) -> [Vec3; 4] {
        let (low, high) = (self.low, self.high);
        [low, low.with_x(high.x), high, low.with_y(high.y)].map(|at| self.point(at))
    }

    fn bounds(&self) -> Bounds {
        let [low, high] = bounds_of(self.corners());
        // Storeys that differ by less than a floor's thickness do not compete.
        let inset = 0.1 * (self.storey.ceiling - self.storey.floor);
        [low + Vec3::Y * inset, high.with_y(self.storey.ceiling - inset)]
    }

    /// The bounds of `other` in this space's coordinates.
    fn measure(&self, other: &Self) -> [Vec2; 2] {
        let right = rightwards(self.front);
        let [a, b] = [other.low, other.high]
            .map(|at| other.point(at))
            .map(|point| Vec2::new(point.dot(right), -point.dot(self.front)));
        [a.min(b), a.max(b)]
    }

    fn grown(mut self, goal: Vec2, obstacles: &[[Vec2; 2]]) -> Self {
        let step = goal / STEPS as f32;
        let width = |space: &Self| space.high.x - space.low.x;
        let sideways = step.x.min((goal.x - width(&self)) / 2.0).max(0.0);
        let (mut left, mut right) = (self.outer_low.x, self.outer_high.x);
        for [low, high] in obstacles {
            if low.y < self.high.y - TOUCH && high.y > self.low.y + TOUCH {
                left = if high.x <= self.low.x + TOUCH { left.max(high.x) } else { left };
                right = if low.x >= self.high.x - TOUCH { right.min(low.x) } else { right };
            }
        }
        self.low.x = (self.low.x - sideways).max(left).min(self.low.x);
        self.high.x = (self.high.x + sideways).min(right).max(self.high.x);

        let back = (obstacles.iter())
            .filter(|[low, high]| low.x < self.high.x - TOUCH && high.x > self.low.x + TOUCH)
            .filter(|[low, _]| low.y >= self.high.y - TOUCH)
            .fold(self.outer_high.y.min(self.low.y + goal.y), |back, [low, _]| back.min(low.y));
        self.high.y = (self.high.y + step.y).min(back).max(self.high.y);
        self
    }
}

/// Grows every space to its first goal, a width and a depth, and then to its second.
///
/// Rooms at a slant to each other, as in a round tower, are allowed to overlap at the back.
pub fn grow(spaces: &mut [Space], goals: &[[Vec2; 2]]) {
    let at_most = |(space, [_, goal]): (&Space, &[Vec2; 2])| {
        let low = (space.low - goal.with_y(0.0)).max(space.outer_low);
        let high = (space.high + *goal).min(space.outer_high);
        Space { low, high, ..*space }.bounds()
    };
    let reaches: Vec<Bounds> = spaces.iter().zip(goals).map(at_most).collect();
    let bvh = Bvh::new(reaches.iter().copied());
    let rivals: Vec<Vec<usize>> = (0..spaces.len())
        .map(|n| {
            let mut near = bvh.near(reaches[n], Vec3::ZERO);
            near.retain(|&other| {
                let cosine = spaces[n].front.dot(spaces[other].front).abs();
                other != n && !(0.03..0.9995).contains(&cosine)
            });
            near
        })
        .collect();
    let mut obstacles = Vec::new();
    for stage in [0, 1] {
        let mut growing: Vec<usize> = (0..spaces.len()).collect();
        for _ in 0..STEPS + 1 {
            growing.retain(|&n| {
                let before = spaces[n];
                obstacles.clear();
                obstacles.extend(rivals[n].iter().map(|&other| before.measure(&spaces[other])));
                spaces[n] = before.grown(goals[n][stage], &obstacles);
                (spaces[n].low, spaces[n].high) != (before.low, before.high)
            });
        }
    }
}
