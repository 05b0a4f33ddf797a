//! Stops the camera at walls, and lets it through windows.

use std::sync::{Arc, Once, OnceLock};

use glam::{DVec3, Vec3, Vec3Swizzles};

use crate::geometry::solid::Solid;
use crate::scene::room_finder::{RoomFinder, from_glass};
use crate::scene::world::{Instance, Room, World};

/// Metres that the camera keeps from a wall ahead of it.
const CLEARANCE: f64 = 0.15;
/// Metres past a pane at which the camera is on its other side, wherever the true glass lies.
const PAST_GLASS: f64 = 0.06;
/// A shape's BVH is built when the camera first comes within so many metres of it.
const FORESIGHT: f64 = 30.0;
/// How often one step may change its direction, or pass a pane.
const MOST_LEGS: usize = 4;

pub struct Walls {
    world: Arc<World>,
    rooms: RoomFinder,
    shapes: Vec<Collider>,
    /// The cell of the city that the camera was last in, with its instances.
    cell: Option<(usize, Vec<Instance>)>,
}

struct Collider {
    centre: DVec3,
    radius: f64,
    started: Once,
    /// Another thread builds it, so that a large model does not hold up the window.
    solid: Arc<OnceLock<Solid>>,
}

/// What lies ahead of the camera.
struct Obstacle {
    metres: f64,
    /// In world space. Glass and the open side of a bay have none, since they do not stop the camera.
    normal: Option<DVec3>,
}

impl Walls {
    pub fn new(world: Arc<World>) -> Self {
        let shapes = world.shapes.iter().map(|shape| {
            let [low, high] = shape.mesh.bounds().unwrap_or_default().map(|it| it.as_dvec3());
            let (centre, radius) = (low.midpoint(high), low.distance(high) / 2.0);
            Collider { centre, radius, started: Once::new(), solid: Arc::default() }
        });
        Self { shapes: shapes.collect(), rooms: RoomFinder::new(world.clone()), world, cell: None }
    }

    /// Where a step from `eye` ends. It slides along the walls that it meets.
    pub fn step(&mut self, mut eye: DVec3, mut step: DVec3) -> DVec3 {
        for _ in 0..MOST_LEGS {
            let Some(direction) = step.try_normalize() else { break };
            let length = step.length();
            let ahead = self
                .in_room(eye, direction)
                .or_else(|| self.outdoors(eye, direction, length + CLEARANCE));
            let free = ahead.as_ref().map_or(length, |obstacle| match obstacle.normal {
                Some(_) => (obstacle.metres - CLEARANCE).clamp(0.0, length),
                None => (obstacle.metres + PAST_GLASS).min(length),
            });
            let meets_glass = ahead.as_ref().is_some_and(|obstacle| obstacle.normal.is_none());
            if !meets_glass && self.breaks_in(eye, eye + direction * free) {
                break;
            }
            eye += direction * free;
            let normal = ahead.and_then(|obstacle| obstacle.normal).unwrap_or_default();
            step = (direction * (length - free)).reject_from_normalized(normal);
        }
        eye
    }

    /// Whether a move enters a room away from its windows, where its box stands out of the building,
    /// as under a bay.
    fn breaks_in(&self, from: DVec3, to: DVec3) -> bool {
        self.rooms.inside(from).is_none()
            && self.rooms.inside(to).is_some_and(|inside| inside.to_glass > CLEARANCE)
    }

    /// If the eye is in a room: the side of its box that lies ahead, or a window before that.
    fn in_room(&self, eye: DVec3, direction: DVec3) -> Option<Obstacle> {
        let inside = self.rooms.inside(eye)?;
        let (world_from_room, [low, high]) =
            (inside.room.world_from_room(), self.rooms.box_of(inside.room));
        let room_from_world = world_from_room.inverse();
        let (origin, heading) =
            (room_from_world.transform_point3(eye), room_from_world.transform_vector3(direction));
        let sides = DVec3::select(heading.cmpge(DVec3::ZERO), high, low);
        let distances =
            DVec3::select(heading.cmpeq(DVec3::ZERO), DVec3::MAX, (sides - origin) / heading);
        let panes = self.rooms.windows_of(self.world.windows[inside.window as usize].room);
        let to_panes = panes.filter_map(|(_, window)| {
            let outwards = heading.dot(window.normal.as_dvec3());
            let metres = -from_glass(window, origin).z / outwards;
            let is_met = from_glass(window, origin + heading * metres).length() < 1e-6;
            (outwards > 0.0 && is_met).then_some(Obstacle { metres: metres.max(0.0), normal: None })
        });
        let normal = world_from_room.matrix3.col(distances.min_position()).normalize();
        let metres = distances.min_element();
        let is_bay = |room: &Room| self.world.room_kinds[room.kind as usize].is_open_plan;
        let beyond = self.rooms.inside(eye + direction * (metres + PAST_GLASS));
        let is_open = distances.min_position() == 0
            && is_bay(inside.room)
            && beyond.is_some_and(|beyond| is_bay(beyond.room));
        let wall = Obstacle { metres, normal: (!is_open).then_some(normal) };
        Some(to_panes.min_by(|a, b| a.metres.total_cmp(&b.metres)).unwrap_or(wall))
    }

