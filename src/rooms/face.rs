//! The six faces of an upright box.

use glam::{Vec2, Vec3};

use crate::scene::file::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    pub axis: usize,
    /// Whether it is at the greater end of the axis.
    pub high: bool,
}

impl Face {
    pub const LEFT: Self = Self { axis: 0, high: false };
    pub const RIGHT: Self = Self { axis: 0, high: true };
    pub const FLOOR: Self = Self { axis: 1, high: false };
    pub const CEILING: Self = Self { axis: 1, high: true };
    pub const BACK: Self = Self { axis: 2, high: false };
    pub const FRONT: Self = Self { axis: 2, high: true };
    /// The faces that are closed in a room: all but the front.
    pub const SHELL: [Self; 5] = [Self::LEFT, Self::RIGHT, Self::BACK, Self::FLOOR, Self::CEILING];

    pub fn of(side: Side) -> Self {
        match side {
            Side::PlusZ => Self::FRONT,
            Side::PlusX => Self::RIGHT,
            Side::MinusZ => Self::BACK,
            Side::MinusX => Self::LEFT,
        }
    }

    pub fn outward(self) -> Vec3 {
        Vec3::AXES[self.axis] * if self.high { 1.0 } else { -1.0 }
    }

    /// How far inside this face of `bounds` a point is.
    pub fn depth(self, bounds: [Vec3; 2], point: Vec3) -> f32 {
        (bounds[usize::from(self.high)] - point).dot(self.outward())
    }

    /// The axes that lie in it; on a wall, the second is up.
    fn along(self) -> [usize; 2] {
        [[2, 1], [0, 2], [0, 1]][self.axis]
    }

    pub fn project(self, point: Vec3) -> Vec2 {
        self.along().map(|axis| point[axis]).into()
    }

    /// The point that projects to `flat` and lies in this face of `bounds`.
    pub fn lift(self, bounds: [Vec3; 2], flat: Vec2) -> Vec3 {
        let mut point = bounds[usize::from(self.high)];
        let [first, second] = self.along();
        (point[first], point[second]) = (flat.x, flat.y);
        point
    }

    pub fn size(self, [low, high]: [Vec3; 2]) -> Vec2 {
        self.project(high - low)
    }
}

/// Along a triangle's normal, and as long as its area.
pub fn vector_area([a, b, c]: [Vec3; 3]) -> Vec3 {
    0.5 * (b - a).cross(c - a)
}
