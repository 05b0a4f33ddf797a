//! From samples of radiance to a picture.

use anyhow::Result;
use glam::Vec3;

use crate::gpu::{Access, Buffer, Commands, Image, Threads};
use crate::interiors::Handles;
use crate::render::layout::{
    AccumulateArgs, BloomArgs, CURVE_AGX, CURVE_NEUTRAL, CURVE_NONE, LoadArgs, MotionArgs, NONE,
    TaaArgs, ToneArgs,
};
use crate::render::settings::{Settings, ToneMap};
use crate::render::shaders;
use crate::render::targets::{Averaged, Developing, GBuffer, Shaded};
use crate::render::traffic::Movables;

/// Of each level of bloom, the share that comes from the wider ones.
const BLOOM_SPREAD: f32 = 0.65;

/// Adds a sample to the sums. The mean goes to `mean`, or without that takes the sample's place.
pub fn accumulate(
    commands: &mut Commands,
    samples_before: u32,
    sample: &mut Image,
    sums: &mut Buffer,
    mean: Option<&mut Image>,
) -> Result<()> {
    commands.pass("accumulate");
    let access = Access::reading(sample).write(sums);
    let source_image = sample.storage_index();
    let target = mean.unwrap_or(sample);
    let args = AccumulateArgs {
        sums: (&*sums).into(),
        source_image,
        target_image: target.storage_index(),
        samples_before,
    };
    commands.compute(
        &shaders::ACCUMULATE,
        Threads::pixels(target.size()),
        &args,
        access.write(target),
    )
}

/// Writes the motion vectors over the G-buffer's normals.
pub fn motion(
    commands: &mut Commands,
    args: &MotionArgs,
    movables: &Movables,
    interiors: &Handles,
    shaded: &Shaded,
    g_buffer: &mut GBuffer,
) -> Result<()> {
    commands.pass("motion");
    let access = Access::reading(movables).read(shaded).read(&g_buffer.surfaces);
    let access = access.read(&interiors.room_light).read(&interiors.tiers).write(g_buffer);
    commands.compute(&shaders::MOTION, Threads::pixels(shaded.radiance.size()), args, access)
}

/// Unless it `blends`, this only copies `source`, which is one of the images of `shaded`. The result
/// is drawn in `spare`, which then changes places with the picture.
pub fn taa(
    commands: &mut Commands,
    blends: bool,
    (g_buffer, shaded): (&GBuffer, &Shaded),
    source: &Image,
    picture: &mut Averaged,
    spare: &mut Image,
) -> Result<()> {
    commands.pass("taa");
    let args = TaaArgs {
        size: spare.size(),
        source_image: source.storage_index(),
        has_history: (blends && picture.seen_from.is_some()).into(),
        history_texture: picture.image.texture_index(),
        target_image: spare.storage_index(),
    };
    let access = Access::reading(shaded).read(g_buffer).read(&picture.image).write(spare);
    commands.compute(&shaders::TAA, Threads::pixels(spare.size()), &args, access)?;
    std::mem::swap(&mut picture.image, spare);
    Ok(())
}

/// Filters the picture down a pyramid and back up, which leaves the bloom in the first level.
fn bloom(commands: &mut Commands, picture: &Image, levels: &mut [Image]) -> Result<()> {
    commands.pass("bloom");
    let mut source = picture;
    for target in levels.iter_mut() {
        resample(commands, source, 1.0, target)?;
        source = target;
    }
    let mut upwards = levels.iter_mut().rev();
    let Some(mut source) = upwards.next() else { return Ok(()) };
    for target in upwards {
        resample(commands, source, BLOOM_SPREAD, target)?;
        source = target;
    }
    Ok(())
}

fn resample(
    commands: &mut Commands,
    source: &Image,
    source_share: f32,
    target: &mut Image,
) -> Result<()> {
    let size = target.size();
    let args = BloomArgs {
        source_texture: source.texture_index(),
        target_image: target.storage_index(),
        size,
        source_share,
    };
    commands.compute(
        &shaders::BLOOM,
        Threads::pixels(size),
        &args,
        Access::reading(source).write(target),
    )
}

/// From the exposed picture to the one on display. `gain` multiplies its exposure.
pub fn develop(
    commands: &mut Commands,
    gain: Vec3,
    settings: &Settings,
    Developing { picture, matte, bloom: levels, display }: Developing,
) -> Result<()> {
    bloom(commands, picture, levels)?;
    commands.pass("tone_map");
    let is_light = settings.debug_view.shows_light();
    let args = ToneArgs {
        picture_image: picture.storage_index(),
        matte_image: matte.map_or(NONE, Image::storage_index),
        bloom_texture: levels[0].texture_index(),
        target_image: display.storage_index(),
        exposure: if is_light { gain } else { Vec3::ONE },
        bloom: if is_light { settings.bloom } else { 0.0 },
        curve: match settings.tone_map {
            _ if !is_light => CURVE_NONE,
            ToneMap::Agx => CURVE_AGX,
            ToneMap::Neutral => CURVE_NEUTRAL,
        },
    };
    let access = Access::reading(picture).read(&matte).read(&levels[0]).write(display);
    commands.compute(&shaders::TONE_MAP, Threads::pixels(display.size()), &args, access)
}

/// Exposes `radiance`, which has three floats of cd/m² for each pixel, so that `white` becomes 1.
pub fn load_picture(
    commands: &mut Commands,
    white: f32,
    radiance: &Buffer,
    picture: &mut Image,
) -> Result<()> {
    let args = LoadArgs {
        radiance: radiance.into(),
        target_image: picture.storage_index(),
        exposure: 1.0 / white,
    };
    let access = Access::reading(radiance).write(picture);
    commands.compute(&shaders::LOAD_PICTURE, Threads::pixels(picture.size()), &args, access)
}
