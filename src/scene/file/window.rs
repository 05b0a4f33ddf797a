//! The `[[building.window]]` and `[[city.window]]` tables.

use glam::{DVec3, Vec3};
use serde::Deserialize;

use super::values;
use crate::interiors::{Curtain, Frame};

/// Overrides for the window nearest to a point, and for what lies round it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WindowEntry {
    /// In model units for a building, and in world metres for a city.
    #[serde(deserialize_with = "values::world_point")]
    pub near: DVec3,
    #[serde(default)]
    pub applies: Scope,
    pub room: Option<String>,
    #[serde(default, deserialize_with = "values::frame_layer")]
    pub frame: Option<Layer<Frame>>,
    #[serde(default, deserialize_with = "values::curtain_layer")]
    pub curtains: Option<Layer<Curtain>>,
    /// From 0, where the curtain covers the pane, to 1.
    #[serde(default, deserialize_with = "values::share")]
    pub opening: Option<f32>,
    pub lit: Option<bool>,
    /// In stops.
    #[serde(default, deserialize_with = "values::stops_of_lamps")]
    pub brightness: Option<f32>,
    /// Its greatest channel is 1.
    #[serde(default, alias = "color", deserialize_with = "values::hue")]
    pub colour: Option<Vec3>,
    pub mirror: Option<bool>,
}

/// What an override reaches, from the narrowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    #[default]
    Room,
    Flat,
    Floor,
    Building,
}

/// A frame or a curtain.
#[derive(Clone, Debug, PartialEq)]
pub enum Layer<T> {
    Named(T),
    Picture(PictureEntry),
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PictureEntry {
    pub texture: String,
    /// Only a curtain has this.
    #[serde(default, deserialize_with = "values::share")]
    pub transmission: Option<f32>,
}
