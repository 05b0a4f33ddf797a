//! The `[[shot]]` and `[[path]]` tables.

use glam::DVec3;
use serde::Deserialize;

use super::values;

/// What is not given comes from the scene's default shot.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShotEntry {
    /// Where the table starts in its file, from 1.
    #[serde(skip)]
    pub line: usize,
    pub name: String,
    #[serde(default, deserialize_with = "values::world_point")]
    pub eye: Option<DVec3>,
    #[serde(default, deserialize_with = "values::world_point")]
    pub target: Option<DVec3>,
    #[serde(default, deserialize_with = "values::fov")]
    pub fov: Option<f32>,
    /// The name of a camera in a building's model.
    pub camera: Option<String>,
    #[serde(default, deserialize_with = "values::shift")]
    pub shift: [f32; 2],
    #[serde(default, deserialize_with = "values::number")]
    pub roll: Option<f32>,
    #[serde(default, deserialize_with = "values::ortho")]
    pub ortho: Option<f32>,
    #[serde(default, deserialize_with = "values::time")]
    pub time: Option<f32>,
    #[serde(default, deserialize_with = "values::sun")]
    pub sun: Option<[f32; 2]>,
    #[serde(default, deserialize_with = "values::long_number")]
    pub seconds: f64,
    #[serde(default, deserialize_with = "values::stops_of_light")]
    pub brighten: Option<f32>,
    #[serde(default, deserialize_with = "values::share")]
    pub wet: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PathEntry {
    /// Where the table starts in its file, from 1.
    #[serde(skip)]
    pub line: usize,
    pub name: String,
    /// `None` is all of the scene's, in order.
    #[serde(default, deserialize_with = "values::stops")]
    pub shots: Option<Vec<Stop>>,
    #[serde(default = "default_seconds", deserialize_with = "values::duration")]
    pub seconds: f64,
}

/// One of a path's shots.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    Named(String),
    /// A table in the path's own list. It needs no name, and is not one of the scene's shots.
    Inline(ShotEntry),
}

fn default_seconds() -> f64 {
    10.0
}
