//! A room's `lamp` and a building's `light`.

use glam::{DVec3, Vec3};
use serde::Deserialize;

use super::{ones, values};
use crate::mesh::{Light, Spot};

/// The share of a spot's angle that is at full strength.
const SPOT_CORE: f32 = 0.7;
const DEFAULT_SPOT_DEGREES: f32 = 45.0;

/// A point light, or a spot if it has a direction or an angle.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LightEntry {
    #[serde(deserialize_with = "values::world_point")]
    pub position: DVec3,
    #[serde(default = "default_candela", deserialize_with = "values::not_negative")]
    pub candela: f32,
    /// Linear.
    #[serde(default = "ones", alias = "color", deserialize_with = "values::colour")]
    pub colour: Vec3,
    #[serde(default, deserialize_with = "values::direction")]
    pub direction: Option<Vec3>,
    /// Degrees from the axis to the cone's edge.
    #[serde(default, deserialize_with = "values::cone")]
    pub angle: Option<f32>,
    /// Metres. A lamp that is a sphere casts soft shadows.
    #[serde(default, deserialize_with = "values::lamp_radius")]
    pub radius: f32,
}

/// About that of a 1,100 lumen bulb.
fn default_candela() -> f32 {
    90.0
}

impl LightEntry {
    pub fn light(&self) -> Light {
        let outer_angle = self.angle.unwrap_or(DEFAULT_SPOT_DEGREES).to_radians();
        let spot = (self.direction.is_some() || self.angle.is_some()).then(|| Spot {
            direction: self.direction.unwrap_or(Vec3::NEG_Y),
            inner_angle: SPOT_CORE * outer_angle,
            outer_angle,
        });
        Light { position: self.position.as_vec3(), candela: self.candela * self.colour, spot }
    }
}
