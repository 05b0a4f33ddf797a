//! Moves the vehicles, and lists those that rays meet and the headlights that count.

use anyhow::Result;
use glam::{Affine3A, Vec3};

use super::camera::Viewpoint;
use super::layout::{Address, GpuInstance, GpuVehicle, LightGrid};
use super::light_grid::LampColumns;
use super::scenery::Scenery;
use super::streaming::Stream;
use crate::gpu::{Commands, Placement, Structure};
use crate::scene::shot::Shot;

/// Rays meet this many of the vehicles that are in view or near.
const MOST_TRACED: usize = 12;
/// Vehicles within this many metres count even out of view, for their shadows and reflections.
const ALWAYS_WITHIN: f32 = 30.0;
/// Metres round a vehicle that its shadow and its headlights may reach.
const INFLUENCE: f32 = 25.0;
/// Metres across a column of the headlights' grid, which is made again for every frame.
const HEADLIGHT_COLUMN: f32 = 16.0;

pub struct Traffic {
    /// For each shape, a structure that holds it alone. Only those of vehicles are made.
    structures: Vec<Option<Structure>>,
    headlights: Option<LampColumns>,
}

pub struct TrafficTables {
    pub vehicles: Address,
    pub vehicle_count: u32,
    pub headlights: LightGrid,
}

impl Traffic {
    pub fn new(scenery: &Scenery) -> Self {
        Self { structures: scenery.shapes.iter().map(|_| None).collect(), headlights: None }
    }

    pub fn advance(
        &mut self,
        commands: &mut Commands,
        scenery: &Scenery,
        stream: &Stream,
        shot: &Shot,
        view: &Viewpoint,
    ) -> Result<TrafficTables> {
        let (eye, first) = (view.eye.as_vec3(), stream.plan.first_vehicle());
        let mut table = vec![GpuInstance::none(); stream.plan.vehicles()];
        let (mut near, mut lamps) = (Vec::new(), Vec::new());
        let matters = |centre: Vec3, radius: f32| {
            centre.distance(eye) < ALWAYS_WITHIN + radius
                || view.sees(centre - eye, INFLUENCE + radius)
        };
        for (slot, resident) in stream.district().residents.iter().enumerate() {
            for (place, vehicle) in (slot * stream.plan.most.vehicles..).zip(&resident.vehicles) {
                // Placing vehicles is the largest part of a frame's own work on the CPU.
                let (centre, radius) = vehicle.route.sphere;
                if !matters((centre - scenery.anchor).as_vec3(), radius as f32) {
                    continue;
                }
                let instance = GpuInstance::new(&vehicle.at(shot.seconds), scenery.anchor);
                table[place] = instance;
                if matters(instance.origin, 0.0) {
                    near.push((instance.origin.distance(eye), place));
                    if vehicle.instance.glow.level(shot.hour) > 0.0 {
                        lamps.extend(vehicle.lights.iter().map(|light| instance.lamp(light)));
                    }
                }
            }
        }
        commands.write(&stream.instances, first, &table)?;

        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let traced = near.iter().take(MOST_TRACED).map(|&(_, place)| {
            let [low, high] = scenery.bounds(&table[place]);
            Ok(GpuVehicle {
                structure: self.structure(scenery, table[place].mesh)?,
                centre: low.midpoint(high),
                radius: scenery.shapes[table[place].mesh as usize].half_size.length(),
                instance: (first + place) as u32,
            })
        });
        let traced: Vec<GpuVehicle> = traced.collect::<Result<_>>()?;
        self.headlights = (!lamps.is_empty())
            .then(|| LampColumns::new(commands, &lamps, HEADLIGHT_COLUMN))
            .transpose()?;
        Ok(TrafficTables {
            vehicles: commands.temporary(&traced)?.into(),
            vehicle_count: traced.len() as u32,
            headlights: self.headlights.as_ref().map_or(LightGrid::empty(), |grid| grid.record),
        })
    }

    fn structure(&mut self, scenery: &Scenery, shape: u32) -> Result<Address> {
        let known = &mut self.structures[shape as usize];
        let structure = match known.take() {
            Some(structure) => structure,
            None => {
                let mesh = &scenery.meshes[shape as usize].structure;
                let alone = Placement::new(mesh, Affine3A::IDENTITY, shape);
                Structure::of_placements(&scenery.gpu, &[alone])?
            }
        };
        Ok(known.insert(structure).address().into())
    }
}
