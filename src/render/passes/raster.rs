//! The passes that draw triangles.

use anyhow::Result;

use crate::gpu::{Blend, Commands, DepthUse, Draw, Faces, RasterShader};
use crate::render::frame::Pass;
use crate::render::layout::DrawArgs;
use crate::render::mesh::Coverage;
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
static CUT_OUT: RasterShader =
    shader("visibility_cut_out", shaders::VISIBILITY_CUT_OUT_FRAG, DepthUse::Write, Blend::Replace);
static PARALLAX: RasterShader =
    shader("parallax_fragment", shaders::PARALLAX_FRAG, DepthUse::Test, Blend::Add);
static BLENDED: RasterShader =
    shader("blended", shaders::BLENDED_FRAG, DepthUse::Test, Blend::Over);

pub fn visibility(commands: &mut Commands, pass: &Pass, targets: &mut Targets) -> Result<()> {
    commands.pass("visibility");
    // Windows come last, so that they win where a model has another face in the same plane.
    let all = draws(pass, Coverage::Opaque, &SOLID)
        .chain(draws(pass, Coverage::CutOut, &CUT_OUT))
        .chain(draws(pass, Coverage::Window, &SOLID));
    commands.draw(&targets.visibility, &targets.depth, true, all)
}

/// The parallax tier as a fragment pass.
pub fn panes(commands: &mut Commands, pass: &Pass, targets: &mut Targets) -> Result<()> {
    commands.draw(
        &targets.interior,
        &targets.depth,
        false,
        draws(pass, Coverage::Window, &PARALLAX),
    )
}

pub fn blended(commands: &mut Commands, pass: &Pass, targets: &mut Targets) -> Result<()> {
    if draws(pass, Coverage::Blended, &BLENDED).next().is_none() {
        return Ok(());
    }
    commands.pass("blended");
    commands.draw(
        &targets.radiance,
        &targets.depth,
        false,
        draws(pass, Coverage::Blended, &BLENDED),
    )
}

fn draws<'a>(
    pass: &'a Pass,
    coverage: Coverage,
    shader: &'a RasterShader,
) -> impl Iterator<Item = Draw<'a, DrawArgs>> {
    pass.visible.batches.iter().flat_map(move |batch| {
        let mesh = &pass.world.meshes[batch.mesh];
        mesh.runs.iter().filter(move |run| run.coverage == coverage).map(move |run| Draw {
            shader,
            indices: &mesh.indices,
            triangles: run.triangles.clone(),
            instances: batch.instances.clone(),
            faces: match (run.double_sided, batch.mirrored) {
                (true, _) => Faces::Both,
                (false, true) => Faces::Clockwise,
                (false, false) => Faces::CounterClockwise,
            },
            args: DrawArgs { first_triangle: run.triangles.start },
        })
    })
}
