//! The rooms that are still to be baked while their scene is already drawn.

use std::sync::Arc;

use anyhow::Result;
use glam::DVec3;

use crate::Listener;
use crate::interiors::bake::{Baker, KindBake, TASK};
use crate::scene::world::World;

pub struct Baking {
    baker: Baker,
    world: Arc<World>,
    /// Indices of kinds.
    missing: Vec<usize>,
}

impl Baking {
    /// Also returns the bakes that the cache has.
    pub fn start(baker: Baker, world: Arc<World>) -> Result<(Self, Vec<KindBake>)> {
        let cached = baker.cached(|_| true)?;
        let is_missing = |&kind: &usize| cached.iter().all(|bake| bake.kind() != kind);
        let missing = (0..world.room_kinds.len()).filter(is_missing).collect();
        Ok((Self { baker, world, missing }, cached))
    }

    /// Bakes the kind that has a room nearest to the eye. `None` once there is none left.
    pub fn next(&mut self, eye: DVec3, listener: &Listener) -> Result<Option<KindBake>> {
        let Some(kind) = nearest(&self.world, &self.missing, eye) else { return Ok(None) };
        let total = self.world.room_kinds.len();
        listener.progress(TASK, total - self.missing.len(), total);
        let (made, _) = self.baker.bake(kind)?;
        self.missing.retain(|&other| other != kind);
        if self.missing.is_empty() {
            listener.progress(TASK, total, total);
        }
        Ok(Some(made))
    }
}

fn nearest(world: &World, kinds: &[usize], eye: DVec3) -> Option<usize> {
    if kinds.len() < 2 {
        return kinds.first().copied();
    }
    let mut squares = vec![f64::INFINITY; world.room_kinds.len()];
    for room in &world.rooms {
        let least = &mut squares[room.kind as usize];
        *least = least.min(room.position.distance_squared(eye));
    }
    kinds.iter().copied().min_by(|&one, &other| squares[one].total_cmp(&squares[other]))
}
