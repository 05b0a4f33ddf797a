//! Cars that drive round their own block.
//!
//! They keep left and only turn left, and those of one block share a speed, so none meets another.

use std::sync::Arc;

use anyhow::Result;
use glam::DVec3;

use super::assembly::{Assembly, CAR, Piece, pose};
use super::kit::Kit;
use crate::interior::hash::Chance;

/// Metres of lane for each car.
const SPACING: f64 = 70.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Car {
    /// Standing where it is at second 0.
    pub piece: Piece,
    pub route: Arc<[DVec3]>,
    /// Metres along the route at second 0.
    pub start: f64,
    /// Metres a second.
    pub speed: f64,
}

/// The cars on the route of a piece of ground.
pub fn round(kit: &Kit, streets: &Piece, chance: Chance) -> Result<Vec<Car>> {
    let chance = chance.about("traffic");
    let route: Arc<[DVec3]> = (kit.modules[streets.module].route.iter())
        .map(|point| DVec3::new(point.x, kit.grid.road_level, point.y))
        .map(|point| streets.world_from_module.transform_point3(point))
        .collect();
    let legs = || route.iter().zip(route.iter().cycle().skip(1));
    let length: f64 = legs().map(|(from, to)| from.distance(*to)).sum();
    let count = (length / SPACING).round();
    let speed = chance.about("speed").between(6.5, 9.0).into();
    let mut fleet = Assembly::new(kit, chance)?;
    let mut cars = Vec::new();
    let mut travelled = 0.0;
    let mut starts = (0..count as i32)
        .map(|n| (f64::from(n) + 0.8 * f64::from(chance.part(n.into()).unit())) * length / count)
        .peekable();
    for (&from, &to) in legs() {
        let (heading, leg) = (to - from).normalize_and_length();
        while let Some(start) = starts.next_if(|&start| start < travelled + leg) {
            let yaw = heading.x.atan2(heading.z).to_degrees();
            let piece = fleet.add(kit, CAR, pose(from + heading * (start - travelled), yaw))?;
            cars.push(Car { piece, route: Arc::clone(&route), start, speed });
        }
        travelled += leg;
    }
    Ok(cars)
}
