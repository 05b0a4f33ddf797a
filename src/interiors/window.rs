//! The two layers in front of an interior: frame and glass, then curtains.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Glazing bars and glass, drawn on the pane itself. The numbers are those of `glsl/interiors/frames.glsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Frame {
    /// One clear sheet, for models that bring their own bars.
    None,
    /// Georgian six over six, with antique panes.
    Sash,
    /// Victorian two over two.
    SashTwo,
    /// One over one.
    SashPlain,
    /// A mullion and a transom.
    Casement,
    /// Diamond quarries in lead, with antique panes.
    Leaded,
    /// Plate glass under a row of transom lights.
    Shop,
    /// Coated glass in thin metal mullions.
    Office,
}

/// What hangs behind the glass. The numbers are those of `glsl/interiors/curtains.glsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Curtain {
    /// Nothing.
    None,
    /// Heavy drapes, drawn from the sides.
    Velvet,
    /// Light drapes, tied back at the sides.
    Linen,
    /// A patterned net, drawn from the sides.
    Lace,
    /// A net over the lower part of the pane.
    Cafe,
    /// A plain blind, let down from the top.
    Roller,
    /// Level slats, let down from the top.
    Slatted,
    /// Upright slats, drawn from one side.
    Vertical,
}

/// A window's frame and curtains. Colours are linear albedos.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dressing {
    /// The glazing bars.
    pub frame: Frame,
    /// Their colour.
    pub frame_colour: Vec3,
    /// The curtain or blind.
    pub curtain: Curtain,
    /// Its colour.
    pub curtain_colour: Vec3,
    /// From 0, where the curtain covers the pane, to 1, where it is gathered at its edge.
    pub opening: f32,
    /// Varies the folds and the tilt of each small pane.
    pub seed: u32,
}

impl Dressing {
    /// Clear glass and nothing else.
    pub const BARE: Self = Self {
        frame: Frame::None,
        frame_colour: Vec3::ONE,
        curtain: Curtain::None,
        curtain_colour: Vec3::ONE,
        opening: 1.0,
        seed: 0,
    };

    /// Roughly the share of the pane that has neither a bar nor cloth before it.
    pub(super) fn open_share(&self) -> f32 {
        let density = match self.curtain {
            Curtain::None => 0.0,
            Curtain::Cafe => 0.3,
            Curtain::Lace => 0.5,
            Curtain::Slatted | Curtain::Vertical => 0.75,
            Curtain::Velvet | Curtain::Linen | Curtain::Roller => 1.0,
        };
        let between_bars = if self.frame == Frame::None { 1.0 } else { 0.85 };
        between_bars * (1.0 - density * (1.0 - 0.85 * self.opening))
    }
}
