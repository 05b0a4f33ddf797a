//! The facts about a scene.

use std::fmt;
use std::sync::Arc;

use glam::Vec3;
use serde::Serialize;

use super::{line, listed, quoted};
use crate::interiors::RoomKind;
use crate::scene::Scene;

#[derive(Clone, Debug, Serialize)]
pub struct SceneFacts {
    panes: usize,
    rooms: usize,
    lights: usize,
    shots: Vec<String>,
    paths: Vec<String>,
    room_kinds: Vec<KindFacts>,
}

#[derive(Clone, Debug, Serialize)]
struct KindFacts {
    name: String,
    size: Vec3,
    triangles: usize,
    furniture_triangles: usize,
    lamps: usize,
    placed: usize,
}

impl SceneFacts {
    pub fn new(scene: &Scene, kinds: &[Arc<RoomKind>]) -> Self {
        let world = &scene.world;
        let kind_facts = |kind: &Arc<RoomKind>| KindFacts {
            name: kind.name.clone(),
            size: kind.size,
            triangles: kind.mesh.triangles.len(),
            furniture_triangles: kind.is_shell.iter().filter(|&&is_shell| !is_shell).count(),
            lamps: kind.lamps.len(),
            placed: world
                .rooms
                .iter()
                .filter(|room| Arc::ptr_eq(&world.room_kinds[room.kind as usize], kind))
                .count(),
        };
        Self {
            panes: scene.window_count(),
            rooms: scene.room_count(),
            lights: world.lights.len() + world.cells.as_ref().map_or(0, |cells| cells.total.lights),
            shots: scene.shots.iter().map(|shot| shot.name.clone()).collect(),
            paths: scene.paths.iter().map(|path| path.name.clone()).collect(),
            room_kinds: kinds.iter().map(kind_facts).collect(),
        }
    }
}

impl fmt::Display for SceneFacts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        line(f, "panes", self.panes)?;
        line(f, "rooms", self.rooms)?;
        line(f, "lights", format_args!("{} outdoors", self.lights))?;
        line(f, "shots", listed(&self.shots))?;
        line(f, "paths", listed(&self.paths))?;
        if !self.room_kinds.is_empty() {
            writeln!(f, "\n  placed  width height  depth  triangles  furniture  lamps  room")?;
        }
        for KindFacts { name, size, triangles, furniture_triangles, lamps, placed } in
            &self.room_kinds
        {
            let Vec3 { x, y, z } = size;
            writeln!(
                f,
                "{placed:8} {x:6.2} {y:6.2} {z:6.2} {triangles:10} {furniture_triangles:10} {lamps:6}  {}",
                quoted(name)
            )?;
        }
        Ok(())
    }
}
