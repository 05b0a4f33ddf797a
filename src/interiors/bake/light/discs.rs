//! Turns the brightest texels into disc lights. Links would find such small sources too seldom,
//! and leave blotches.

use std::f32::consts::PI;

use glam::{Vec3, Vec3A};

use super::{Survey, brightness};
use crate::interiors::layout::{GpuRoomKind, LightDisc};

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
    thinned(discs, MOST_DISCS)
}

/// An open-plan bay is also lit by two copies of itself on either side, which need fewer discs.
pub fn with_neighbours(discs: &[LightDisc], kind: &GpuRoomKind) -> Vec<LightDisc> {
    const COPIES: [(f32, usize); 5] = [(-2.0, 8), (-1.0, 2), (0.0, 1), (1.0, 2), (2.0, 8)];
    if kind.is_open_plan == 0 {
        return discs.to_vec();
    }
    let copy = |(bays, divisor): (f32, usize)| {
        let offset = Vec3::X * bays * kind.size.x;
        let kept = if divisor == 1 {
            discs.to_vec()
        } else {
            thinned(discs.to_vec(), MOST_DISCS / divisor)
        };
        kept.into_iter().map(move |disc| LightDisc { position: disc.position + offset, ..disc })
    };
    COPIES.into_iter().flat_map(copy).collect()
}

/// At most about `most`, by systematic resampling. Faint discs are kept more often than
/// their power would have it, since each may be the only light in its own corner.
fn thinned(discs: Vec<LightDisc>, most: usize) -> Vec<LightDisc> {
    if discs.len() <= most {
        return discs;
    }
    let power = |disc: &LightDisc| brightness(disc.radiance.into()) * disc.area;
    let step = discs.iter().map(|disc| power(disc).sqrt()).sum::<f32>() / most as f32;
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
