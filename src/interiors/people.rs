//! The places in a kind of room where someone may be, and the skeleton of each pose.

use anyhow::{Result, ensure};
use glam::{Quat, Vec2, Vec3, vec3};

use super::layout::GpuPerson;
use super::schedule::Schedule;

/// Each pixel of a room is tested against all of its people who are present.
pub const MOST_PEOPLE: usize = 16;

/// Metres between joints, for a stature of 1.72 m (Drillis and Contini 1966, "Body Segment Parameters").
const SPINE: f32 = 0.49;
const NECK: f32 = 0.19;
const ARM: [f32; 2] = [0.29, 0.25];
const LEG: [f32; 2] = [0.42, 0.42];
/// From the middle of the chest and of the pelvis, for the side at +X. `figure.glsl` has the same.
const SHOULDER: Vec3 = vec3(0.168, -0.048, 0.0);
const HIP: Vec3 = vec3(0.085, 0.0, 0.0);
/// Metres above the floor.
const ANKLE: f32 = 0.075;
/// Metres by which flesh, hair and shoes may stand out from the joints.
const FLESH: f32 = 0.21;

/// What a person is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Pose {
    /// At ease, or with the hands at the pockets.
    #[default]
    Standing,
    /// Standing, and looking at something in the hands.
    Reading,
    /// Standing, with both hands busy on a counter.
    Working,
    /// Upright, with the hands in the lap.
    Sitting,
    /// Sitting, with the forearms on a table that is 28 cm above the seat.
    Leaning,
    /// Sitting at a desk of that height.
    Typing,
    /// Sitting back, with the legs stretched out or crossed.
    Lounging,
}

/// A place where someone may be. Each placed room decides by its id who is there, and how they look.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Person {
    /// The point of the floor under the hips, in room space.
    pub position: Vec3,
    /// Radians from +Z towards +X: the way that they face.
    pub yaw: f32,
    /// What they are doing.
    pub pose: Pose,
    /// Metres from the floor to the seat, for a pose that has one.
    pub seat: f32,
    /// When they are there. Each room is up to half an hour early or late.
    pub hours: Schedule,
    /// The share of rooms that have them. A room whose id is 0 has those of 1 alone.
    pub chance: f32,
}

/// The free measures of a pose. The person stands at the origin and faces +Z.
struct Stance {
    pelvis: Vec3,
    /// Degrees by which the spine and the head tip forwards.
    lean: f32,
    nod: f32,
    /// First on the side at -X, as is the next.
    wrists: [Vec3; 2],
    ankles: [Vec3; 2],
}

impl Person {
    /// The seat of a dining chair, in metres.
    pub const USUAL_SEAT: f32 = 0.47;

    /// Someone who is in every room of the kind, at all hours.
    pub fn new(position: Vec3, yaw: f32, pose: Pose) -> Self {
        Self { position, yaw, pose, seat: Self::USUAL_SEAT, hours: Schedule::Always, chance: 1.0 }
    }

    /// Checks the people of one kind of room.
    ///
    /// # Errors
    ///
    /// If there are more than [`MOST_PEOPLE`], or a measure is not finite.
    pub fn check_all(people: &[Self]) -> Result<()> {
        let count = people.len();
        ensure!(count <= MOST_PEOPLE, "it has {count} people, and the limit is {MOST_PEOPLE}");
        let is_finite = |it: &Self| it.position.is_finite() && (it.yaw + it.seat).is_finite();
        ensure!(people.iter().all(is_finite), "a person's position, yaw or seat is not finite");
        Ok(())
    }

