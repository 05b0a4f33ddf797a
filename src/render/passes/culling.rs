//! Two-phase occlusion culling (Haar and Aaltonen 2015, "GPU-Driven Rendering Pipelines").

use anyhow::Result;

use super::raster;
use crate::gpu::{Access, Buffer, Commands, Image, IndirectLaunch};
use crate::render::culling::Culling;
use crate::render::layout::{PHASE_EARLY, PHASE_LATE};
use crate::render::shaders;
use crate::render::targets::VisibilityBuffer;
use crate::render::traffic::Movables;

/// Draws what was in view a sample ago, and then whatever that does not hide.
pub fn visibility(
    commands: &mut Commands,
    movables: &Movables,
    culling: &mut Culling,
    target: &mut VisibilityBuffer,
) -> Result<()> {
    for phase in [PHASE_EARLY, PHASE_LATE] {
        commands.pass("cull");
        culling.instances.cluster_counts.clear(commands);
        culling.clusters.triangle_counts.clear(commands);
        if phase == PHASE_LATE {
            hi_z(commands, &target.depth, &mut culling.hi_z)?;
        }
        cull(commands, phase, movables, culling)?;
        raster::visibility(commands, phase, movables, &culling.draw_list, target)?;
    }
    Ok(())
}

fn hi_z(commands: &mut Commands, depth: &Image, levels: &mut [Buffer]) -> Result<()> {
    for level in 0..levels.len() {
        let tiles = levels[level].capacity::<f32>() as u32;
        let access = Access::reading(depth).read(&levels[..level]).write(&mut levels[level]);
        commands.compute(&shaders::HI_Z, 0..tiles, &(level as u32), access)?;
    }
    Ok(())
}

fn cull(
    commands: &mut Commands,
    phase: u32,
    movables: &Movables,
    culling: &mut Culling,
) -> Result<()> {
    let Culling { instances, clusters, launch, hi_z, draw_list } = culling;
    let scene = Access::reading(movables).read(hi_z);
    commands.compute(
        &shaders::CULL_INSTANCES,
        0..instances.count,
        &phase,
        scene.clone().write(instances),
    )?;
    commands.compute(
        &shaders::COUNT_CLUSTERS,
        0..1,
        &(),
        Access::reading(instances).write(launch),
    )?;
    let (threads, chosen) = (IndirectLaunch::new(launch, 0), scene.read(instances));
    commands.compute(&shaders::CULL_TRIANGLES, threads, &phase, chosen.clone().write(clusters))?;
    commands.compute(
        &shaders::LIST_TRIANGLES,
        threads,
        &phase,
        chosen.read(clusters).write(draw_list),
    )
}
