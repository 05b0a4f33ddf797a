//! The passes of a frame. Each takes what it reads by `&` and what it writes by `&mut`, and launches
//! the shaders of `glsl/interiors/passes/` that it names.

use anyhow::Result;
use glam::UVec2;

use super::inputs::Outputs;
use super::layout::{
    BASELINE_RASTER, INTERIOR_LAUNCHES, LAUNCH_ELEMENT_SLICES, LAUNCH_WINDOW_RAYS, LIST_OPEN_SIDES,
    LIST_PLAIN, LIST_ROOMS, LIST_SOLVED, LIST_WINDOWS, NONE, SOLVED_BOUNCES, TIER_FLAT,
    TIER_PARALLAX, TIER_TRACED, WALL_NODE_THREADS,
};
use super::raster::RasterTargets;
use super::shaders;
use super::shading::Tiers;
use super::view::{Launches, Lists, RoomLight, TierResults, WALL_NODES};
use crate::gpu::{Access, Buffer, Commands, Handle, Image, Threads, resource_group};

/// Lists the rooms in view and each tier's pixels. `cleared` is zeroed on the windows, if given.
pub fn classify(
    commands: &mut Commands,
    size: UVec2,
    panes: &Handle,
    lists: &mut Lists,
    mut cleared: Option<&mut Image>,
) -> Result<()> {
    // A thread has a quad.
    let threads = Threads::pixels((size + 1) / 2);
    let mut access = Access::reading(panes).write(lists);
    if let Some(image) = &mut cleared {
        access = access.write(*image);
    }
    commands.compute(&shaders::CLASSIFY, threads, &u32::from(cleared.is_some()), access)
}

/// Lets later passes launch a thread for each entry of the lists.
pub fn count(commands: &mut Commands, lists: &Lists, launches: &mut Launches) -> Result<()> {
    let access = Access::reading(lists).write(launches.buffer());
    commands.compute(&shaders::LAUNCH_SIZES, 0..INTERIOR_LAUNCHES, &(), access)
}

/// Lists and clears the windows that get rays, and finds how much their bars and curtains let through.
pub fn stale_windows(
    commands: &mut Commands,
    has_budget: bool,
    lists: &mut Lists,
    launches: &mut Launches,
    window_light: &mut Buffer,
) -> Result<()> {
    let access = Access::writing(lists).write(window_light);
    for only_sums in (0..=u32::from(has_budget)).rev() {
        let threads = launches.of(LIST_ROOMS);
        commands.compute(&shaders::STALE_WINDOWS, threads, &only_sums, access.clone())?;
    }
    count(commands, lists, launches)?;
    let access = Access::reading(lists).write(window_light);
    commands.compute(&shaders::WINDOW_OPENNESS, launches.of(LIST_WINDOWS), &(), access)
}

/// Lights the stale windows from the sky alone.
pub fn open_sky(
    commands: &mut Commands,
    lists: &Lists,
    launches: &Launches,
    window_light: &mut Buffer,
) -> Result<()> {
    let access = Access::reading(lists).write(window_light).beside_previous();
    commands.compute(&shaders::OPEN_SKY, launches.of(LAUNCH_WINDOW_RAYS), &(), access)
}

/// Gives the windows that share rays the light that those have found.
pub fn shared_light(
    commands: &mut Commands,
    lists: &Lists,
    launches: &Launches,
    window_light: &mut Buffer,
) -> Result<()> {
    let access = Access::reading(lists).write(window_light);
    commands.compute(&shaders::SHARED_LIGHT, launches.of(LIST_ROOMS), &(), access)
}

/// Weighs the light terms and the tiers of each room in view, and lists the near ones.
pub fn room_light(
    commands: &mut Commands,
    lists: &mut Lists,
    launches: &Launches,
    window_light: &Buffer,
    room_light: &mut RoomLight,
) -> Result<()> {
    let access = Access::reading(window_light).write(lists).write(room_light);
    commands.compute(&shaders::ROOM_LIGHT, launches.of(LIST_ROOMS), &(), access)
}

/// Solves the radiosity of those.
pub fn radiosity(
    commands: &mut Commands,
    lists: &Lists,
    launches: &Launches,
    window_light: &Buffer,
    room_light: &mut RoomLight,
) -> Result<()> {
    let mut access = || Access::reading(lists).read(window_light).write(room_light);
    let slices = || launches.of(LAUNCH_ELEMENT_SLICES);
    commands.compute(&shaders::RADIOSITY_SOURCES, slices(), &(), access())?;
    commands.compute(&shaders::RADIOSITY_DIRECT, slices(), &(), access())?;
    for bounce in 0..SOLVED_BOUNCES {
        commands.compute(&shaders::RADIOSITY_BOUNCE, slices(), &bounce, access())?;
    }
    commands.compute(&shaders::RADIOSITY_GAINS, launches.of(LIST_SOLVED), &(), access())
}