    fn outdoors(&mut self, eye: DVec3, direction: DVec3, reach: f64) -> Option<Obstacle> {
        self.enter_cell(eye + direction * reach);
        let in_cell = self.cell.iter().flat_map(|(_, instances)| instances);
        let met = self
            .world
            .instances
            .iter()
            .chain(in_cell)
            .filter_map(|it| self.meet(it, eye, direction, reach));
        met.min_by(|a, b| a.metres.total_cmp(&b.metres))
    }

    fn enter_cell(&mut self, point: DVec3) {
        let Some(cells) = &self.world.cells else { return };
        let place = ((point.xz() - cells.corner) / cells.pitch).as_uvec2().min(cells.counts - 1);
        let index = (place.y * cells.counts.x + place.x) as usize;
        if self.cell.as_ref().is_none_or(|cell| cell.0 != index) {
            // The renderer makes the same cell, and reports it if that fails.
            self.cell = Some((index, cells.maker.make(index).unwrap_or_default().instances));
        }
    }

    fn meet(
        &self,
        instance: &Instance,
        eye: DVec3,
        direction: DVec3,
        reach: f64,
    ) -> Option<Obstacle> {
        let (index, pose) = (instance.shape as usize, instance.world_from_shape);
        let collider = &self.shapes[index];
        let stretch =
            [0, 1, 2].map(|axis| pose.matrix3.col(axis).length()).into_iter().fold(0.0, f64::max);
        let gap = eye.distance(pose.transform_point3(collider.centre))
            - collider.radius * stretch
            - reach;
        if gap < FORESIGHT {
            collider.started.call_once(|| {
                let (world, solid) = (self.world.clone(), collider.solid.clone());
                rayon::spawn(move || {
                    solid.get_or_init(|| {
                        Solid::new(&world.shapes[index].mesh, Vec3::ONE, |_| false)
                    });
                });
            });
        }
        let solid = collider.solid.get().filter(|_| gap <= 0.0)?;
        let (inverse, windows) = (pose.inverse(), &self.world.shapes[index].window_of_triangle);
        let heading = inverse.transform_vector3(direction);
        let (origin, units) = (inverse.transform_point3(eye).as_vec3(), heading.length());
        let counts = |_, triangle| solid.blocks(triangle) || windows[triangle].is_some();
        let (distance, triangle) =
            solid.nearest(origin, (heading / units).as_vec3(), (reach * units) as f32, counts)?;
        let normal =
            (inverse.matrix3.transpose() * solid.normal(triangle).as_dvec3()).normalize_or_zero();
        Some(Obstacle {
            metres: f64::from(distance) / units,
            normal: windows[triangle].is_none().then_some(normal),
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;
    use crate::Scene;

    #[test]
    fn the_camera_goes_in_and_out_by_a_window_and_stops_at_walls() {
        let scene = Scene::load("street", None).unwrap();
        let mut walls = Walls::new(scene.world.clone());
        for (collider, shape) in walls.shapes.iter().zip(&scene.world.shapes) {
            collider.solid.get_or_init(|| Solid::new(&shape.mesh, Vec3::ONE, |_| false));
        }
        let before_glass = scene.shot("close").unwrap().eye;
        let at_back = walls.step(before_glass, DVec3::NEG_Z * 20.0);
        let room = walls.rooms.inside(at_back).unwrap().room;
        let [low, _] = walls.rooms.box_of(room);
        let back_wall = room.world_from_room().transform_point3(low).z;
        assert!((at_back.z - back_wall - CLEARANCE).abs() < 1e-6, "{at_back}");

        let slid = walls.step(at_back, dvec3(0.5, 0.0, -0.5));
        assert!(slid.abs_diff_eq(at_back + DVec3::X * 0.5, 0.05), "{slid}");
        let out_again = walls.step(at_back, DVec3::Z * 10.0);
        assert!(out_again.abs_diff_eq(at_back + DVec3::Z * 10.0, 1e-6), "{out_again}");

        // An open-plan floor has no walls between its bays.
        let in_office = dvec3(-52.0, 21.6, -13.2);
        let along = (0..20).fold(in_office, |eye, _| walls.step(eye, DVec3::X));
        assert!(along.abs_diff_eq(in_office + DVec3::X * 20.0, 1e-6), "{along}");
        let at_end = (0..80).fold(along, |eye, _| walls.step(eye, DVec3::X));
        assert!(at_end.x < -11.0 && walls.rooms.inside(at_end).is_some(), "{at_end}");

        // Under the sill there is stone.
        let under_sill = before_glass + dvec3(0.0, -1.1, 1.0);
        let stopped = (0..200).fold(under_sill, |eye, _| walls.step(eye, DVec3::NEG_Z * 0.05));
        assert!(stopped.z > -10.3 && walls.rooms.inside(stopped).is_none(), "{stopped}");
        assert!(walls.step(dvec3(20.0, 2.0, 0.0), DVec3::NEG_Y * 9.0).y > -0.2);
    }
}
