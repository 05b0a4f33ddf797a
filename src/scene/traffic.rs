//! Where a vehicle is at a given second.

use glam::{DAffine3, DVec3};

use super::world::Vehicle;

/// Metres from a vehicle's middle to each axle. Both stay on the route, which rounds its corners.
const HALF_WHEELBASE: f64 = 1.4;

impl Vehicle {
    pub fn world_from_shape(&self, seconds: f64) -> DAffine3 {
        let travelled = self.start + self.speed * seconds;
        let [rear, front] =
            [-HALF_WHEELBASE, HALF_WHEELBASE].map(|axle| self.point_at(travelled + axle));
        let heading = front - rear;
        DAffine3::from_translation(rear.midpoint(front))
            * DAffine3::from_rotation_y(heading.x.atan2(heading.z))
    }

    fn point_at(&self, metres: f64) -> DVec3 {
        let legs = || self.route.iter().zip(self.route.iter().cycle().skip(1));
        let mut left = metres.rem_euclid(legs().map(|(from, to)| from.distance(*to)).sum());
        for (from, to) in legs() {
            let length = from.distance(*to);
            if left < length {
                return from.lerp(*to, left / length);
            }
            left -= length;
        }
        self.route.first().copied().unwrap_or_default()
    }
}
