//! Bakes the irradiance that the traced tier reads: radiosity between surfels, whose links are
//! traced once and then serve every bounce of every term.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, UVec3, Vec3};

use super::data::{BakeShape, Irradiance};
use crate::gpu::{Access, Buffer, Commands, ConstantsSet, Gpu};
use crate::interiors::layout::{
    AXES, BATCH_LINKS, BATCHES, BakeJob, BounceArgs, DirectLight, GpuRoomKind, NONE, SHELL_FACES,
    SUN_TERMS, SURFEL_POINTS, SurfacePoint, Surfel, TERMS, VolumeArgs, WALK_STEPS,
};
use crate::interiors::shaders;

/// About how many cells the room is cut into at the default bake size: for the surfels and the
/// shell's light maps, for the irradiance volume, and for the volume of bounced sunlight.
const SURFEL_CELLS: f32 = 32_000.0;
const VOLUME_CELLS: f32 = 3_400.0;
const SUN_CELLS: f32 = 170.0;
const MOST_CELLS_ALONG: u32 = 127;

/// Random walks for each cell that the box's faces cover. Furniture takes its share of them.
const WALKS_PER_CELL: u32 = 4;
const THREADS_AT_ONCE: u32 = 1 << 17;

/// How many links each bounce follows. Early bounces are averaged by the later ones, so need few.
const ROOM_BOUNCES: &[u32] = &[0, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 32, 32, 64, 256];
const SUN_BOUNCES: &[u32] = &[0, 8, 8, 8, 8, 8, 8, 16, 64];

/// Bakes the irradiance, and writes its grids' sizes to `shape`. `detail` is the bake size over the
/// default size.
pub fn solve(
    gpu: &Arc<Gpu>,
    kind: &GpuRoomKind,
    detail: f32,
    shape: &mut BakeShape,
) -> Result<Irradiance> {
    // A small bake is asked for to save time, most of which goes into the light.
    let scale = if detail < 1.0 { detail.powf(0.65) } else { detail.sqrt() };
    let grid = |cells: f32| {
        let along = kind.size * scale * (cells / kind.size.element_product()).cbrt();
        along.round().as_uvec3().clamp(UVec3::splat(2), UVec3::splat(MOST_CELLS_ALONG)) + 1
    };
    let spacing = |nodes: UVec3| (kind.size / (nodes - 1).as_vec3()).max_element();
    let nodes = grid(SURFEL_CELLS);
    // Drivers pad the last side of a texture to a power of two.
    let snap = |side: u32| 1 << (side as f32).log2().round() as u32;
    let volume = |cells: f32| grid(cells).with_z(snap(grid(cells).z));
    shape.shell_nodes =
        UVec2::new((nodes.x.max(nodes.z) + 8).max(16) / 16 * 16, snap(nodes.y.max(nodes.z)));
    (shape.light_nodes, shape.sun_nodes) = (volume(VOLUME_CELLS), volume(SUN_CELLS));
    shape.light_terms = kind.terms.ilog2() + 1;

    let mut job = BakeJob { kind: *kind, surfel_nodes: nodes, ..BakeJob::default() };
    let _surfels = find_surfels(gpu, &mut job)?;
    let surfels = job.surfel_count;
    let values = ((TERMS + SUN_TERMS) * surfels) as usize;
    let mut links = Buffer::new::<u32>(gpu, (surfels * BATCHES * BATCH_LINKS) as usize)?;
    let mut direct = Buffer::new::<DirectLight>(gpu, (surfels * BATCHES) as usize)?;
    let lux = || Buffer::new::<Vec3>(gpu, values);
    let (mut baked_direct, mut all_direct, mut irradiance) = (lux()?, lux()?, lux()?);
    let mut outgoing = [Buffer::new::<u32>(gpu, values)?, Buffer::new::<u32>(gpu, values)?];
    let job = BakeJob {
        links: (&links).into(),
        direct: (&direct).into(),
        baked_direct: (&baked_direct).into(),
        all_direct: (&all_direct).into(),
        irradiance: (&irradiance).into(),
        ..job
    };
    let (room_terms, sun_terms) = (0..shape.light_terms, TERMS..TERMS + SUN_TERMS);
    // Each step is a submission, which keeps any one of them short and orders them.
    let step = |record: &mut dyn FnMut(&mut Commands) -> Result<()>| {
        gpu.submit(|commands| {
            commands.set_constants(ConstantsSet::Interiors, &job).and_then(|()| record(commands))
        })
    };
    step(&mut |commands| {
        commands.in_pieces(0..surfels * BATCHES, THREADS_AT_ONCE, |commands, piece| {
            commands.trace(
                &shaders::BAKE_LINKS,
                piece,
                &(),
                Access::writing(&mut links).write(&mut direct),
            )
        })?;
        let access = Access::reading(&direct).write(&mut baked_direct).write(&mut all_direct);
        commands.compute(&shaders::BAKE_SOURCES, 0..values as u32, &(), access)
    })?;
    for (terms, link_counts) in [(&room_terms, ROOM_BOUNCES), (&sun_terms, SUN_BOUNCES)] {
        step(&mut |commands| {
            bounce(commands, surfels, terms, link_counts, &mut outgoing, &mut irradiance)
        })?;
    }
    // Trilinear filtering blurs a coarse volume again, so its filter is narrower relative to its
    // cells.
    let volume_filter = |coarse: UVec3| (0.42 * spacing(coarse)).max(0.6 * spacing(nodes));
    Ok(Irradiance {
        shell: fill(gpu, &job, shape.shell_nodes.extend(1), &room_terms, 0.6 * spacing(nodes))?,
        volume: fill(gpu, &job, shape.light_nodes, &room_terms, volume_filter(shape.light_nodes))?,
        sun: fill(gpu, &job, shape.sun_nodes, &sun_terms, volume_filter(shape.sun_nodes))?,
    })
}

