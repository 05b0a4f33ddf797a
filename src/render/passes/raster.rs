//! The passes that rasterize the draw list.

use anyhow::Result;

use crate::gpu::{Access, Attachments, Blend, Commands, DepthUse, Draw, Image, RasterShader};
use crate::interiors::Handles;
use crate::render::culling::DrawList;
use crate::render::layout::{
    COVERAGE_CUT_OUT, COVERAGE_SOLID, COVERAGES, DrawArgs, PHASE_EARLY, PHASE_LATE,
};
use crate::render::shaders;
use crate::render::targets::{GBuffer, VisibilityBuffer};
use crate::render::traffic::Movables;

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

/// Draws one phase's solid and cut-out triangles.
pub fn visibility(
    commands: &mut Commands,
    phase: u32,
    movables: &Movables,
    list: &DrawList,
    target: &mut VisibilityBuffer,
) -> Result<()> {
    commands.pass("visibility");
    let draws = [draw(&SOLID, phase, COVERAGE_SOLID), draw(&CUT_OUT, phase, COVERAGE_CUT_OUT)];
    let attachments = Attachments {
        colour: &mut target.triangles,
        depth: &mut target.depth,
        clears_depth: phase == PHASE_EARLY,
    };
    commands.draw(attachments, &list.draws, draws, Access::reading(movables).read(list))
}

/// The parallax tier as a fragment pass, which is added to `tiers_image`. It only tests depth, but
/// an attachment counts as written.
pub fn parallax(
    commands: &mut Commands,
    list: &DrawList,
    g_buffer: &GBuffer,
    visibility: &mut VisibilityBuffer,
    interiors: &mut Handles,
    tiers_image: &mut Image,
) -> Result<()> {
    commands.pass("parallax");
    let panes = |phase| Draw {
        args: DrawArgs { only_windows: 1 },
        ..draw(&PARALLAX, phase, COVERAGE_SOLID)
    };
    let Handles { lists, window_light, room_light, exit_rays, tiers, .. } = interiors;
    let access = Access::reading(list).read(g_buffer).read(&visibility.triangles);
    let access =
        access.read(lists).read(window_light).read(room_light).read(exit_rays).write(tiers);
    let attachments =
        Attachments { colour: tiers_image, depth: &mut visibility.depth, clears_depth: false };
    commands.draw(attachments, &list.draws, [PHASE_EARLY, PHASE_LATE].map(panes), access)
}

fn draw(shader: &RasterShader, phase: u32, coverage: u32) -> Draw<'_, DrawArgs> {
    Draw { shader, index: phase * COVERAGES + coverage, args: DrawArgs { only_windows: 0 } }
}
