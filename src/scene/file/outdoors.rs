//! The `[[building]]` and `[city]` tables.

use glam::{DAffine3, DVec3, Vec3};
use serde::Deserialize;

use super::{LightEntry, default_emission, ones, values};
use crate::import::model::Up;
use crate::interiors::window::{Curtain, Frame};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuildingEntry {
    /// Where the table starts in its file, from 1.
    #[serde(skip)]
    pub line: usize,
    pub model: String,
    #[serde(default)]
    pub up: Up,
    /// The materials that are panes. The loader replaces `None` with a guess before placing.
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
    #[serde(default, deserialize_with = "values::number")]
    pub yaw: f32,
    /// No part is 0.
    #[serde(default = "ones", deserialize_with = "values::scale")]
    pub scale: Vec3,
    /// Names for `Catalogue::choices`.
    #[serde(default, deserialize_with = "values::names")]
    pub rooms: Vec<String>,
    /// Metres from floor to floor.
    #[serde(default, deserialize_with = "values::positive")]
    pub storey: Option<f32>,
    /// The level of the lowest floor, in metres above `position`.
    #[serde(default, deserialize_with = "values::number")]
    pub ground_floor: Option<f32>,
    #[serde(default = "no_frame")]
    pub frame: Frame,
    /// `None` is a mixture.
    #[serde(default, deserialize_with = "values::curtains")]
    pub curtains: Option<Curtain>,
    #[serde(default = "default_occupancy", deserialize_with = "values::share")]
    pub occupancy: f32,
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
    pub fn world_from_model(&self) -> DAffine3 {
        DAffine3::from_translation(self.position)
            * DAffine3::from_rotation_y(f64::from(self.yaw).to_radians())
            * DAffine3::from_scale(self.scale.as_dvec3())
    }
}

/// Overrides for the window nearest to a point.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WindowEntry {
    /// In model units for a building, and in world metres for a city.
    #[serde(deserialize_with = "values::world_point")]
    pub near: DVec3,
    pub room: Option<String>,
    pub frame: Option<Frame>,
    pub curtains: Option<Curtain>,
    /// From 0, where the curtain covers the pane, to 1.
    #[serde(default, deserialize_with = "values::share")]
    pub opening: Option<f32>,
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
