//! The `[[building]]`, `[city]` and `[ground]` tables.

use glam::{DAffine3, DVec3, Vec3};
use serde::Deserialize;

use super::{LightEntry, WindowEntry, default_emission, values};
use crate::import::model::Up;
use crate::interiors::{Curtain, Frame};

/// Its pose has double precision, since it may have to cancel a model's map coordinates.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuildingEntry {
    /// Where the table starts in its file, from 1.
    #[serde(skip)]
    pub line: usize,
    pub model: String,
    #[serde(default)]
    pub up: Up,
    /// The materials and nodes that are panes. The loader replaces `None` with a guess before placing.
    #[serde(default, deserialize_with = "values::names")]
    pub glass: Option<Vec<String>>,
    /// Nodes whose glass stays ordinary.
    #[serde(default, deserialize_with = "values::names")]
    pub not_glass: Vec<String>,
    /// The loader takes these out of the model before placing.
    #[serde(default, deserialize_with = "values::names")]
    pub hide: Vec<String>,
    #[serde(default, deserialize_with = "values::world_point")]
    pub position: DVec3,
    /// Degrees from +Z towards +X.
    #[serde(default, deserialize_with = "values::long_number")]
    pub yaw: f64,
    /// No part is 0.
    #[serde(default = "unscaled", deserialize_with = "values::long_scale")]
    pub scale: DVec3,
    /// `None` replaces the model's own rooms, with a notice if it has any.
    pub interior: Option<Interior>,
    /// Names for `Catalogue::choices`.
    #[serde(default, deserialize_with = "values::names")]
    pub rooms: Vec<String>,
    /// Metres from floor to floor.
    #[serde(default, deserialize_with = "values::positive")]
    pub storey: Option<f32>,
    /// The level of the lowest floor, in metres above `position`.
    #[serde(default, deserialize_with = "values::long_number")]
    pub ground_floor: Option<f64>,
    #[serde(default = "no_frame")]
    pub frame: Frame,
    /// `Some(None)` is a mixture. So is `None`, except that kept rooms then have no curtains.
    #[serde(default, deserialize_with = "values::curtains")]
    pub curtains: Option<Option<Curtain>>,
    #[serde(default, deserialize_with = "values::share")]
    pub occupancy: Option<f32>,
    #[serde(default = "yes")]
    pub power: bool,
    /// cd/m² for an emissive value of 1.
    #[serde(default = "default_emission", deserialize_with = "values::not_negative")]
    pub emission: f32,
    /// The hour at which its outdoor lights and emissive surfaces come on.
    #[serde(default, deserialize_with = "values::time")]
    pub on: Option<f32>,
    /// The hour at which they go off.
    #[serde(default, deserialize_with = "values::time")]
    pub off: Option<f32>,
    /// Outdoor lights beside the model's own, in model units.
    #[serde(rename = "light", alias = "lights", default)]
    pub lights: Vec<LightEntry>,
    #[serde(rename = "window", default)]
    pub windows: Vec<WindowEntry>,
}

impl BuildingEntry {
    /// For a model whose space has this `origin` in its file's coordinates.
    pub fn world_from_model(&self, origin: DVec3) -> DAffine3 {
        DAffine3::from_translation(self.position)
            * DAffine3::from_rotation_y(self.yaw.to_radians())
            * DAffine3::from_scale(self.scale)
            * DAffine3::from_translation(origin)
    }

    pub fn keeps_interior(&self) -> bool {
        self.interior == Some(Interior::Keep)
    }

    /// The share of its rooms that are lit in the evening.
    pub fn occupancy(&self) -> f32 {
        self.occupancy.unwrap_or(if self.keeps_interior() { 1.0 } else { default_occupancy() })
    }
}

/// What is seen through the glass of a model that has rooms of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Interior {
    Replace,
    Keep,
}

/// A level ground that reaches the horizon.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroundEntry {
    /// Its height in the world, in metres.
    #[serde(default, deserialize_with = "values::long_number")]
    pub level: f64,
    /// A linear albedo.
    #[serde(default = "default_ground", alias = "color", deserialize_with = "values::colour")]
    pub colour: Vec3,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CityEntry {
    /// Along X and Z; each at least 1.
    #[serde(default = "default_blocks", deserialize_with = "values::blocks")]
    pub blocks: [u32; 2],
    #[serde(default = "default_occupancy", deserialize_with = "values::share")]
    pub occupancy: f32,
    #[serde(default = "yes")]
    pub power: bool,
    #[serde(default = "yes")]
    pub traffic: bool,
    #[serde(rename = "window", default)]
    pub windows: Vec<WindowEntry>,
    #[serde(rename = "outage", default)]
    pub outages: Vec<OutageEntry>,
}

/// The building nearest to a point has no power.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OutageEntry {
    /// In world metres.
    #[serde(deserialize_with = "values::world_point")]
    pub near: DVec3,
}

fn unscaled() -> DVec3 {
    DVec3::ONE
}

/// Worn paving.
fn default_ground() -> Vec3 {
    Vec3::new(0.27, 0.24, 0.19)
}

fn no_frame() -> Frame {
    Frame::None
}

fn default_occupancy() -> f32 {
    0.6
}

fn default_blocks() -> [u32; 2] {
    [4, 4]
}

fn yes() -> bool {
    true
}