/// Places the surfels. Returns the buffers whose addresses it wrote to `job`.
fn find_surfels(gpu: &Arc<Gpu>, job: &mut BakeJob) -> Result<[Buffer; 4]> {
    let nodes = job.surfel_nodes;
    let slots = nodes.element_product() * AXES;
    let walks = WALKS_PER_CELL * 2 * (nodes.x * nodes.y + nodes.y * nodes.z + nodes.z * nodes.x);
    let mut points = Buffer::new::<SurfacePoint>(gpu, (walks * WALK_STEPS) as usize)?;
    let mut keys = Buffer::new::<u32>(gpu, (slots * SURFEL_POINTS) as usize)?;
    let slot_surfels = Buffer::new::<u32>(gpu, slots as usize)?;
    let mut node_axes = Buffer::new::<u32>(gpu, nodes.element_product() as usize)?;
    let mut surfels = Buffer::new::<Surfel>(gpu, slots.min(walks * WALK_STEPS) as usize)?;
    let counter = Buffer::with(gpu, &[0_u32])?;
    job.surfel_counter = (&counter).into();
    (job.points, job.point_keys) = ((&points).into(), (&keys).into());
    (job.slot_surfels, job.node_axes, job.surfels) =
        ((&slot_surfels).into(), (&node_axes).into(), (&surfels).into());
    gpu.submit(|commands| {
        commands.set_constants(ConstantsSet::Interiors, job)?;
        commands.fill(&mut keys, NONE);
        commands.fill(&mut node_axes, 0);
        commands.trace(
            &shaders::BAKE_SCATTER,
            0..walks,
            &(),
            Access::writing(&mut points).write(&mut keys),
        )?;
        let access = Access::reading(&points).read(&keys).write(&mut node_axes).write(&mut surfels);
        commands.compute(&shaders::BAKE_SURFELS, 0..slots, &(), access)
    })?;
    job.surfel_count = counter.read()?[0];
    Ok([points, slot_surfels, node_axes, surfels])
}

fn bounce(
    commands: &mut Commands,
    surfels: u32,
    terms: &Range<u32>,
    link_counts: &[u32],
    [outgoing, next_outgoing]: &mut [Buffer; 2],
    irradiance: &mut Buffer,
) -> Result<()> {
    let mut first_link: u32 = 0;
    for &link_count in link_counts {
        // Only aligned runs of links are stratified.
        first_link = first_link.next_multiple_of(link_count.max(1));
        let args = BounceArgs {
            outgoing: (&*outgoing).into(),
            next_outgoing: (&*next_outgoing).into(),
            first_term: terms.start,
            first_link,
            link_count,
        };
        let access = Access::reading(outgoing).write(next_outgoing).write(irradiance);
        commands.compute(&shaders::BAKE_BOUNCE, 0..surfels * terms.len() as u32, &args, access)?;
        std::mem::swap(outgoing, next_outgoing);
        first_link += link_count;
    }
    Ok(())
}

/// Filters the surfels' irradiance into a volume, or into the shell's light maps if `nodes.z` is 1.
fn fill(
    gpu: &Arc<Gpu>,
    job: &BakeJob,
    nodes: UVec3,
    terms: &Range<u32>,
    filter_metres: f32,
) -> Result<Vec<u32>> {
    let axes = if nodes.z == 1 { SHELL_FACES } else { AXES };
    let (slots, term_count) = (nodes.element_product() * axes, terms.len() as u32);
    let mut texels = Buffer::new::<u32>(gpu, (slots * term_count) as usize)?;
    let args = VolumeArgs {
        texels: (&texels).into(),
        nodes,
        first_term: terms.start,
        term_count,
        filter_metres,
    };
    // Each thread fills up to `TERMS` terms.
    gpu.submit(|commands| {
        commands.set_constants(ConstantsSet::Interiors, job)?;
        commands.compute(
            &shaders::BAKE_VOLUME,
            0..slots * term_count.div_ceil(TERMS),
            &args,
            Access::writing(&mut texels),
        )
    })?;
    texels.read()
}
