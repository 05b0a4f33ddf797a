//! Compiles a mode's pipelines before its first frame, so that none is compiled in a later one.

use anyhow::Result;

use super::settings::{Mode, Settings};
use super::shaders;
use crate::gpu::Gpu;
use crate::interiors::bake::Baker;

/// The renderer's own passes that [`Mode::None`] does without.
const FOR_ROOMS: [&str; 6] =
    ["window_light", "headlights", "pools", "leaving_rays", "glass", "room_over_street"];

pub fn compile(gpu: &Gpu, baker: &Baker, settings: &Settings) -> Result<()> {
    let has_rooms = settings.mode != Mode::None;
    let is_used = |stem: &str| stem != "reference" && (has_rooms || !FOR_ROOMS.contains(&stem));
    let (own, of_interiors) = rayon::join(
        || gpu.compile_ahead(shaders::ALL, is_used),
        || if has_rooms { baker.compile(settings.shading().tiers) } else { Ok(()) },
    );
    own.and(of_interiors)
}
