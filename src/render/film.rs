//! The frames of a path, drawn so that any part of it has the pictures of the whole.
//!
//! TAA never quite forgets a frame. So a path is drawn in reels, each of which starts from nothing a
//! little before its first frame, and a part need only start with its reel.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::capture::{Capture, PendingCapture};
use super::{Mode, Renderer, Settings};
use crate::scene::shot::Shot;

/// Both are multiples of the jitter's period, so that it runs on evenly. After the leader, a tenth of
/// TAA's history is left to differ at rest, and under a hundredth in motion.
const REEL_FRAMES: u32 = 128;
const LEADER_FRAMES: u32 = 32;

pub struct Film<'a> {
    /// The shot of any frame.
    pub shot_at: &'a dyn Fn(u32) -> Shot,
    pub settings: &'a Settings,
    pub size: [u32; 2],
    pub samples: u32,
    pub has_aovs: bool,
}

impl Film<'_> {
    /// Hands over each of `frames` in order, while the GPU draws the next.
    pub fn draw(
        &self,
        renderer: &mut Renderer,
        frames: RangeInclusive<u32>,
        mut deliver: impl FnMut(u32, Capture) -> Result<()>,
    ) -> Result<()> {
        let is_blended = self.settings.mode != Mode::Reference;
        let (length, leader) = if is_blended { (REEL_FRAMES, LEADER_FRAMES) } else { (1, 0) };
        let mut deliver = |(index, capture): (u32, PendingCapture)| deliver(index, capture.wait()?);
        let (mut pending, mut budget) = (None, Default::default());
        for first in (frames.start() / length * length..=*frames.end()).step_by(length as usize) {
            let mut view = renderer.view(self.size)?;
            view.budget = budget;
            for index in first.saturating_sub(leader)..=(first + length - 1).min(*frames.end()) {
                renderer.submit(&mut view, &(self.shot_at)(index), self.settings, self.samples)?;
                if index >= first {
                    // The AOVs' own sample leaves a trace in culling, so a frame that is not wanted has it too.
                    let capture = renderer.read_back(&mut view, self.has_aovs)?;
                    if frames.contains(&index) {
                        pending.replace((index, capture)).map(&mut deliver).transpose()?;
                    }
                }
            }
            budget = view.budget;
        }
        pending.map_or(Ok(()), deliver)
    }
}
