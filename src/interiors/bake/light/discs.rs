//! Turns the brightest texels into disc lights. Links would find such small sources too seldom,
//! and leave blotches.

use std::f32::consts::PI;

use glam::Vec3A;

use super::{Survey, brightness};
use crate::interiors::layout::LightDisc;

const MOST_DISCS: usize = 256;
/// Light above this many times the room's mean is taken from a texel and given to a disc.
const BRIGHT: f32 = 5.0;

/// Takes the peaks out of `outgoing`, and returns discs that send the same light. Only a texel
/// that is also bright in `steady` counts, so that noise is not taken for a peak.
pub fn take_peaks(survey: &Survey, outgoing: &mut [Vec3A], steady: &[Vec3A]) -> Vec<LightDisc> {
    let areas: Vec<f32> = survey
        .level
        .texels
        .iter()
        .zip(&survey.paints)
        .map(|(it, paint)| it.area * paint.stops)
        .collect();
    let flux: f32 =
        outgoing.iter().zip(&areas).map(|(&light, area)| brightness(light) * area).sum();
    let threshold = BRIGHT * flux / areas.iter().sum::<f32>();
    let mut discs = Vec::new();
    for (index, light) in outgoing.iter_mut().enumerate() {
        if brightness(*light).min(brightness(steady[index])) > threshold {
            // A texel that is far over the threshold gives all its light, so that links do not have to find any.
            let kept = *light * (threshold / brightness(*light)).powi(2);
            let point = &survey.points[index];
            let radiance = ((*light - kept) / PI).into();
            discs.push(LightDisc {
                position: point.position,
                normal: point.face_normal,
                radiance,
                area: areas[index],
            });
            *light = kept;
        }
    }
    discs.retain(|disc| disc.area > 0.0);
    thinned(discs)
}

/// At most about [`MOST_DISCS`], by systematic resampling. Faint discs are kept more often than
/// their power would have it, since each may be the only light in its own corner.
fn thinned(discs: Vec<LightDisc>) -> Vec<LightDisc> {
    if discs.len() <= MOST_DISCS {
        return discs;
    }
    let power = |disc: &LightDisc| brightness(disc.radiance.into()) * disc.area;
    let step = discs.iter().map(|disc| power(disc).sqrt()).sum::<f32>() / MOST_DISCS as f32;
    let whole: f32 = discs.iter().map(power).sum();
    let (mut kept, mut ahead) = (Vec::new(), 0.5);
    for disc in discs {
        let chance = (power(&disc).sqrt() / step).min(1.0);
        ahead -= chance;
        if ahead <= 0.0 {
            ahead += 1.0;
            kept.push(LightDisc { area: disc.area / chance, ..disc });
        }
    }
    let gain = whole / kept.iter().map(power).sum::<f32>();
    kept.iter_mut().for_each(|disc| disc.area *= gain);
    kept
}
