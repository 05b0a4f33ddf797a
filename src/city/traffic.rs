//! Cars that drive round their own block.
//!
//! They keep left and only turn left, and those of one block share a speed, so none meets another.

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::DVec3;

use super::assembly::{Assembly, CAR, Piece};
use super::kit::Kit;
use crate::hash::Chance;
use crate::scene::traffic::Route;

/// Metres of lane for each car.
const SPACING: f64 = 70.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Car {
    /// Standing where it is at second 0.
    pub piece: Piece,
    pub route: Arc<Route>,
    /// Metres along the route at second 0.
    pub start: f64,
    /// Metres a second.
    pub speed: f64,
}

/// The cars on the route of a piece of ground.
pub fn round(kit: &Kit, streets: &Piece, chance: Chance) -> Result<Vec<Car>> {
    let chance = chance.about("traffic");
    let corners: Vec<DVec3> = (kit.modules[streets.module].route.iter())
        .map(|point| DVec3::new(point.x, kit.grid.road_level, point.y))
        .map(|point| streets.world_from_module.transform_point3(point))
        .collect();
    let route = Arc::new(Route::through(&corners).context("a street has no lane")?);
    let count = (route.length() / SPACING).round();
    let speed = chance.about("speed").between(6.5, 9.0).into();
    let mut fleet = Assembly::new(kit, chance)?;
    let cars = (0..count as i32).map(|n| {
        let place = f64::from(n) + 0.8 * f64::from(chance.part(n.into()).unit());
        let start = place * route.length() / count;
        let piece = fleet.add(kit, CAR, route.pose_at(start))?;
        Ok(Car { piece, route: Arc::clone(&route), start, speed })
    });
    cars.collect()
}
