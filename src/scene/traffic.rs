//! Vehicles, and where they are at a given second.

use std::sync::Arc;

use glam::{DAffine3, DVec3};

use crate::mesh::Light;
use crate::scene::world::Instance;

/// Metres from a vehicle's middle to each axle. Both stay on the route, which rounds its corners.
const HALF_WHEELBASE: f64 = 1.4;

/// A closed lane.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// On the road. The last is the first again.
    points: Vec<DVec3>,
    /// Each point's distance along the route.
    distances: Vec<f64>,
}

impl Route {
    /// `None` if it has no length.
    pub fn through(corners: &[DVec3]) -> Option<Self> {
        let points = [corners, corners.get(..1)?].concat();
        let mut distances = vec![0.0];
        for (leg, index) in points.windows(2).zip(0..) {
            distances.push(distances[index] + leg[0].distance(leg[1]));
        }
        Some(Self { points, distances }).filter(|route| route.length() > 0.0)
    }

    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// The centre and radius of a sphere around it.
    pub fn sphere(&self) -> (DVec3, f64) {
        let corners = &self.points[1..];
        let centre = corners.iter().sum::<DVec3>() / corners.len() as f64;
        (centre, corners.iter().map(|corner| corner.distance(centre)).fold(0.0, f64::max))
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
        // A frame finds these out of the cache, where a scan beats a binary search.
        let next = self.distances.iter().filter(|&&distance| distance <= metres).count();
        let (from, start) = (self.points[next - 1], self.distances[next - 1]);
        let leg = self.points.get(next).zip(self.distances.get(next));
        leg.map_or(from, |(&to, end)| from.lerp(to, (metres - start) / (end - start)))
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
