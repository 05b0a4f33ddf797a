//! The path tracer's pass.

use anyhow::Result;

use crate::gpu::{Access, Commands, Handle, Threads};
use crate::render::culling::DrawList;
use crate::render::shaders;
use crate::render::targets::{GBuffer, Shaded, VisibilityBuffer};
use crate::render::traffic::Movables;

const PATHS_AT_ONCE: u32 = 1 << 19;

pub fn trace(
    commands: &mut Commands,
    movables: &Movables,
    list: &DrawList,
    visibility: &VisibilityBuffer,
    g_buffer: &GBuffer,
    lamps_aov: &mut Handle,
    shaded: &mut Shaded,
) -> Result<()> {
    commands.pass("reference");
    let access = Access::reading(movables).read(list).read(visibility).read(g_buffer);
    let access = access.write(lamps_aov).write(shaded);
    commands.in_pieces(Threads::pixels(shaded.radiance.size()), PATHS_AT_ONCE, |commands, piece| {
        commands.trace(&shaders::REFERENCE, piece, &(), access.clone())
    })
}
