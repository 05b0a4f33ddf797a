//! Moves the vehicles, and lists those that rays meet and the headlights that count.

use std::sync::Arc;

use anyhow::Result;
use glam::{Affine3A, DVec3, Vec3};

use super::camera::Viewpoint;
use super::layout::{Address, GpuInstance, GpuVehicle, LightGrid};
use super::light_grid::LampColumns;
use super::scenery::Scenery;
use super::streaming::Stream;
use crate::gpu::{Buffer, Commands, Placement, Structure};
use crate::scene::shot::Shot;
use crate::scene::traffic::Vehicle;

/// Rays meet this many of the vehicles that are in view or near.
const MOST_TRACED: usize = 12;
/// Vehicles within this many metres count even out of view, for their shadows and reflections.
const ALWAYS_WITHIN: f32 = 30.0;
/// Metres round a vehicle that its shadow and its headlights may reach.
const INFLUENCE: f32 = 25.0;
/// Metres across a column of the headlights' grid, which is made again for every frame.
const HEADLIGHT_COLUMN: f32 = 16.0;

/// The vehicles on one route. A frame passes over those out of view without reading them.
pub struct Convoy {
    /// Of a sphere around the route, relative to the world's anchor.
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
    /// For each shape, a structure that holds it alone. Only those of vehicles are made.
    structures: Vec<Option<Structure>>,
    /// How many places of the instance table the last frame filled.
    placed: usize,
    traced: Buffer,
    headlights: LampColumns,
}

pub struct TrafficTables {
    pub vehicles: Address,
    pub vehicle_count: u32,
    pub headlights: LightGrid,
}

impl Traffic {
    pub fn new(scenery: &Scenery) -> Result<Self> {
        Ok(Self {
            structures: scenery.shapes.iter().map(|_| None).collect(),
            placed: 0,
            traced: Buffer::new::<GpuVehicle>(&scenery.gpu, MOST_TRACED)?,
            headlights: LampColumns::empty(&scenery.gpu)?,
        })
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
        let mut table = Vec::with_capacity(stream.plan.vehicles());
        let (mut near, mut lamps) = (Vec::new(), Vec::new());
        let matters = |centre: Vec3, radius: f32| {
            centre.distance(eye) < ALWAYS_WITHIN + radius
                || view.sees(centre - eye, INFLUENCE + radius)
        };
        let convoys = stream.district().convoys.iter();
        for convoy in convoys.filter(|convoy| matters(convoy.centre, convoy.radius)) {
            for vehicle in &convoy.vehicles {
                let instance = GpuInstance::new(&vehicle.at(shot.seconds), scenery.anchor);
                if matters(instance.origin, 0.0) {
                    near.push((instance.origin.distance(eye), table.len()));
                    if vehicle.instance.glow.level(shot.hour) > 0.0 {
                        lamps.extend(vehicle.lights.iter().map(|light| instance.lamp(light)));
                    }
                }
                table.push(instance);
            }
        }
        let placed = table.len();
        table.resize(placed.max(self.placed), GpuInstance::none());
        commands.write(&stream.instances, first, &table)?;
        self.placed = placed;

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
        commands.write(&self.traced, 0, &traced)?;
        self.headlights.fill(commands, &lamps, HEADLIGHT_COLUMN)?;
        Ok(TrafficTables {
            vehicles: (&self.traced).into(),
            vehicle_count: traced.len() as u32,
            headlights: self.headlights.record,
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
