//! The passes that cull and draw triangles.

use anyhow::Result;

use super::count_launches;
use crate::gpu::{Blend, Commands, DepthUse, Draw, RasterShader};
use crate::render::frame::Pass;
use crate::render::layout::{
    COVERAGE_BLENDED, COVERAGE_CUT_OUT, COVERAGE_SOLID, COVERAGES, DEPTH_LEVELS, DrawArgs,
    LAUNCH_CLUSTERS, PHASE_EARLY, PHASE_LATE,
};
use crate::render::targets::depth_tiles;
use crate::render::{Targets, shaders};

const fn shader(
    name: &'static str,
    fragment: &'static [u8],
    depth: DepthUse,
    blend: Blend,
) -> RasterShader {
    RasterShader { name, vertex: shaders::MESH_VERT, fragment, depth, blend }
}

static SOLID: RasterShader =
    shader("visibility", shaders::VISIBILITY_FRAG, DepthUse::Write, Blend::Replace);
static CUT_OUT: RasterShader = RasterShader {
    vertex: shaders::CUT_OUT_VERT,
    ..shader("cut_out", shaders::CUT_OUT_FRAG, DepthUse::Write, Blend::Replace)
};
static PARALLAX: RasterShader =
    shader("parallax_fragment", shaders::PARALLAX_FRAG, DepthUse::Test, Blend::Add);
static BLENDED: RasterShader =
    shader("blended", shaders::BLENDED_FRAG, DepthUse::Test, Blend::Over);

/// Draws what was in view a sample ago, and then whatever that does not hide.
pub fn visibility(commands: &mut Commands, pass: &Pass, targets: &mut Targets) -> Result<()> {
    for phase in [PHASE_EARLY, PHASE_LATE] {
        commands.pass("cull");
        cull(commands, pass, targets, phase)?;
        commands.pass("visibility");
        let draws = [(&SOLID, COVERAGE_SOLID), (&CUT_OUT, COVERAGE_CUT_OUT)]
            .map(|(shader, coverage)| draw(targets, shader, phase, coverage));
        commands.draw(&targets.visibility, &targets.depth, phase == PHASE_EARLY, draws)?;
    }
    targets.latest_draws.update(commands, &targets.draws);
    Ok(())
}

fn cull(commands: &mut Commands, pass: &Pass, targets: &mut Targets, phase: u32) -> Result<()> {
    let culling = &pass.world.culling;
    culling.clear_tallies(commands);
    if phase == PHASE_LATE {
        for level in 0..DEPTH_LEVELS {
            commands.compute(
                &shaders::DEPTH_PYRAMID,
                0..depth_tiles(targets.size, level),
                &level,
            )?;
            commands.barrier();
        }
    } else {
        commands.barrier();
    }
    commands.compute(&shaders::CULL_INSTANCES, 0..culling.instance_count, &phase)?;
    count_launches(commands)?;
    commands.compute_counted(
        &shaders::CULL_TRIANGLES,
        &targets.launches,
        LAUNCH_CLUSTERS,
        &phase,
    )?;
    commands.barrier();
    commands.compute_counted(&shaders::LIST_TRIANGLES, &targets.launches, LAUNCH_CLUSTERS, &phase)
}

/// The parallax tier as a fragment pass.
pub fn panes(commands: &mut Commands, targets: &mut Targets) -> Result<()> {
    let draws = [PHASE_EARLY, PHASE_LATE].map(|phase| Draw {
        args: DrawArgs { only_windows: 1 },
        ..draw(targets, &PARALLAX, phase, COVERAGE_SOLID)
    });
    commands.draw(&targets.interior, &targets.depth, false, draws)
}

pub fn blended(commands: &mut Commands, pass: &Pass, targets: &mut Targets) -> Result<()> {
    let shapes = &pass.world.scenery.shapes;
    if shapes.iter().all(|shape| shape.ends[1] == shape.ends[2]) {
        return Ok(());
    }
    commands.pass("blended");
    let draws = [draw(targets, &BLENDED, PHASE_LATE, COVERAGE_BLENDED)];
    commands.draw(&targets.radiance, &targets.depth, false, draws)
}

fn draw<'a>(
    targets: &'a Targets,
    shader: &'a RasterShader,
    phase: u32,
    coverage: u32,
) -> Draw<'a, DrawArgs> {
    let (index, args) = (phase * COVERAGES + coverage, DrawArgs { only_windows: 0 });
    Draw { shader, draws: &targets.draws, index, args }
}
