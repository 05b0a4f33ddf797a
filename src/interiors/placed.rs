//! Rooms that stand somewhere in the world, and the windows that look into them.

use anyhow::{Result, ensure};
use glam::{DAffine3, DVec3, Vec2, Vec3};

use super::schedule::Schedule;
use super::window::Dressing;

/// A flat piece of glass that looks into one room. Its measures are in that room's own space, so
/// they are mirrored and scaled with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// An index into the rooms that it is given with.
    pub room: u32,
    /// The middle of the upright rectangle around the glass; on or inside the room's box.
    pub centre: Vec3,
    /// Level, of unit length and towards the open air: +Z for a window in the room's front.
    pub normal: Vec3,
    /// The rectangle's width and height.
    pub size: Vec2,
    /// Its frame and curtains.
    pub dressing: Dressing,
}

/// A kind of room, put behind some windows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    /// An index into the kinds of room.
    pub kind: u32,
    /// Where the middle of the floor's front edge is, in world space.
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
    /// When its lamps burn.
    pub schedule: Schedule,
    /// Any number that differs between neighbours. It sets the phase of what moves and flickers, and
    /// picks its people. Its low byte picks the colours of its varied materials, and 0 keeps their own.
    pub id: u32,
}

impl Room {
    /// At its own size, unmirrored and untinted, and with its lamps always on.
    pub fn new(kind: u32, position: DVec3, yaw: f32) -> Self {
        let (lamp_tint, tint, schedule) = (Vec3::ONE, Vec3::ONE, Schedule::Always);
        Self { kind, position, yaw, scale: 1.0, mirrored: false, lamp_tint, tint, schedule, id: 0 }
    }

    /// Checks a building as [`Interiors::add`](super::Interiors::add) does, given how many kinds there are.
    ///
    /// # Errors
    ///
    /// If an index is out of range or a measure is not finite.
    pub fn check_all(kinds: usize, rooms: &[Room], windows: &[Window]) -> Result<()> {
        for (index, room) in rooms.iter().enumerate() {
            ensure!(
                (room.kind as usize) < kinds,
                "room {index} is of kind {}, and there are {kinds} kinds",
                room.kind
            );
            ensure!(
                room.position.is_finite()
                    && room.yaw.is_finite()
                    && room.scale.is_normal()
                    && room.scale > 0.0,
                "room {index} needs a finite position and yaw, and a scale above zero"
            );
        }
        for (index, window) in windows.iter().enumerate() {
            ensure!(
                (window.room as usize) < rooms.len(),
                "window {index} looks into room {}, and there are {} rooms",
                window.room,
                rooms.len()
            );
            ensure!(
                window.centre.is_finite()
                    && window.size.is_finite()
                    && window.normal.is_normalized(),
                "window {index} needs a finite centre and size, and a normal of unit length"
            );
        }
        Ok(())
    }

    /// Takes room space to world space.
    pub fn world_from_room(&self) -> DAffine3 {
        let scale = f64::from(self.scale);
        let across = if self.mirrored { -scale } else { scale };
        DAffine3::from_translation(self.position)
            * DAffine3::from_rotation_y(f64::from(self.yaw))
            * DAffine3::from_scale(DVec3::new(across, scale, scale))
    }
}

impl Window {
    /// Bare glass in a room's front. `centre` is the X and Y of its middle, in room space.
    pub fn new(room: u32, centre: Vec2, size: Vec2) -> Self {
        Self { room, centre: centre.extend(0.0), normal: Vec3::Z, size, dressing: Dressing::BARE }
    }

    /// The corners of its rectangle in room space, counter-clockwise from outside.
    pub fn corners(&self) -> [Vec3; 4] {
        let (right, up) =
            (Vec3::Y.cross(self.normal) * self.size.x / 2.0, Vec3::Y * self.size.y / 2.0);
        [-right - up, right - up, right + up, up - right].map(|offset| self.centre + offset)
    }

    /// The same in world space, and still counter-clockwise, given the room that it looks into.
    pub fn corners_in_world(&self, room: &Room) -> [DVec3; 4] {
        let world_from_room = room.world_from_room();
        let [a, b, c, d] =
            self.corners().map(|corner| world_from_room.transform_point3(corner.as_dvec3()));
        if room.mirrored { [b, a, d, c] } else { [a, b, c, d] }
    }
}