/// What every pass that shades a pixel reads.
#[derive(Clone, Copy)]
pub struct Lit<'a> {
    /// The host's images of window ids and distances.
    pub panes: &'a Handle,
    pub window_light: &'a Buffer,
    pub room_light: &'a RoomLight,
}

resource_group!(Lit<'_>: panes, window_light, room_light);

/// Finds what the pixels of corner rooms see through a second window, and lists their exit rays.
pub fn see_through(
    commands: &mut Commands,
    lit: &Lit,
    launches: &Launches,
    lists: &mut Lists,
    beyond: &mut Buffer,
) -> Result<()> {
    let access = Access::reading(lit).write(lists).write(beyond);
    commands.compute(&shaders::SEE_THROUGH, launches.of(LIST_OPEN_SIDES), &(), access)
}

/// Finds the bay in which the ray of each pixel of an open-plan floor ends. In the `raster`
/// baseline, that is the bay that has been `drawn` there.
pub fn bays(
    commands: &mut Commands,
    tiers: Tiers,
    lit: &Lit,
    launches: &Launches,
    drawn: Option<&RasterTargets>,
    lists: &Lists,
    beyond: &mut Buffer,
) -> Result<()> {
    let threads = launches.of(LIST_OPEN_SIDES);
    let access = Access::reading(lit).read(&drawn).read(lists).write(beyond);
    commands.compute(&shaders::BAYS, threads, &u32::from(drawn.is_some()), access.clone())?;
    if matches!(tiers, Tiers::Hybrid | Tiers::Traced) {
        commands.trace(&shaders::TRACED_BAYS, threads, &0_u32, access.beside_previous())?;
    }
    Ok(())
}

/// The same at every pixel, for an eye that may be on such a floor.
pub fn bays_from_inside(
    commands: &mut Commands,
    size: UVec2,
    room_light: &RoomLight,
    beyond: &mut Buffer,
) -> Result<()> {
    let access = Access::reading(room_light).write(beyond);
    commands.trace(&shaders::TRACED_BAYS, Threads::pixels(size), &1_u32, access)
}

/// What the tiers read.
pub struct TierInputs<'a> {
    pub lit: Lit<'a>,
    pub lists: &'a Lists,
    pub launches: &'a Launches,
    pub beyond: &'a Buffer,
    /// Whether any room may have the sun or a street lamp shine in. If not, the tiers use smaller shaders.
    pub has_sun: bool,
}

