//! The passes that fill the G-buffer, and that finish each pixel.

use anyhow::Result;

use crate::gpu::{Access, Commands, Threads};
use crate::interiors::Handles;
use crate::render::culling::DrawList;
use crate::render::ray_buffer::RayBuffer;
use crate::render::shaders;
use crate::render::targets::{GBuffer, Shaded, VisibilityBuffer};
use crate::render::traffic::Movables;

/// If the eye `is_inside` a room, it keeps only what shows through the windows.
pub fn g_buffer(
    commands: &mut Commands,
    is_inside: bool,
    movables: &Movables,
    list: &DrawList,
    visibility: &VisibilityBuffer,
    g_buffer: &mut GBuffer,
) -> Result<()> {
    commands.pass("surfaces");
    let threads = Threads::pixels(g_buffer.windows.size());
    let access = Access::reading(movables).read(list).read(visibility).write(g_buffer);
    if is_inside {
        commands.trace(&shaders::G_BUFFER_INSIDE, threads, &(), access)
    } else {
        commands.compute(&shaders::G_BUFFER, threads, &(), access)
    }
}

/// Reads the walls' surfaces, and the light that the rays have found there.
fn lit_walls(movables: &Movables, g_buffer: &GBuffer, rays: &RayBuffer) -> Access {
    Access::reading(movables).read(g_buffer).read(&rays.texels).read(&g_buffer.surfaces)
}

/// Shades sky and walls.
pub fn compose(
    commands: &mut Commands,
    movables: &Movables,
    g_buffer: &GBuffer,
    rays: &RayBuffer,
    shaded: &mut Shaded,
) -> Result<()> {
    commands.pass("compose");
    let access = lit_walls(movables, g_buffer, rays).write(shaded);
    commands.compute(&shaders::COMPOSE, Threads::pixels(rays.band_pixels()), &(), access)
}

/// Puts curtains, frames and glass over the rooms.
pub fn glass(
    commands: &mut Commands,
    movables: &Movables,
    g_buffer: &GBuffer,
    rays: &RayBuffer,
    interiors: &Handles,
    shaded: &mut Shaded,
) -> Result<()> {
    commands.pass("glass");
    let Handles { window_light, room_light, tiers, .. } = interiors;
    let access = Access::reading(movables).read(g_buffer).read(&rays.texels);
    let access = access.read(window_light).read(room_light).read(tiers).write(shaded);
    commands.compute(&shaders::GLASS, Threads::pixels(rays.band_pixels()), &(), access)
}

/// Carries a debug view on over all that is not a room.
pub fn debug_view(commands: &mut Commands, g_buffer: &GBuffer, shaded: &mut Shaded) -> Result<()> {
    commands.pass("debug_view");
    let access = Access::reading(g_buffer).read(&g_buffer.surfaces).write(shaded);
    commands.compute(&shaders::DEBUG_VIEW, Threads::pixels(shaded.radiance.size()), &(), access)
}

/// Draws the blended surfaces that are not panes over the composed picture.
pub fn blended(
    commands: &mut Commands,
    movables: &Movables,
    g_buffer: &GBuffer,
    rays: &RayBuffer,
    shaded: &mut Shaded,
) -> Result<()> {
    commands.pass("blended");
    let access = lit_walls(movables, g_buffer, rays).write(shaded);
    commands.trace(&shaders::BLENDED, Threads::pixels(rays.band_pixels()), &(), access)
}

/// Adds the lanterns and the lit haze of a city's distant streets.
pub fn street_glow(
    commands: &mut Commands,
    movables: &Movables,
    g_buffer: &GBuffer,
    shaded: &mut Shaded,
) -> Result<()> {
    commands.pass("street_glow");
    let access = Access::reading(movables).read(g_buffer).write(shaded);
    commands.compute(&shaders::STREET_GLOW, Threads::pixels(shaded.radiance.size()), &(), access)
}

/// Puts the room that the eye is in over the finished street.
pub fn room_over_street(
    commands: &mut Commands,
    interiors: &Handles,
    shaded: &mut Shaded,
) -> Result<()> {
    let access = Access::reading(&interiors.tiers).read(&interiors.exit_rays).write(shaded);
    commands.compute(
        &shaders::ROOM_OVER_STREET,
        Threads::pixels(shaded.radiance.size()),
        &(),
        access,
    )
}
