//! From samples of radiance to a picture.

use anyhow::Result;

use super::pixel_threads;
use crate::gpu::{Commands, Image};
use crate::render::frame::{Pass, Sample};
use crate::render::layout::{AccumulateArgs, BloomArgs, TaaArgs, ToneArgs};
use crate::render::{Targets, shaders};

/// Of each level of bloom, the share that comes from the wider ones.
const BLOOM_SPREAD: f32 = 0.65;

/// Leaves the mean in the picture, or, where TAA follows, in the place of the sample.
pub fn accumulate(commands: &mut Commands, targets: &mut Targets, sample: Sample) -> Result<()> {
    if sample.stands_alone() {
        return Ok(());
    }
    commands.pass("accumulate");
    let target = if sample.uses_history { &targets.radiance } else { &targets.picture };
    let args =
        AccumulateArgs { target_image: target.storage_index(), samples_before: sample.index };
    commands.compute(&shaders::ACCUMULATE, pixel_threads(targets.size), &args)
}

pub fn taa(
    commands: &mut Commands,
    pass: &Pass,
    targets: &mut Targets,
    uses_history: bool,
) -> Result<()> {
    let before = std::mem::replace(&mut targets.history, uses_history.then_some(pass.view));
    if !uses_history {
        return Ok(());
    }
    commands.pass("taa");
    std::mem::swap(&mut targets.picture, &mut targets.previous_picture);
    let previous_view = before.unwrap_or(pass.view);
    let args = TaaArgs {
        previous_camera: previous_view.camera,
        eye_moved: (pass.view.eye - previous_view.eye).as_vec3(),
        has_history: before.is_some().into(),
        history_texture: targets.previous_picture.texture_index(),
        target_image: targets.picture.storage_index(),
    };
    commands.compute(&shaders::TAA, pixel_threads(targets.size), &args)
}

pub fn bloom(commands: &mut Commands, targets: &mut Targets) -> Result<()> {
    commands.pass("bloom");
    let larger = std::iter::once(&targets.picture).chain(&targets.bloom);
    let down = larger.zip(&targets.bloom).map(|(source, target)| (source, target, 1.0));
    let up =
        targets.bloom.windows(2).rev().map(|pair: &[Image]| (&pair[1], &pair[0], BLOOM_SPREAD));
    for (source, target, source_share) in down.chain(up) {
        let size = target.size();
        let args = BloomArgs {
            source_texture: source.texture_index(),
            target_image: target.storage_index(),
            size,
            source_share,
        };
        commands.compute(&shaders::BLOOM, pixel_threads(size), &args)?;
        commands.barrier();
    }
    Ok(())
}

/// `exposure` is on top of the hour's, which the picture already has.
pub fn tone_map(
    commands: &mut Commands,
    targets: &mut Targets,
    exposure: f32,
    bloom: f32,
) -> Result<()> {
    commands.pass("tone_map");
    let args = ToneArgs {
        picture_image: targets.picture.storage_index(),
        bloom_texture: targets.bloom[0].texture_index(),
        target_image: targets.display.storage_index(),
        exposure,
        bloom,
    };
    commands.compute(&shaders::TONE_MAP, pixel_threads(targets.size), &args)
}