resource_group!(TierInputs<'_>: lit, lists, beyond);

/// The parallax tier, or the baseline that stands in for it.
pub fn parallax(
    commands: &mut Commands,
    tiers: Tiers,
    inputs: &TierInputs,
    results: &mut TierResults,
) -> Result<()> {
    let (threads, access) =
        (inputs.launches.of(TIER_PARALLAX), Access::reading(inputs).write(results));
    match (tiers, inputs.has_sun) {
        (Tiers::Baseline(method), true) => {
            commands.compute(&shaders::BASELINE, threads, &method.number(), access)
        }
        (Tiers::Baseline(method), false) => {
            commands.compute(&shaders::BASELINE_SUNLESS, threads, &method.number(), access)
        }
        (_, true) => commands.compute(&shaders::PARALLAX, threads, &(), access),
        (_, false) => commands.compute(&shaders::PARALLAX_SUNLESS, threads, &(), access),
    }
}

/// The flat tier leaves its radiance in `scratch`. So if the lamps AOV is off, it may run
/// `beside_parallax`: only a pixel's heaviest tier writes the point seen.
pub fn flat(
    commands: &mut Commands,
    inputs: &TierInputs,
    results: &mut TierResults,
    scratch: &mut Image,
    beside_parallax: bool,
) -> Result<()> {
    let access = Access::reading(inputs).write(results).write(scratch);
    let access = if beside_parallax { access.beside_previous() } else { access };
    commands.compute(&shaders::FLAT, inputs.launches.of(TIER_FLAT), &(), access)
}

/// Which shaders the traced tier needs. One that no room needs is never compiled.
#[derive(Clone, Copy)]
pub struct TracedShaders {
    pub has_sun: bool,
    /// For rooms with moving parts or layered materials.
    pub full: bool,
    pub plain: bool,
}

/// The traced tier, which leaves its mirror rays in `beyond`.
pub fn traced(
    commands: &mut Commands,
    lit: &Lit,
    needed: TracedShaders,
    launches: &Launches,
    lists: &Lists,
    beyond: &mut Buffer,
    results: &mut TierResults,
) -> Result<()> {
    let [full, plain] = if needed.has_sun {
        [&shaders::TRACED, &shaders::TRACED_PLAIN]
    } else {
        [&shaders::TRACED_SUNLESS, &shaders::TRACED_PLAIN_SUNLESS]
    };
    let mut access = Access::reading(lit).read(lists).write(beyond).write(results);
    if needed.full {
        commands.trace(full, launches.of(TIER_TRACED), &(), access.clone())?;
        // No pixel is in both lists.
        access = access.beside_previous();
    }
    if needed.plain {
        commands.trace(plain, launches.of(LIST_PLAIN), &(), access)?;
    }
    Ok(())
}

/// The light maps on the slanted and the side walls of the room that the eye is in.
pub fn wall_light(
    commands: &mut Commands,
    size: UVec2,
    window_light: &Buffer,
    room_light: &mut RoomLight,
) -> Result<()> {
    /// A thread sends a ray for so many pixels, which keeps the cost in step with the picture's.
    const PIXELS_PER_RAY: u32 = 1 << 15;
    let rays = (size.element_product() / PIXELS_PER_RAY).next_power_of_two().clamp(2, 16);
    commands.fill(&mut room_light.wall_nodes, 0);
    let access = Access::reading(window_light).write(room_light);
    commands.trace(&shaders::WALL_LIGHT, 0..WALL_NODES * WALL_NODE_THREADS, &rays, access)
}

/// The room that the eye is in, at every pixel. It leaves what the windows let through in `beyond`.
pub fn inside(
    commands: &mut Commands,
    has_people: bool,
    lists: &Lists,
    window_light: &Buffer,
    room_light: &RoomLight,
    beyond: &mut Buffer,
    results: &mut TierResults,
) -> Result<()> {
    let threads = Threads::pixels(results.image.size());
    let access = Access::reading(lists).read(window_light).read(room_light);
    let access = access.write(beyond).write(results);
    for is_mirrored in [0_u32, 1] {
        commands.trace(&shaders::INSIDE, threads.clone(), &is_mirrored, access.clone())?;
    }
    if has_people { commands.trace(&shaders::PEOPLE, threads, &1_u32, access) } else { Ok(()) }
}

/// Puts people and their shadows over the tiers' results, and over the flat tier's in `scratch`.
pub fn people(
    commands: &mut Commands,
    lit: &Lit,
    beyond: &mut Buffer,
    results: &mut TierResults,
    scratch: &mut Image,
) -> Result<()> {
    let threads = Threads::pixels(results.image.size());
    let access = Access::reading(lit).write(beyond).write(results).write(scratch);
    commands.trace(&shaders::PEOPLE, threads, &0_u32, access)
}

/// Shades what the `raster` baseline has drawn, in the place of the parallax tier.
pub fn shade_raster(
    commands: &mut Commands,
    inputs: &TierInputs,
    drawn: &RasterTargets,
    results: &mut TierResults,
) -> Result<()> {
    let shader =
        if inputs.has_sun { &shaders::RASTER_SHADE } else { &shaders::RASTER_SHADE_SUNLESS };
    let access = Access::reading(inputs).read(drawn).write(results);
    commands.compute(shader, inputs.launches.of(TIER_PARALLAX), &(), access)
}

/// Replaces the tiers' light with the colours of a debug view.
pub fn debug_view(
    commands: &mut Commands,
    tiers: Tiers,
    lit: &Lit,
    beyond: &Buffer,
    drawn: Option<&RasterTargets>,
    results: &mut TierResults,
) -> Result<()> {
    let method = match tiers {
        Tiers::Baseline(method) => method.number(),
        Tiers::Raster => BASELINE_RASTER,
        _ => NONE,
    };
    let threads = Threads::pixels(results.image.size());
    commands.trace(
        &shaders::DEBUG_VIEW,
        threads,
        &method,
        Access::reading(lit).read(beyond).read(&drawn).write(results),
    )
}

/// Puts curtains, frames and glass over the rooms.
pub fn compose(
    commands: &mut Commands,
    lit: &Lit,
    results: &TierResults,
    outputs: &mut Outputs,
) -> Result<()> {
    let mut access = Access::reading(lit).read(results).write(outputs.radiance);
    if let Some(distance) = &mut outputs.distance {
        access = access.write(*distance);
    }
    commands.compute(&shaders::COMPOSE, Threads::pixels(outputs.radiance.size()), &(), access)
}
