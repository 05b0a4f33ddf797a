//! Vehicles, and where they are at a given second.

use std::sync::Arc;

use glam::{DAffine3, DVec3};

use super::mesh::Light;
use super::world::Instance;

/// Metres from a vehicle's middle to each axle. Both stay on the route, which rounds its corners.
const HALF_WHEELBASE: f64 = 1.4;

/// A closed lane.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// Points on the road, each with its distance along the route. The last is the first again.
    points: Vec<(DVec3, f64)>,
    /// The centre and radius of a sphere around it.
    pub sphere: (DVec3, f64),
}

impl Route {
    /// `None` if it has no length.
    pub fn through(corners: &[DVec3]) -> Option<Self> {
        let mut last = (*corners.first()?, 0.0);
        let points = corners.iter().chain(&corners[..1]).map(|&corner| {
            last = (corner, last.1 + last.0.distance(corner));
            last
        });
        let centre = corners.iter().sum::<DVec3>() / corners.len() as f64;
        let radius = corners.iter().map(|corner| corner.distance(centre)).fold(0.0, f64::max);
        Some(Self { points: points.collect(), sphere: (centre, radius) })
            .filter(|route| route.length() > 0.0)
    }

    pub fn length(&self) -> f64 {
        self.points[self.points.len() - 1].1
    }

    /// A vehicle that has come this many metres, facing along its own +Z.
    pub fn pose_at(&self, metres: f64) -> DAffine3 {
        let [rear, front] =
            [-HALF_WHEELBASE, HALF_WHEELBASE].map(|axle| self.point_at(metres + axle));
        let heading = (front - rear).with_y(0.0).normalize_or(DVec3::Z);
        DAffine3::from_cols(DVec3::Y.cross(heading), DVec3::Y, heading, rear.midpoint(front))
    }

    fn point_at(&self, metres: f64) -> DVec3 {
        let metres = metres.rem_euclid(self.length());
        let next = self.points.partition_point(|point| point.1 <= metres);
        let (from, start) = self.points[next - 1];
        let leg = self.points.get(next);
        leg.map_or(from, |&(to, end)| from.lerp(to, (metres - start) / (end - start)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Vehicle {
    /// Standing where it is at second 0.
    pub instance: Instance,
    /// In its shape's space. They follow the instance's `glow`.
    pub lights: Arc<[Light]>,
    pub route: Arc<Route>,
    /// Metres along the route at second 0.
    pub start: f64,
    /// Metres a second.
    pub speed: f64,
}

impl Vehicle {
    pub fn at(&self, seconds: f64) -> Instance {
        let world_from_shape = self.route.pose_at(self.start + self.speed * seconds);
        Instance { world_from_shape, ..self.instance }
    }
}
