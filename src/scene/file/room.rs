//! The `[[room]]` table.

use std::fmt;

use glam::{DVec3, Vec3};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{LightEntry, PersonEntry, default_emission, one, ones, values};
use crate::import::model::Up;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomEntry {
    /// Where the table starts in its file, from 1.
    #[serde(skip)]
    pub line: usize,
    pub name: String,
    /// Exactly one of `model` and `size` is given.
    pub model: Option<String>,
    #[serde(default, deserialize_with = "values::size")]
    pub size: Option<Vec3>,
    /// Metres for each model unit.
    #[serde(default = "one", deserialize_with = "values::positive")]
    pub scale: f32,
    #[serde(default)]
    pub up: Up,
    /// Degrees by which the model is turned before `front` and `bounds` apply. `None` squares its walls.
    #[serde(default, deserialize_with = "values::number")]
    pub yaw: Option<f32>,
    pub front: Option<Side>,
    /// The least and greatest corner of the inside, in model units, after `up` and `yaw`.
    #[serde(default, deserialize_with = "values::bounds")]
    pub bounds: Option<[DVec3; 2]>,
    #[serde(rename = "use", default = "default_usage")]
    pub usage: String,
    #[serde(default, deserialize_with = "values::names")]
    pub sets: Vec<String>,
    /// The room for which this one may stand in, and whose use it has.
    pub variant_of: Option<String>,
    /// cd/m² for an emissive value of 1.
    #[serde(default = "default_emission", deserialize_with = "values::not_negative")]
    pub emission: f32,
    /// Multiplies the punctual lights of its model and items. `None` dims those that would glare.
    #[serde(default, deserialize_with = "values::not_negative")]
    pub light_scale: Option<f32>,
    #[serde(default, deserialize_with = "values::names")]
    pub hide: Vec<String>,
    #[serde(rename = "item", default)]
    pub items: Vec<ItemEntry>,
    /// In room space.
    #[serde(rename = "lamp", default)]
    pub lamps: Vec<LightEntry>,
    #[serde(rename = "person", default)]
    pub people: Vec<PersonEntry>,
    #[serde(default, deserialize_with = "surface")]
    pub wall: Option<SurfaceEntry>,
    #[serde(default, deserialize_with = "surface")]
    pub floor: Option<SurfaceEntry>,
    #[serde(default, deserialize_with = "surface")]
    pub ceiling: Option<SurfaceEntry>,
}

fn default_usage() -> String {
    "living".to_owned()
}

/// A model put into a room: scaled, turned, then moved, in room space.
///
/// The numbers have double precision, since they may have to cancel a model's map coordinates.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemEntry {
    pub model: String,
    #[serde(default)]
    pub up: Up,
    #[serde(default, deserialize_with = "values::world_point")]
    pub position: DVec3,
    /// Degrees from +Z towards +X.
    #[serde(default, deserialize_with = "values::long_number")]
    pub yaw: f64,
    #[serde(default = "unscaled", deserialize_with = "values::long_scale")]
    pub scale: DVec3,
    #[serde(default, deserialize_with = "values::names")]
    pub hide: Vec<String>,
}

fn unscaled() -> DVec3 {
    DVec3::ONE
}

/// The look of a wall, floor or ceiling that the loader supplies.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SurfaceEntry {
    /// Linear; multiplies the texture.
    #[serde(default = "ones", alias = "color", deserialize_with = "values::colour")]
    pub colour: Vec3,
    pub texture: Option<String>,
    /// The width of one repeat of the texture, in metres.
    #[serde(default = "one", deserialize_with = "values::positive")]
    pub tile: f32,
}

/// A table, or just a colour.
fn surface<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<SurfaceEntry>, D::Error> {
    match toml::Value::deserialize(deserializer)? {
        toml::Value::Table(table) => {
            table.try_into().map_err(|error: toml::de::Error| error.message().to_owned())
        }
        other => values::to_colour(&other).map(|colour| SurfaceEntry {
            colour,
            texture: None,
            tile: 1.0,
        }),
    }
    .map(Some)
    .map_err(D::Error::custom)
}

/// One of the four upright sides of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Side {
    #[serde(rename = "+z", alias = "+Z", alias = "z", alias = "Z")]
    PlusZ,
    #[serde(rename = "+x", alias = "+X", alias = "x", alias = "X")]
    PlusX,
    #[serde(rename = "-z", alias = "-Z")]
    MinusZ,
    #[serde(rename = "-x", alias = "-X")]
    MinusX,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::PlusZ, Self::PlusX, Self::MinusZ, Self::MinusX];

    pub fn outward(self) -> Vec3 {
        match self {
            Self::PlusZ => Vec3::Z,
            Self::PlusX => Vec3::X,
            Self::MinusZ => Vec3::NEG_Z,
            Self::MinusX => Vec3::NEG_X,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PlusZ => "+z",
            Self::PlusX => "+x",
            Self::MinusZ => "-z",
            Self::MinusX => "-x",
        })
    }
}
