//! The `[sky]` and `[site]` tables.

use anyhow::Result;
use serde::Deserialize;

use super::values;
use crate::scene::site::Site;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SkyEntry {
    pub hdri: Option<String>,
    /// Degrees from +Z towards +X.
    #[serde(default, deserialize_with = "values::number")]
    pub yaw: Option<f32>,
    /// The cd/m² of the picture's value 1.
    #[serde(default, deserialize_with = "values::positive")]
    pub luminance: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SiteEntry {
    #[serde(default, deserialize_with = "values::latitude")]
    latitude: Option<f32>,
    #[serde(default, deserialize_with = "values::longitude")]
    longitude: f32,
    /// The year, month and day.
    #[serde(default, deserialize_with = "values::date")]
    date: Option<(i32, u32, u32)>,
    /// Hours by which the local clock is ahead.
    #[serde(default, deserialize_with = "values::utc_offset")]
    utc_offset: Option<f32>,
    #[serde(default, deserialize_with = "values::north")]
    north: f32,
}

impl SiteEntry {
    /// What is not given is as near as may be to the sun without a site.
    pub fn site(&self) -> Result<Site> {
        let place = [self.latitude.unwrap_or(50.0), self.longitude].map(f64::from);
        let utc_offset = self.utc_offset.unwrap_or((self.longitude / 15.0).round());
        Site::new(place, self.date.unwrap_or((2026, 4, 2)), utc_offset.into(), self.north)
    }
}
