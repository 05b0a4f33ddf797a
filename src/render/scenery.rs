//! What never changes outdoors: the meshes, the instances that are always drawn, and the hull.

use std::sync::Arc;

use anyhow::Result;
use glam::{DAffine3, DVec3, Mat3, Vec2, Vec3};

use super::layout::{CLUSTER_TRIANGLES, GpuInstance, GpuShape, NONE, TAG_HULL, TAG_WINDOW};
use super::mesh::{MeshOnGpu, MeshSource};
use super::textures::Textures;
use crate::gpu::{Gpu, Placement, Structure};
use crate::mesh::TINTS;
use crate::scene::world::{Instance, World};

pub struct Scenery {
    pub gpu: Arc<Gpu>,
    pub world: Arc<World>,
    /// What the GPU's coordinates are relative to, so that single precision serves anywhere.
    pub anchor: DVec3,
    /// The start of the instance table: the world's own, then the hull if there is one.
    pub fixed: Vec<GpuInstance>,
    /// Of `fixed`, if there is a hull.
    pub far_structure: Option<Structure>,
    /// These two have the world's shapes, then the hull.
    pub shapes: Vec<GpuShape>,
    pub meshes: Vec<MeshOnGpu>,
}

impl Scenery {
    pub fn new(gpu: &Arc<Gpu>, textures: &mut Textures, world: Arc<World>) -> Result<Self> {
        let anchor = anchor_of(&world);
        let hull = world.cells.as_ref().map(|cells| &cells.hull);
        let mut sources: Vec<MeshSource> = (world.shapes.iter())
            .map(|shape| {
                let windows = &shape.window_of_triangle;
                let tag_of =
                    |triangle: usize| windows[triangle].map_or(0, |window| TAG_WINDOW | window);
                MeshSource { mesh: &shape.mesh, tag_of: Box::new(tag_of), meets_rays: true }
            })
            .collect();
        for simpler in world.shapes.iter().filter_map(|shape| shape.simpler) {
            sources[simpler.shape as usize].meets_rays = false;
        }
        sources.extend(hull.map(|hull| {
            let tag_of = |triangle: usize| TAG_HULL | hull.face_of_triangle[triangle];
            MeshSource { mesh: &hull.mesh, tag_of: Box::new(tag_of), meets_rays: true }
        }));
        let bounds: Vec<_> = sources.iter().map(|source| source.mesh.bounds()).collect();
        let meshes = MeshOnGpu::all(gpu, textures, sources)?;
        let shapes = meshes.iter().zip(bounds).enumerate().map(|(index, (mesh, bounds))| {
            let (shape, [low, high]) = (world.shapes.get(index), bounds.unwrap_or_default());
            let simpler = shape.and_then(|shape| shape.simpler);
            let has_windows =
                shape.is_none_or(|shape| shape.window_of_triangle.iter().any(Option::is_some));
            GpuShape {
                centre: low.midpoint(high),
                half_size: 0.5 * (high - low),
                simpler: simpler.map_or(NONE, |simpler| simpler.shape),
                simpler_error: simpler.map_or(0.0, |simpler| simpler.error),
                ends: mesh.ends,
                has_windows: has_windows.into(),
            }
        });
        let shapes = shapes.collect();

        let hull = hull.map(|hull| Instance {
            shape: world.shapes.len() as u32,
            world_from_shape: DAffine3::IDENTITY,
            first_window: 0,
            tints: [Vec3::ONE; TINTS],
            glow: hull.glow,
            slide: Vec2::ZERO,
        });
        let fixed = world
            .instances
            .iter()
            .chain(&hull)
            .map(|instance| GpuInstance::new(instance, anchor))
            .collect();
        let mut scenery =
            Self { gpu: gpu.clone(), world, anchor, fixed, far_structure: None, shapes, meshes };
        if hull.is_some() {
            let placements: Vec<_> =
                scenery.fixed.iter().map(|each| scenery.placement(each)).collect();
            scenery.far_structure = Some(Structure::of_placements(gpu, &placements)?);
        }
        Ok(scenery)
    }

    pub fn placement(&self, instance: &GpuInstance) -> Placement {
        let structure = &self.meshes[instance.mesh as usize].structure;
        Placement::new(structure, instance.pose(), instance.mesh)
    }

    /// The least and greatest corner of a box around an instance.
    pub fn bounds(&self, instance: &GpuInstance) -> [Vec3; 2] {
        let (shape, pose) = (&self.shapes[instance.mesh as usize], instance.pose());
        let centre = pose.transform_point3(shape.centre);
        let reach = Mat3::from(pose.matrix3).abs() * shape.half_size;
        [centre - reach, centre + reach]
    }

    pub fn fixed_clusters(&self) -> usize {
        let triangles =
            self.fixed.iter().map(|instance| self.shapes[instance.mesh as usize].ends[2]);
        triangles.map(|count| count.div_ceil(CLUSTER_TRIANGLES) as usize).sum()
    }
}

/// The middle of the instances' origins, on a coarse grid so that small scenes keep their coordinates.
fn anchor_of(world: &World) -> DVec3 {
    const GRID: f64 = 250.0;
    let origins = || world.instances.iter().map(|instance| instance.world_from_shape.translation);
    let middle = origins()
        .reduce(DVec3::min)
        .zip(origins().reduce(DVec3::max))
        .map(|(low, high)| low.midpoint(high));
    (middle.unwrap_or_default() / GRID).round() * GRID
}
