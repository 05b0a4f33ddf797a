//! Finds the room that a point is in.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::shot::Shot;
use super::world::{Room, Window, World};

/// Metres before its glass from which a point counts as in a room, so that the near plane never
/// cuts the pane. `NO_GLASS_WITHIN` in `glsl/interiors/window.glsl` is the same.
const BEFORE_GLASS: f64 = 0.04;
/// Rooms are listed building by building, so this many in a row lie close together.
const RUN_ROOMS: usize = 128;

pub struct RoomFinder {
    world: Arc<World>,
    runs: Vec<Run>,
}

struct Run {
    bounds: [DVec3; 2],
    /// Those of its rooms lie among these.
    windows: Range<usize>,
}

/// Where a point is in a room.
#[derive(Clone, Copy)]
pub struct Inside<'a> {
    pub room: &'a Room,
    /// The index of the room's nearest window.
    pub window: u32,
    /// World metres to that window.
    pub to_glass: f64,
}

impl RoomFinder {
    pub fn new(world: Arc<World>) -> Self {
        let run = |rooms: &[Room]| {
            let bounds = rooms.iter().fold([DVec3::MAX, DVec3::MIN], |[low, high], room| {
                let diagonal = world.room_kinds[room.kind as usize].size.length();
                let reach = f64::from(diagonal * room.scale) + BEFORE_GLASS;
                [low.min(room.position - reach), high.max(room.position + reach)]
            });
            Run { bounds, windows: 0..0 }
        };
        let mut runs: Vec<Run> = world.rooms.chunks(RUN_ROOMS).map(run).collect();
        for (index, window) in world.windows.iter().enumerate() {
            let windows = &mut runs[window.room as usize / RUN_ROOMS].windows;
            *windows = if windows.end == 0 { index } else { windows.start }..index + 1;
        }
        Self { world, runs }
    }

    /// The room that a shot's eye is in.
    pub fn around_eye(&self, shot: &Shot) -> Option<Inside<'_>> {
        self.inside(shot.point_of_view()?)
    }

    /// Where boxes overlap, it is the room with the nearest window.
    pub fn inside(&self, point: DVec3) -> Option<Inside<'_>> {
        let holds =
            |&(_, run): &(usize, &Run)| point == point.max(run.bounds[0]).min(run.bounds[1]);
        let rooms = self.runs.iter().enumerate().filter(holds).flat_map(|(run, _)| {
            run * RUN_ROOMS..((run + 1) * RUN_ROOMS).min(self.world.rooms.len())
        });
        let found = rooms.filter_map(|room| self.inside_room(room, point));
        found.min_by(|a, b| a.to_glass.total_cmp(&b.to_glass))
    }

    /// Each with its index.
    pub fn windows_of(&self, room: u32) -> impl Iterator<Item = (usize, &Window)> {
        let candidates = self.runs[room as usize / RUN_ROOMS].windows.clone();
        let windows = candidates.map(|index| (index, &self.world.windows[index]));
        windows.filter(move |(_, window)| window.room == room)
    }

    /// The least and greatest corner of a room's box, in room space.
    pub fn box_of(&self, room: &Room) -> [DVec3; 2] {
        let size = self.world.room_kinds[room.kind as usize].size.as_dvec3();
        [DVec3::new(-size.x / 2.0, 0.0, -size.z), DVec3::new(size.x / 2.0, size.y, 0.0)]
    }

    fn inside_room(&self, index: usize, point: DVec3) -> Option<Inside<'_>> {
        let room = &self.world.rooms[index];
        let (scale, [low, high]) = (f64::from(room.scale), self.box_of(room));
        let local = room.world_from_room().inverse().transform_point3(point);
        let to_box = local.distance(local.clamp(low, high)) * scale;
        if to_box > BEFORE_GLASS {
            return None;
        }
        let offsets = self.windows_of(index as u32).map(|(id, it)| (id, from_glass(it, local)));
        let (window, offset) = offsets.min_by(|a, b| a.1.length().total_cmp(&b.1.length()))?;
        let to_glass = offset.length() * scale;
        // The box of a bay has corners in the open air, and these lie before their nearest pane.
        let is_in = to_glass <= BEFORE_GLASS || (to_box == 0.0 && offset.z <= 0.0);
        is_in.then_some(Inside { room, window: window as u32, to_glass })
    }
}

/// How far a room-space point lies beside a window's rectangle, above or below it, and before it.
pub fn from_glass(window: &Window, point: DVec3) -> DVec3 {
    let (offset, normal) = (point - window.centre.as_dvec3(), window.normal.as_dvec3());
    let along = DVec2::new(offset.dot(DVec3::Y.cross(normal)), offset.y);
    (along.abs() - window.size.as_dvec2() / 2.0).max(DVec2::ZERO).extend(offset.dot(normal))
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, Vec3, dvec3, vec3};

    use super::*;
    use crate::Scene;

    #[test]
    fn a_bay_is_indoors_and_the_corner_of_its_box_is_not() {
        let mut world = World::clone(&Scene::load("room:lounge", None).unwrap().world);
        let pane = |centre: Vec3, normal: Vec3| Window {
            centre,
            normal: normal.normalize(),
            ..Window::new(299, Vec2::ZERO, Vec2::new(1.0, 2.0))
        };
        world.windows = vec![
            pane(vec3(0.0, 1.5, 0.0), Vec3::Z),
            pane(vec3(0.85, 1.5, -0.35), vec3(1.0, 0.0, 1.0)),
        ];
        let room = |n: u32| Room {
            mirrored: true,
            scale: 2.0,
            ..Room::new(0, DVec3::X * 20.0 * f64::from(n), 1.0)
        };
        world.rooms = (0..300).map(room).collect();
        let finder = RoomFinder::new(Arc::new(world));
        let found = |point| finder.inside(room(299).world_from_room().transform_point3(point));
        let window = |point| found(point).map(|inside| inside.window);
        assert!((found(dvec3(0.0, 1.5, -0.2)).unwrap().to_glass - 0.4).abs() < 1e-6);
        assert_eq!(window(dvec3(0.8, 1.5, -0.5)), Some(1));
        assert_eq!(window(dvec3(0.0, 1.5, 0.015)), Some(0));
        for outdoors in [[1.1, 1.5, -0.1], [0.0, 1.5, 0.025], [0.0, 3.01, -2.0], [0.0, 1.5, -4.01]]
        {
            assert_eq!(window(DVec3::from(outdoors)), None, "{outdoors:?}");
        }
    }
}
