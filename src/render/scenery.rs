//! What never changes outdoors: the meshes, the instances that are always drawn, and the HLOD proxy.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use glam::{DAffine3, DVec3, Mat3, Vec2, Vec3};

use super::district::District;
use super::layout::{
    CLUSTER_TRIANGLES, GpuInstance, GpuShape, NONE, StreetLamps, TAG_PROXY, TAG_WINDOW, WorldTables,
};
use super::light_grid::faintest_lux;
use super::patches::Patches;
use super::records::{gpu_proxy, gpu_street_lamps};
use crate::gpu::{Buffer, Gpu, MeshOnGpu, MeshSource, Textures, Tlas, TlasInstance};
use crate::mesh::{TINTS, luminance};
use crate::scene::room_finder::RoomFinder;
use crate::scene::world::{Instance, World};

pub struct Scenery {
    pub gpu: Arc<Gpu>,
    pub world: Arc<World>,
    pub rooms: RoomFinder,
    /// What the GPU's coordinates are relative to, so that single precision serves anywhere.
    pub anchor: DVec3,
    /// The illuminance at which the outdoor lamps' ranges end.
    pub faintest_lux: f32,
    /// The start of the instance table: the world's own, then the proxy if there is one.
    pub fixed: Vec<GpuInstance>,
    /// The TLAS of the `fixed` instances, if there is an HLOD proxy.
    pub far_tlas: Option<Tlas>,
    /// `shapes` and `meshes` both hold the world's shapes, then the HLOD proxy.
    pub shapes: Vec<GpuShape>,
    pub meshes: Vec<MeshOnGpu>,
    pub patches: Patches,
    /// How many windows each of the world's shapes has.
    window_counts: Vec<u32>,
    /// The world's tables, without the instance table, of which each view has its own.
    pub tables: WorldTables,
    /// The latest district that any view has made, which a new view nearby can reuse.
    pub latest_district: Mutex<Option<Arc<District>>>,
    _buffers: [Buffer; 8],
    _textures: Textures,
}

impl Scenery {
    pub fn new(gpu: &Arc<Gpu>, world: Arc<World>) -> Result<Self> {
        let (anchor, mut textures) = (anchor_of(&world), Textures::new(gpu));
        let proxy = world.cells.as_ref().map(|cells| &cells.proxy);
        let mut sources: Vec<MeshSource> = (world.shapes.iter())
            .map(|shape| {
                let windows = &shape.window_of_triangle;
                let tag_of =
                    |triangle: usize| windows[triangle].map_or(0, |window| TAG_WINDOW | window);
                MeshSource { mesh: &shape.mesh, tag_of: Box::new(tag_of), meets_rays: true }
            })
            .collect();
        for lod in world.shapes.iter().filter_map(|shape| shape.next_lod) {
            sources[lod.shape as usize].meets_rays = false;
        }
        sources.extend(proxy.map(|proxy| {
            let tag_of = |triangle: usize| TAG_PROXY | proxy.face_of_triangle[triangle];
            MeshSource { mesh: &proxy.mesh, tag_of: Box::new(tag_of), meets_rays: true }
        }));
        let bounds: Vec<_> = sources.iter().map(|source| source.mesh.bounds()).collect();
        let meshes = MeshOnGpu::all(gpu, &mut textures, sources)?;
        let shapes = meshes.iter().zip(bounds).enumerate().map(|(index, (mesh, bounds))| {
            let (shape, [low, high]) = (world.shapes.get(index), bounds.unwrap_or_default());
            let next_lod = shape.and_then(|shape| shape.next_lod);
            let has_windows =
                shape.is_none_or(|shape| shape.window_of_triangle.iter().any(Option::is_some));
            GpuShape {
                centre: low.midpoint(high),
                half_size: 0.5 * (high - low),
                next_lod: next_lod.map_or(NONE, |lod| lod.shape),
                next_lod_error: next_lod.map_or(0.0, |lod| lod.error),
                ends: [mesh.ends[0], mesh.ends[1]],
                has_windows: has_windows.into(),
            }
        });
        let shapes: Vec<_> = shapes.collect();
        let (faces, panes) = proxy.map(gpu_proxy).unwrap_or_default();
        let patches = patches_of(&world, &meshes);
        let cells = world.cells.as_deref();
        let (street_lamps, lamp_positions, lamp_starts) =
            cells.map(|cells| gpu_street_lamps(cells, anchor)).unwrap_or_default();
        let buffers = [
            Buffer::with(gpu, &meshes.iter().map(MeshOnGpu::record).collect::<Vec<_>>())?,
            Buffer::with(gpu, &shapes)?,
            Buffer::with(gpu, &faces)?,
            Buffer::with(gpu, &panes)?,
            Buffer::with(gpu, &patches.runs)?,
            Buffer::with(gpu, &patches.pieces)?,
            Buffer::with(gpu, &lamp_positions)?,
            Buffer::with(gpu, &lamp_starts)?,
        ];
        let tables = WorldTables {
            meshes: (&buffers[0]).into(),
            shapes: (&buffers[1]).into(),
            proxy_faces: (&buffers[2]).into(),
            proxy_panes: (&buffers[3]).into(),
            patches: (&buffers[4]).into(),
            patch_pieces: (&buffers[5]).into(),
            street_lamps: StreetLamps {
                positions: (&buffers[6]).into(),
                starts: (&buffers[7]).into(),
                ..street_lamps
            },
            has_clear: meshes.iter().any(|mesh| mesh.has_clear).into(),
            proxy_instance: proxy.map_or(NONE, |_| world.instances.len() as u32),
            ..WorldTables::default()
        };

        let proxy = proxy.map(|proxy| Instance {
            shape: world.shapes.len() as u32,
            world_from_shape: DAffine3::IDENTITY,
            first_window: 0,
            tints: [Vec3::ONE; TINTS],
            glow: proxy.glow,
            slide: Vec2::ZERO,
        });
        let fixed = world
            .instances
            .iter()
            .chain(&proxy)
            .map(|instance| GpuInstance::new(instance, anchor))
            .collect();
        let mut scenery = Self {
            gpu: gpu.clone(),
            faintest_lux: faintest_lux(
                world.lights.len() + world.cells.as_ref().map_or(0, |cells| cells.total.lights),
            ),
            window_counts: (world.shapes.iter())
                .map(|shape| {
                    shape.window_of_triangle.iter().flatten().max().map_or(0, |last| last + 1)
                })
                .collect(),
            rooms: RoomFinder::new(world.clone()),
            world,
            anchor,
            fixed,
            far_tlas: None,
            shapes,
            meshes,
            patches,
            tables,
            latest_district: Mutex::default(),
            _buffers: buffers,
            _textures: textures,
        };
        if proxy.is_some() {
            let instances: Vec<_> =
                scenery.fixed.iter().map(|each| scenery.tlas_instance(each)).collect();
            let mut commands = gpu.record()?;
            scenery.far_tlas = Some(Tlas::build(&mut commands, &instances)?);
            commands.submit()?;
        }
        Ok(scenery)
    }

