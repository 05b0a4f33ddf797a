//! Square pictures of a room's real triangles, lit by its bake, for engines that read only pictures.

use std::ops::Range;

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::gpu::{Access, Buffer, ConstantsSet};
use crate::interiors::layout::{SnapshotJob, SnapshotView};
use crate::interiors::{Interiors, shaders};

const LONGEST_SIDE: u32 = 8192;
const TEXELS_AT_ONCE: u32 = 1 << 17;

/// Where rays start, in room space, and what they show.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// The top left corner of the rectangle that the rays start on.
    pub corner: Vec3,
    /// Its top edge, from that corner.
    pub right: Vec3,
    /// Its left edge, from that corner.
    pub down: Vec3,
    /// Metres from the rectangle back to the camera; infinite for parallel rays.
    pub camera_distance: f32,
    /// Metres along the ray between which furniture is drawn.
    pub furniture: Range<f32>,
    /// Whether walls, floor and ceiling are drawn.
    pub shows_shell: bool,
}

impl Snapshot {
    /// All of a room, through its front and without perspective.
    pub fn front(size: Vec3) -> Self {
        Self {
            corner: Vec3::new(-size.x / 2.0, size.y, 0.0),
            right: Vec3::X * size.x,
            down: Vec3::NEG_Y * size.y,
            camera_distance: f32::INFINITY,
            furniture: 0.0..f32::MAX,
            shows_shell: true,
        }
    }
}

/// One texel of a snapshot. Radiance is multiplied by coverage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SnapshotTexel {
    /// The radiance under an overcast sky of unit luminance.
    pub daylit: Vec3,
    /// The cd/m² due to lamps and screens.
    pub lamplit: Vec3,
    /// The share of the texel that shows something.
    pub coverage: f32,
}

const _: () =
    assert!(size_of::<SnapshotTexel>() == size_of::<crate::interiors::layout::SnapshotTexel>());

impl Interiors {
    /// Traces a picture of one kind, `side` texels square, and waits for it. The texels come row by
    /// row, from the top.
    ///
    /// # Errors
    ///
    /// If there is no such kind or it has no bake, the rectangle or the size is out of range, or the
    /// device fails.
    pub fn snapshot(
        &self,
        kind: usize,
        snapshot: &Snapshot,
        side: u32,
    ) -> Result<Vec<SnapshotTexel>> {
        let (bake, _cache) = self.lit_record(kind)?;
        let &Snapshot { corner, right, down, camera_distance, shows_shell, .. } = snapshot;
        let (forward, spread) = (right.cross(down).normalize(), camera_distance.recip());
        ensure!(side <= LONGEST_SIDE, "a snapshot's side may be at most {LONGEST_SIDE} texels");
        ensure!(
            (corner + forward * spread).is_finite(),
            "a snapshot needs a rectangle, and a camera behind it"
        );
        let mut texels = Buffer::new::<SnapshotTexel>(&self.gpu, side.pow(2) as usize)?;
        let view = SnapshotView {
            texels: (&texels).into(),
            side,
            corner,
            right,
            down,
            forward,
            spread,
            furniture_from: snapshot.furniture.start,
            furniture_to: snapshot.furniture.end,
            shows_shell: shows_shell.into(),
        };
        self.gpu.submit(|commands| {
            let job = SnapshotJob { kind: self.kinds[kind].record, bake };
            commands.set_constants(ConstantsSet::Interiors, &job)?;
            commands.in_pieces(0..side.pow(2), TEXELS_AT_ONCE, |commands, piece| {
                commands.trace(&shaders::SNAPSHOT, piece, &view, Access::writing(&mut texels))
            })
        })?;
        texels.read()
    }
}
