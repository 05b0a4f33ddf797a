//! One room alone, behind one clear pane.

use std::sync::Arc;

use anyhow::Result;
use glam::{DVec3, Vec2, Vec3};

use super::shot::Shot;
use super::{Scene, SceneBuilder};
use crate::interiors::{Room, RoomKind, Window};

const FOV: f32 = 40.0;
/// The narrowest picture that the default shot suits.
const ASPECT: f32 = 4.0 / 3.0;

impl Scene {
    /// The room unmirrored and with its lamps on, in a world whose space is the room's own.
    pub(crate) fn stand(kind: Arc<RoomKind>) -> Result<Self> {
        let size = kind.size.truncate();
        let centre = Vec2::Y * size.y / 2.0;
        let mut builder = SceneBuilder::default();
        let kind = builder.add_kind(kind);
        builder
            .add_building(&[Room::new(kind, DVec3::ZERO, 0.0)], &[Window::new(0, centre, size)])?;
        let distance = size.y.max(size.x / ASPECT) / 2.0 / (FOV / 2.0).to_radians().tan();
        let [eye, target] = [distance, 0.0].map(|z| Vec3::from((centre, z)).as_dvec3());
        builder.add_shot(Shot { fov: FOV, ..Shot::new("default", eye, target) });
        builder.build()
    }
}