    /// Some poses have a second form, so that neighbours differ.
    fn stance(&self, is_second: bool) -> Stance {
        let seat = self.seat;
        let standing = |lean, nod, wrists| Stance {
            pelvis: vec3(0.02, 0.908, 0.0),
            lean,
            nod,
            wrists,
            ankles: [vec3(-0.12, ANKLE, 0.07), vec3(0.085, ANKLE, -0.02)],
        };
        // On a high stool the feet rest on its rail.
        let feet = (seat - 0.42).max(ANKLE);
        let seated = |lean, nod, wrists: [Vec3; 2], reach: f32| Stance {
            pelvis: vec3(0.0, seat + 0.075, 0.0),
            lean,
            nod,
            wrists: wrists.map(|wrist| wrist + Vec3::Y * seat),
            ankles: [vec3(-0.11, feet, reach), vec3(0.07, feet, reach - 0.1)],
        };
        match self.pose {
            Pose::Standing if is_second => {
                standing(1.0, 6.0, [vec3(-0.155, 0.9, 0.02), vec3(0.195, 0.9, 0.02)])
            }
            Pose::Standing => {
                standing(0.0, 4.0, [vec3(-0.19, 0.825, 0.03), vec3(0.24, 0.825, 0.02)])
            }
            Pose::Reading => standing(2.0, 26.0, [vec3(-0.1, 1.15, 0.27), vec3(0.15, 1.12, 0.25)]),
            Pose::Working => standing(9.0, 26.0, [vec3(-0.1, 1.06, 0.34), vec3(0.17, 1.03, 0.33)]),
            Pose::Sitting => {
                seated(3.0, 8.0, [vec3(-0.13, 0.165, 0.25), vec3(0.08, 0.175, 0.2)], 0.42)
            }
            Pose::Leaning => {
                seated(15.0, 5.0, [vec3(-0.09, 0.33, 0.43), vec3(0.07, 0.34, 0.39)], 0.36)
            }
            Pose::Typing => {
                seated(10.0, 9.0, [vec3(-0.12, 0.33, 0.42), vec3(0.13, 0.33, 0.42)], 0.42)
            }
            Pose::Lounging if is_second => Stance {
                ankles: [vec3(-0.02, feet, 0.47), vec3(-0.13, feet + 0.17, 0.6)],
                ..seated(-21.0, 12.0, [vec3(-0.1, 0.2, 0.11), vec3(0.1, 0.22, 0.12)], 0.0)
            },
            Pose::Lounging => {
                seated(-24.0, 9.0, [vec3(-0.27, 0.11, 0.07), vec3(0.11, 0.19, 0.11)], 0.62)
            }
        }
    }

    /// `index` is its place among the kind's people.
    pub(super) fn record(&self, index: usize) -> GpuPerson {
        let Stance { pelvis, lean, nod, wrists, ankles } = self.stance(index % 2 == 1);
        let up = |degrees: f32| Quat::from_rotation_x(degrees.to_radians()) * Vec3::Y;
        let chest = pelvis + up(lean) * SPINE;
        let head = chest + up(9.0 + 0.5 * (lean + nod)) * NECK;
        let sides = [(0, vec3(-1.0, 1.0, 1.0)), (1, Vec3::ONE)];
        let elbows = sides.map(|(side, mirror)| {
            bend(chest + SHOULDER * mirror, wrists[side], ARM, vec3(0.4, -0.6, -0.7) * mirror)
        });
        let knees = sides.map(|(side, mirror)| {
            bend(pelvis + HIP * mirror, ankles[side], LEG, vec3(0.12, 0.5, 1.0) * mirror)
        });
        let joints = [[pelvis, head], elbows, wrists, knees, ankles].concat();
        let low = joints.iter().fold(Vec3::MAX, |low, &joint| low.min(joint)) - FLESH;
        let high = joints.iter().fold(Vec3::MIN, |high, &joint| high.max(joint)) + FLESH;
        GpuPerson {
            position: self.position,
            front: Vec2::from(self.yaw.sin_cos()),
            hours: self.hours.hours(),
            chance: self.chance,
            low,
            high,
            pelvis,
            chest,
            head,
            nod: nod.to_radians(),
            hand_travel: match self.pose {
                Pose::Typing => 0.012,
                Pose::Working => 0.035,
                _ => 0.0,
            },
            elbows,
            wrists,
            knees,
            ankles,
        }
    }
}

/// The joint between two bones of these lengths, which points as nearly as it can `towards` a direction.
fn bend(start: Vec3, end: Vec3, [first, second]: [f32; 2], towards: Vec3) -> Vec3 {
    let (axis, span) = (end - start).normalize_and_length();
    let along = (span * span + first * first - second * second) / (2.0 * span);
    let aside = (first * first - along * along).max(0.0).sqrt();
    start + axis * along + towards.reject_from_normalized(axis).normalize_or_zero() * aside
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bones_keep_their_lengths_in_every_pose_and_on_every_seat() {
        use Pose::{Leaning, Lounging, Reading, Sitting, Standing, Typing, Working};
        for pose in [Standing, Reading, Working, Sitting, Leaning, Typing, Lounging] {
            for (index, seat) in [0.35, 0.35, 0.47, 0.47, 0.8, 0.8].into_iter().enumerate() {
                let it = Person { seat, ..Person::new(Vec3::ZERO, 0.0, pose) }.record(index);
                for (side, mirror) in [(0, vec3(-1.0, 1.0, 1.0)), (1, Vec3::ONE)] {
                    let arm = [it.chest + SHOULDER * mirror, it.elbows[side], it.wrists[side]];
                    let leg = [it.pelvis + HIP * mirror, it.knees[side], it.ankles[side]];
                    for ([start, joint, end], lengths) in [(arm, ARM), (leg, LEG)] {
                        let found = Vec2::new(start.distance(joint), joint.distance(end));
                        assert!(found.abs_diff_eq(lengths.into(), 0.01), "{pose:?}: {found}");
                    }
                }
            }
        }
    }
}