    pub fn tlas_instance(&self, instance: &GpuInstance) -> TlasInstance {
        TlasInstance::new(&self.meshes[instance.mesh as usize].blas, instance.pose(), instance.mesh)
    }

    /// The ids of an instance's windows.
    pub fn windows_of(&self, instance: &GpuInstance) -> Range<u32> {
        instance.first_window..instance.first_window + self.window_counts[instance.mesh as usize]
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
            self.fixed.iter().map(|instance| self.shapes[instance.mesh as usize].ends[1]);
        triangles.map(|count| count.div_ceil(CLUSTER_TRIANGLES) as usize).sum()
    }
}

fn patches_of(world: &World, meshes: &[MeshOnGpu]) -> Patches {
    // For each shape, its greatest scale and its copies. The shapes of cells are in metres.
    let mut uses = vec![(0.0_f32, 0); world.shapes.len()];
    for instance in &world.instances {
        let (axes, (scale, copies)) =
            (instance.world_from_shape.matrix3, &mut uses[instance.shape as usize]);
        let stretches = [axes.x_axis, axes.y_axis, axes.z_axis].map(|axis| axis.length() as f32);
        (*scale, *copies) = (stretches.into_iter().fold(*scale, f32::max), *copies + 1);
    }
    let mut patches = Patches::default();
    for ((shape, on_gpu), (scale, copies)) in world.shapes.iter().zip(meshes).zip(uses) {
        let emits = |&(_, index): &(u32, u32)| {
            let material = shape.mesh.triangles[index as usize].material;
            let material = &shape.mesh.materials[material as usize];
            luminance(material.emissive) > 0.0
                && material.casts_shadows
                && shape.window_of_triangle[index as usize].is_none()
        };
        let order: Vec<_> = (0..).zip(on_gpu.order.iter().copied()).filter(emits).collect();
        patches.add(&shape.mesh, &order, if copies == 0 { 1.0 } else { scale }, copies);
    }
    patches
}

/// The middle of the instances' origins, on a coarse grid so that small scenes keep their coordinates.
pub fn anchor_of(world: &World) -> DVec3 {
    const GRID: f64 = 250.0;
    let origins = || world.instances.iter().map(|instance| instance.world_from_shape.translation);
    let middle = origins()
        .reduce(DVec3::min)
        .zip(origins().reduce(DVec3::max))
        .map(|(low, high)| low.midpoint(high));
    (middle.unwrap_or_default() / GRID).round() * GRID
}
