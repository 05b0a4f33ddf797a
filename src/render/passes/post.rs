//! From samples of radiance to a picture.

use anyhow::Result;

use crate::gpu::{Access, Buffer, Commands, Image, Threads};
use crate::render::camera::Viewpoint;
use crate::render::layout::{AccumulateArgs, BloomArgs, TaaArgs, ToneArgs};
use crate::render::shaders;
use crate::render::targets::{Shaded, Temporal};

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
    let target = mean.unwrap_or(sample);
    let args = AccumulateArgs {
        sums: (&*sums).into(),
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

pub fn taa(
    commands: &mut Commands,
    viewpoint: &Viewpoint,
    shaded: &Shaded,
    picture: &mut Temporal<Image>,
) -> Result<()> {
    commands.pass("taa");
    let before = picture.advance(viewpoint);
    let previous = before.unwrap_or(*viewpoint);
    let args = TaaArgs {
        previous_camera: previous.camera,
        eye_moved: (viewpoint.eye - previous.eye).as_vec3(),
        has_history: before.is_some().into(),
        history_texture: picture.previous.texture_index(),
        target_image: picture.current.storage_index(),
    };
    let access = Access::reading(shaded).read(&picture.previous).write(&mut picture.current);
    commands.compute(&shaders::TAA, Threads::pixels(picture.current.size()), &args, access)
}

/// Filters the picture down a pyramid and back up, which leaves the bloom in the first level.
pub fn bloom(commands: &mut Commands, picture: &Image, levels: &mut [Image]) -> Result<()> {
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

/// `exposure` is on top of the hour's, which the picture already has.
pub fn tone_map(
    commands: &mut Commands,
    picture: &Image,
    bloom: &Image,
    exposure: f32,
    bloom_share: f32,
    display: &mut Image,
) -> Result<()> {
    commands.pass("tone_map");
    let args = ToneArgs {
        picture_image: picture.storage_index(),
        bloom_texture: bloom.texture_index(),
        target_image: display.storage_index(),
        exposure,
        bloom: bloom_share,
    };
    let access = Access::reading(picture).read(bloom).write(display);
    commands.compute(&shaders::TONE_MAP, Threads::pixels(display.size()), &args, access)
}
