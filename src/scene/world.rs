//! A scene with everything placed: what the renderer is given.

use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec2, Vec3};

use crate::interiors::{Pictured, RoomKind, Schedule};
pub use crate::interiors::{Room, Window};
use crate::mesh::{Light, Mesh, TINTS};
use crate::scene::cells::Cells;
use crate::scene::shot::Shot;
use crate::scene::site::Season;
use crate::scene::sky::Sky;

#[derive(Clone, Debug, Default)]
pub struct World {
    /// Only those that are placed.
    pub room_kinds: Vec<Arc<RoomKind>>,
    pub rooms: Vec<Room>,
    pub windows: Vec<Window>,
    /// The windows whose frames or curtains are pictures.
    pub pictured: Vec<Pictured>,
    pub shapes: Vec<Shape>,
    /// These are always drawn.
    pub instances: Vec<Instance>,
    /// The one of `instances` that is a ground out to the horizon.
    pub ground: Option<usize>,
    pub lights: Vec<OutdoorLight>,
    /// These come and go with the camera.
    pub cells: Option<Arc<Cells>>,
    /// The scene file's `[[building]]` tables, in order.
    pub buildings: Vec<PlacedBuilding>,
    /// The cameras in their models, under each of their names.
    pub cameras: Vec<Shot>,
    pub sky: Sky,
    pub season: Season,
}

/// What it takes to name one of a building's windows in the scene file.
#[derive(Clone, Debug)]
pub struct PlacedBuilding {
    pub windows: Range<usize>,
    /// From the coordinates in its model's file.
    pub world_from_model: DAffine3,
    /// If so its rooms are its own, and have no names in the file.
    pub keeps_interior: bool,
}

impl World {
    /// How large a room is in a picture so many pixels high, at the nearest point of its front. As
    /// `pixels_per_metre` in `glsl/interiors/hand_over.glsl`, which the tiers follow.
    pub fn pixels_per_metre(&self, room: &Room, shot: &Shot, height: u32) -> f64 {
        let size = self.room_kinds[room.kind as usize].size.as_dvec3().with_z(0.0);
        let eye = room.world_from_room().inverse().transform_point3(shot.eye);
        let low = DVec3::X * -size.x / 2.0;
        let focal_pixels = f64::from(height) / 2.0 / f64::from(shot.half_height());
        match shot.ortho {
            Some(_) => focal_pixels * f64::from(room.scale),
            None => focal_pixels / eye.distance(eye.clamp(low, low + size)).max(1e-3),
        }
    }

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
    /// The next coarser LOD, which is drawn instead when far away.
    pub next_lod: Option<Lod>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lod {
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutdoorLight {
    /// The instance in whose shape's space `light` is given, and whose `glow` it follows.
    pub instance: u32,
    pub light: Light,
    /// Metres. It softens the shadows, and what lies within it is the lamp's fitting and casts none.
    pub radius: f32,
}
