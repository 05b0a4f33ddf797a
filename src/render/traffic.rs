//! Moves the vehicles, and lists those that rays meet and the headlights that count.

use std::sync::Arc;

use anyhow::Result;
use glam::{DVec3, Vec3};

use super::camera::Viewpoint;
use super::layout::{Address, GpuEarlierPose, GpuInstance, GpuLamp, GpuVehicle};
use super::light_grid::LampColumns;
use super::scenery::Scenery;
use super::streaming::Stream;
use crate::gpu::{Buffer, Commands, Gpu, resource_group};
use crate::scene::shot::Shot;
use crate::scene::traffic::Vehicle;

/// Rays meet this many of the vehicles that are in view or near.
const MOST_TRACED: usize = 12;
/// Vehicles within this many metres count even out of view, for their shadows and reflections.
const ALWAYS_WITHIN: f32 = 30.0;
/// Metres round a vehicle that its shadow and its headlights may reach.
const INFLUENCE: f32 = 25.0;
/// A headlight's radius in metres. One light stands for a pair of lamps.
const LAMP_RADIUS: f32 = 0.4;
/// Metres across a column of the headlights' grid, which is made again for every frame.
const HEADLIGHT_COLUMN: f32 = 16.0;

/// The vehicles on one route. A frame passes over those out of view without reading them.
pub struct Convoy {
    /// The centre of a sphere around the route, relative to the world's anchor.
    centre: Vec3,
    radius: f32,
    vehicles: Vec<Vehicle>,
}

impl Convoy {
    pub fn all(vehicles: &[Vehicle], anchor: DVec3) -> impl Iterator<Item = Self> {
        vehicles.chunk_by(|a, b| Arc::ptr_eq(&a.route, &b.route)).map(move |vehicles| {
            let (centre, radius) = vehicles[0].route.sphere();
            let centre = (centre - anchor).as_vec3();
            Self { centre, radius: radius as f32, vehicles: vehicles.to_vec() }
        })
    }
}

pub struct Traffic {
    /// How many places of the instance table the last frame filled.
    placed: usize,
    traced: Buffer,
    traced_count: u32,
    /// For each of those places.
    earlier_poses: Buffer,
    pub headlights: LampColumns,
    /// What [`Self::place`] has left for [`Self::upload`].
    pending: (Vec<GpuVehicle>, Vec<GpuEarlierPose>, Vec<GpuLamp>),
}

resource_group!(Traffic: traced, earlier_poses, headlights);

/// The part of the world that a frame rewrites. The rest is constant, and needs no barrier.
pub struct Movables<'a> {
    pub instances: &'a Buffer,
    pub traffic: &'a Traffic,
}

resource_group!(Movables<'_>: instances, traffic);

impl Traffic {
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        let traced = Buffer::new::<GpuVehicle>(gpu, MOST_TRACED)?;
        let (earlier_poses, headlights) = (Buffer::new::<u8>(gpu, 0)?, LampColumns::empty(gpu)?);
        Ok(Self {
            placed: 0,
            traced,
            traced_count: 0,
            earlier_poses,
            headlights,
            pending: Default::default(),
        })
    }

    pub fn earlier_poses(&self) -> Address {
        (&self.earlier_poses).into()
    }

    /// The table of the vehicles that rays meet, and its length.
    pub fn traced(&self) -> (Address, u32) {
        ((&self.traced).into(), self.traced_count)
    }

    /// Records the write that puts the vehicles where they are at the shot's time. For motion vectors,
    /// it also finds where they were at the `earlier` one's.
    pub fn place(
        &mut self,
        commands: &mut Commands,
        scenery: &Scenery,
        stream: &mut Stream,
        (shot, earlier): (&Shot, Option<&Shot>),
        view: &Viewpoint,
    ) -> Result<()> {
        let (eye, first) = (view.eye.as_vec3(), stream.plan.first_vehicle());
        let mut table = Vec::with_capacity(stream.plan.vehicles());
        let (mut near, mut lamps, mut poses) = (Vec::new(), Vec::new(), Vec::new());
        let matters = |centre: Vec3, radius: f32| {
            centre.distance(eye) < ALWAYS_WITHIN + radius
                || view.sees(centre - eye, INFLUENCE + radius)
        };
        let convoys = stream.district().convoys.iter();
        for convoy in convoys.filter(|convoy| matters(convoy.centre, convoy.radius)) {
            for vehicle in &convoy.vehicles {
                let instance = GpuInstance::new(&vehicle.at(shot.seconds), scenery.anchor);
                let mut before = instance;
                if matters(instance.origin, 0.0) {
                    if let Some(earlier) = earlier {
                        before = GpuInstance::new(&vehicle.at(earlier.seconds), scenery.anchor);
                    }
                    near.push((instance.origin.distance(eye), table.len()));
                    if vehicle.instance.glow.level(shot.hour) > 0.0 {
                        lamps.extend(
                            vehicle.lights.iter().map(|light| {
                                instance.lamp(light, LAMP_RADIUS, scenery.faintest_lux)
                            }),
                        );
                        let index = first + table.len();
                        lamps.extend(scenery.patches.lamps(&instance, index, scenery.faintest_lux));
                    }
                }
                let GpuInstance { axis_x, axis_z, origin, .. } = before;
                poses.extend(earlier.map(|_| GpuEarlierPose { axis_x, axis_z, origin }));
                table.push(instance);
            }
        }
        let placed = table.len();
        table.resize(placed.max(self.placed), GpuInstance::none());
        commands.write(&mut stream.instances, first, &table)?;
        self.placed = placed;

        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let traced = near.iter().take(MOST_TRACED).map(|&(_, place)| {
            let (instance, [low, high]) = (&table[place], scenery.bounds(&table[place]));
            GpuVehicle {
                tlas: stream.district().vehicle_tlases[&instance.mesh].address(),
                centre: low.midpoint(high),
                radius: scenery.shapes[instance.mesh as usize].half_size.length(),
                instance: (first + place) as u32,
            }
        });
        self.pending = (traced.collect(), poses, lamps);
        Ok(())
    }

    /// Records the writes of the tables that only the lighting reads.
    pub fn upload(&mut self, commands: &mut Commands) -> Result<()> {
        let (traced, poses, lamps) = std::mem::take(&mut self.pending);
        self.earlier_poses.replace(commands, &poses)?;
        self.traced_count = traced.len() as u32;
        commands.write(&mut self.traced, 0, &traced)?;
        self.headlights.fill(commands, &lamps, HEADLIGHT_COLUMN)
    }
}
