//! The passes that light what is outside the rooms, and finish each pixel.

use anyhow::Result;
use glam::uvec2;

use crate::gpu::{Access, Buffer, Commands, Handle, IndirectLaunch, Threads};
use crate::interiors::Handles;
use crate::render::camera::Viewpoint;
use crate::render::culling::DrawList;
use crate::render::layout::AmbientArgs;
use crate::render::sample::Sample;
use crate::render::shaders;
use crate::render::targets::{GBuffer, RayBuffer, Shaded, Temporal, VisibilityBuffer};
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

/// Traces the rays of the windows that have come into view, or of all in view when the hour has changed.
pub fn window_light(
    commands: &mut Commands,
    rays: IndirectLaunch,
    movables: &Movables,
    lists: &Handle,
    window_light: &mut Handle,
) -> Result<()> {
    let access = Access::reading(movables).read(lists).write(window_light).beside_previous();
    commands.trace(&shaders::WINDOW_LIGHT, rays, &(), access)
}

/// Lets the cars' lamps shine into the rooms in view.
pub fn headlights(
    commands: &mut Commands,
    rooms: IndirectLaunch,
    movables: &Movables,
    interiors: &mut Handles,
) -> Result<()> {
    let access = Access::reading(movables).read(&interiors.lists);
    commands.trace(&shaders::HEADLIGHTS, rooms, &(), access.write(&mut interiors.window_light))
}

/// Lists the sun, lamp, ambient and mirror rays.
pub fn list_rays(
    commands: &mut Commands,
    g_buffer: &GBuffer,
    interior_lists: &Handle,
    rays: &mut RayBuffer,
) -> Result<()> {
    let RayBuffer { size, texels, lists, launch } = rays;
    commands.pass("ray_lists");
    // A thread has eight texels.
    let threads = Threads::pixels((*size + uvec2(15, 31)) / uvec2(16, 32) * 8);
    let access = Access::reading(g_buffer).write(texels).write(lists);
    commands.compute(&shaders::OUTDOOR_JOBS, threads, &(), access)?;
    let access = Access::reading(lists).read(interior_lists).write(launch);
    commands.compute(&shaders::COUNT_RAYS, 0..2, &(), access)
}

/// Traces the listed rays. Those that are `for_glass` exist because of rooms: the shadow rays of bars
/// and curtains, the glass's reflections, and the interiors' exit rays.
pub fn trace_rays(
    commands: &mut Commands,
    for_glass: bool,
    movables: &Movables,
    g_buffer: &GBuffer,
    interiors: &mut Handles,
    rays: &mut RayBuffer,
) -> Result<()> {
    let RayBuffer { texels, lists, launch, .. } = rays;
    commands.pass(if for_glass { "glass_rays" } else { "outdoor_light" });
    let access = Access::reading(lists).read(&interiors.lists).read(movables).read(g_buffer);
    let access = access.write(texels).write(&mut interiors.exit_rays);
    let which = u32::from(for_glass);
    commands.trace(&shaders::OUTDOOR_LIGHT, IndirectLaunch::new(launch, which), &which, access)
}

/// Traces the pools that rooms' lamps throw through their windows.
pub fn pools(
    commands: &mut Commands,
    movables: &Movables,
    g_buffer: &GBuffer,
    rays: &mut RayBuffer,
) -> Result<()> {
    commands.pass("pools");
    let access = Access::reading(movables).read(g_buffer).write(&mut rays.texels);
    commands.trace(&shaders::POOLS, Threads::pixels(rays.size), &(), access)
}

/// Denoises the lamps' shadows and the ambient light in space. For a sample that stands alone, the
/// ambient light is also averaged over time.
pub fn filter_ambient(
    commands: &mut Commands,
    sample: Sample,
    viewpoint: &Viewpoint,
    rays: &mut RayBuffer,
    history: &mut Temporal<Buffer>,
) -> Result<()> {
    let mut access = Access::writing(&mut rays.texels);
    commands.compute(&shaders::AMBIENT_BLUR, Threads::pixels(rays.size), &(), access.clone())?;
    let mut args = AmbientArgs::default();
    if sample.stands_alone() {
        if let Some(before) = history.advance(viewpoint) {
            args.previous_camera = before.camera;
            args.eye_moved = (viewpoint.eye - before.eye).as_vec3();
            args.earlier = (&history.previous).into();
        }
        args.later = (&history.current).into();
        access = access.read(&history.previous).write(&mut history.current);
    }
    commands.compute(&shaders::AMBIENT_HISTORY, Threads::pixels(rays.size), &args, access)
}

/// Traces the rays that leave a room by a window after a reflection.
pub fn mirrored_street(
    commands: &mut Commands,
    rays: IndirectLaunch,
    movables: &Movables,
    interiors: &mut Handles,
) -> Result<()> {
    commands.pass("mirrored_street");
    let access = Access::reading(movables).read(&interiors.lists).read(&interiors.exit_rays);
    commands.trace(&shaders::MIRRORED_STREET, rays, &(), access.write(&mut interiors.tiers))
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
    let access = Access::reading(movables).read(g_buffer).read(&rays.texels).write(shaded);
    commands.compute(&shaders::COMPOSE, Threads::pixels(shaded.radiance.size()), &(), access)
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
    commands.compute(&shaders::GLASS, Threads::pixels(shaded.radiance.size()), &(), access)
}

/// Carries a debug view on over all that is not a room.
pub fn debug_view(commands: &mut Commands, g_buffer: &GBuffer, shaded: &mut Shaded) -> Result<()> {
    commands.pass("debug_view");
    let access = Access::reading(g_buffer).write(shaded);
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
    let access = Access::reading(movables).read(g_buffer).read(&rays.texels).write(shaded);
    commands.trace(&shaders::BLENDED, Threads::pixels(shaded.radiance.size()), &(), access)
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
