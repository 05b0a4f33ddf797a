//! A scene with everything placed: what the renderer is given.

use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec2, Vec3};

use crate::interiors::RoomKind;
use crate::interiors::schedule::Schedule;
use crate::interiors::window::Dressing;
use crate::mesh::{Light, Mesh, TINTS};
use crate::scene::cells::Cells;

#[derive(Clone, Debug, Default)]
pub struct World {
    /// Only those that are placed.
    pub room_kinds: Vec<Arc<RoomKind>>,
    pub rooms: Vec<Room>,
    pub windows: Vec<Window>,
    pub shapes: Vec<Shape>,
    /// These are always drawn.
    pub instances: Vec<Instance>,
    /// The one of `instances` that is a ground out to the horizon.
    pub ground: Option<usize>,
    pub lights: Vec<OutdoorLight>,
    /// These come and go with the camera.
    pub cells: Option<Arc<Cells>>,
}

impl World {
    /// The least and greatest corner of a box around all instances but the ground, if there are any.
    pub fn bounds(&self) -> Option<[DVec3; 2]> {
        let boxes: Vec<_> = self.shapes.iter().map(|shape| shape.mesh.bounds()).collect();
        let placed = |instance: &Instance| {
            let [low, high] = boxes[instance.shape as usize]?.map(|corner| corner.as_dvec3());
            let centre = instance.world_from_shape.transform_point3(low.midpoint(high));
            let reach = instance.world_from_shape.matrix3.abs() * (high - low) / 2.0;
            Some([centre - reach, centre + reach])
        };
        let standing = self.instances.iter().enumerate().filter(|&(n, _)| Some(n) != self.ground);
        standing
            .filter_map(|(_, instance)| placed(instance))
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }
}

/// An outdoor mesh that instances share.
#[derive(Clone, Debug)]
pub struct Shape {
    /// Emission is in cd/m².
    pub mesh: Mesh,
    /// For each triangle, the window that it is glass of, counted from [`Instance::first_window`].
    /// Such a triangle is counter-clockwise seen from the open air, and is drawn from that side
    /// only, whatever its material.
    pub window_of_triangle: Vec<Option<u32>>,
    /// What to draw instead when far away.
    pub simpler: Option<Simpler>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Simpler {
    /// An index into [`World::shapes`], with the same windows in the same order.
    pub shape: u32,
    /// The size, in the mesh's units, of the largest detail that it lacks.
    pub error: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    pub shape: u32,
    /// May scale unevenly and mirror.
    pub world_from_shape: DAffine3,
    pub first_window: u32,
    pub tints: [Vec3; TINTS],
    /// When its emissive materials shine.
    pub glow: Schedule,
    /// Added to the UVs of the materials that slide.
    pub slide: Vec2,
}

/// A flat piece of glass that looks into one room. Its measures are in that room's own space, so
/// they are mirrored and scaled with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub room: u32,
    /// The middle of the upright rectangle around the glass; on or inside the room's box.
    pub centre: Vec3,
    /// Level, of unit length and towards the open air: +Z for a window in the room's front.
    pub normal: Vec3,
    /// The rectangle's width and height.
    pub size: Vec2,
    pub dressing: Dressing,
}

/// A kind of room, put behind some windows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    pub kind: u32,
    /// Where the middle of the floor's front edge is.
    pub position: DVec3,
    /// Radians from +Z towards +X: the way that its front faces.
    pub yaw: f32,
    /// World metres for each metre of room space.
    pub scale: f32,
    /// Whether room-space X is negated, before scale and yaw.
    pub mirrored: bool,
    /// Multiplies the light of its lamps.
    pub lamp_tint: Vec3,
    /// Multiplies all that is seen in it.
    pub tint: Vec3,
    pub schedule: Schedule,
    /// A hash of building, facade, storey and bay.
    pub id: u32,
}

#[cfg(test)]
impl Room {
    pub fn world_from_room(&self) -> DAffine3 {
        let scale = f64::from(self.scale);
        let across = if self.mirrored { -scale } else { scale };
        DAffine3::from_translation(self.position)
            * DAffine3::from_rotation_y(f64::from(self.yaw))
            * DAffine3::from_scale(DVec3::new(across, scale, scale))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutdoorLight {
    /// The instance in whose shape's space `light` is given, and whose `glow` it follows.
    pub instance: u32,
    pub light: Light,
}
