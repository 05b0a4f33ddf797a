//! A room's `person`.

use glam::DVec3;
use serde::Deserialize;

use super::{one, values};
use crate::interiors::{Person, Pose, Schedule};

/// The keys are those of [`Person`], with the yaw in degrees.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PersonEntry {
    #[serde(deserialize_with = "values::world_point")]
    position: DVec3,
    #[serde(default, deserialize_with = "values::number")]
    yaw: f32,
    #[serde(default)]
    pose: Pose,
    #[serde(default, deserialize_with = "values::seat")]
    seat: Option<f32>,
    #[serde(default, deserialize_with = "values::hours")]
    hours: Option<Schedule>,
    #[serde(default = "one", deserialize_with = "values::share")]
    chance: f32,
}

impl PersonEntry {
    pub fn person(&self) -> Person {
        Person {
            position: self.position.as_vec3(),
            yaw: self.yaw.to_radians(),
            pose: self.pose,
            seat: self.seat.unwrap_or(Person::USUAL_SEAT),
            hours: self.hours.unwrap_or(Schedule::Always),
            chance: self.chance,
        }
    }
}
