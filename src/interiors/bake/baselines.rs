//! Bakes the depth maps and pictures that `classic`, `single` and `dual` read.

use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, Vec3};

use super::on_gpu::BaselineOnGpu;
use crate::gpu::{
    Access, Buffer, Commands, ConstantsSet, Format, Gpu, Image, ImageShape, resource_group,
};
use crate::interiors::RoomKind;
use crate::interiors::kind_on_gpu::KindOnGpu;
use crate::interiors::layout::{
    self, Address, BakeJob, CHANNELS, GpuBake, GpuBaseline, SHEETS, SheetArgs,
};
use crate::interiors::shaders;

const TEXELS_AT_ONCE: u32 = 1 << 19;
/// The camera's distance from the front, in depths of the room.
const CAMERA_DEPTHS: f32 = 1.5;

/// A published method that the parallax tier is measured against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Baseline {
    /// Interior mapping: one picture on a box.
    Classic,
    /// Relief mapping with one depth map.
    Single,
    /// Relief mapping with one front and rear pair.
    Dual,
}

impl Baseline {
    /// Its `BASELINE_` constant in the shaders.
    pub(in crate::interiors) fn number(self) -> u32 {
        match self {
            Self::Classic => layout::BASELINE_CLASSIC,
            Self::Single => layout::BASELINE_SINGLE,
            Self::Dual => layout::BASELINE_DUAL,
        }
    }
}

/// Bakes the baselines' textures for one kind, lit by its main bake, `baked`.
pub fn bake(gpu: &Arc<Gpu>, room: &KindOnGpu, bake: GpuBake, side: u32) -> Result<BaselineOnGpu> {
    let (kind, texels) = (&room.source, side * side);
    let words = |count: u32| Buffer::new::<u32>(gpu, count as usize);
    let (pairs, whole_depth, mut fronts) =
        (words(texels)?, words(texels)?, words(texels * SHEETS)?);
    let [furniture_low, furniture_high] = furniture_bounds(kind);
    let mut baseline = GpuBaseline {
        size: kind.size,
        // Half the width is a lower limit, or a shallow room would get an extreme field of view.
        camera_distance: CAMERA_DEPTHS * kind.size.z.max(kind.size.x / 2.0),
        furniture_low,
        furniture_high,
        texels: side,
        sheets: 0,
        pairs: (&pairs).into(),
        whole_depth: (&whole_depth).into(),
    };
    let kind = room.record;
    let job = BakeJob { kind, bake, baseline, fronts: (&fronts).into() };
    let mut sheets = Sheets::new(gpu, side)?;
    gpu.submit(|commands| {
        commands.set_constants(ConstantsSet::Interiors, &job)?;
        commands.in_pieces(0..texels, TEXELS_AT_ONCE, |commands, piece| {
            commands.trace(&shaders::BASELINE_DEPTH, piece, &(), Access::writing(&mut fronts))
        })?;
        sheets.shade(commands, &fronts)
    })?;
    let shape = ImageShape::Array(UVec2::splat(side), SHEETS * CHANNELS);
    let format = Format::E5B9G9R9_UFLOAT_PACK32;
    let image = Image::texture(gpu, shape, sheets.levels, format, &sheets.colours.read::<u8>()?)?;
    baseline.sheets = image.texture_index();
    let record = Buffer::with(gpu, &[baseline])?;
    Ok(BaselineOnGpu { record, _sheets: image, _depths: [pairs, whole_depth] })
}

/// The pictures with their mips: by level, channel, sheet, row and column.
struct Sheets {
    side: u32,
    levels: u32,
    colours: Buffer,
    coverage: Buffer,
}

resource_group!(Sheets: colours, coverage);

impl Sheets {
    fn new(gpu: &Arc<Gpu>, side: u32) -> Result<Self> {
        // The smallest mip level is four texels wide.
        let levels = side.ilog2() - 1;
        let texels = texels_before(side, levels) as usize;
        let colours = Buffer::new::<u32>(gpu, texels * CHANNELS as usize)?;
        Ok(Self { side, levels, colours, coverage: Buffer::new::<f32>(gpu, texels)? })
    }

    fn shade(&mut self, commands: &mut Commands, fronts: &Buffer) -> Result<()> {
        let side = self.side;
        let threads = |level: u32| 0..SHEETS * (side >> level).pow(2);
        commands.in_pieces(threads(0), TEXELS_AT_ONCE, |commands, piece| {
            commands.trace(
                &shaders::BASELINE_SHEETS,
                piece,
                &self.args(0, 0),
                Access::reading(fronts).write(self),
            )
        })?;
        for level in 1..self.levels {
            let args = self.args(level, level - 1);
            commands.compute(
                &shaders::BASELINE_SHRINK,
                threads(level),
                &args,
                Access::writing(self),
            )?;
        }
        for level in (0..self.levels).rev() {
            let args = self.args(level, level + 1);
            commands.compute(
                &shaders::BASELINE_DILATE,
                threads(level),
                &args,
                Access::writing(self),
            )?;
        }
        Ok(())
    }

    fn args(&self, level: u32, other: u32) -> SheetArgs {
        let [[texels, coverage], [other_texels, other_coverage]] = [level, other].map(|level| {
            let bytes = 4 * u64::from(texels_before(self.side, level));
            [self.colours.address() + bytes * u64::from(CHANNELS), self.coverage.address() + bytes]
                .map(Address::from)
        });
        let (side, has_other) = (self.side >> level, (other < self.levels).into());
        SheetArgs { texels, coverage, other_texels, other_coverage, side, has_other }
    }
}

/// How many texels of one channel come before a mip level.
fn texels_before(side: u32, level: u32) -> u32 {
    (0..level).map(|larger| SHEETS * (side >> larger).pow(2)).sum()
}

/// The furniture's bounds, clamped to the room. A margin covers the thickness that open surfaces
/// are given.
fn furniture_bounds(kind: &RoomKind) -> [Vec3; 2] {
    const MARGIN: f32 = 0.03;
    let furniture =
        kind.mesh.triangles.iter().zip(&kind.is_shell).filter(|(_, is_shell)| !**is_shell);
    let corners = furniture.flat_map(|(triangle, _)| kind.mesh.positions(triangle));
    let bounds = corners
        .map(|point| [point - MARGIN, point + MARGIN])
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    let [low, high] = kind.bounds();
    bounds.unwrap_or([low; 2]).map(|corner| corner.clamp(low, high))
}
