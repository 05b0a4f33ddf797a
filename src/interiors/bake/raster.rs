//! Makes what the `raster` baseline reads: a room's LODs in clusters, and its lamps' shadow maps.

use std::sync::Arc;

use anyhow::Result;
use glam::{UVec3, Vec3};

use super::lods::{Simplified, Simplify, lods};
use super::on_gpu::RasterOnGpu;
use crate::gpu::{Access, Buffer, ConstantsSet, Gpu};
use crate::interiors::kind_on_gpu::KindOnGpu;
use crate::interiors::layout::{
    BakeJob, GpuMesh, GpuRasterKind, GpuRoomCluster, GpuTriangle, RASTER_LODS,
    ROOM_CLUSTER_TRIANGLES, ShadowMapArgs,
};
use crate::interiors::shaders;
use crate::mesh::{Alpha, Mesh};

const WORDS_AT_ONCE: u32 = 1 << 18;

/// The tables of all the LODs of all the parts.
#[derive(Default)]
struct Tables {
    corners: Vec<[u32; 3]>,
    records: Vec<GpuTriangle>,
    sources: Vec<u32>,
    /// For each LOD, the solid and the clear ones.
    clusters: [[Vec<GpuRoomCluster>; 2]; RASTER_LODS as usize],
}

pub fn bake(
    gpu: &Arc<Gpu>,
    room: &KindOnGpu,
    shadow_side: u32,
    simplify: Simplify,
) -> Result<RasterOnGpu> {
    let (mut tables, mut meshes) = (Tables::default(), Vec::new());
    for (index, (part, mesh, records)) in (0..).zip(room.parts()) {
        let mut places = vec![0; records.len()];
        (0..).zip(&part.mesh.order).for_each(|(place, &source)| places[source as usize] = place);
        for (lod, triangles) in lods(&mesh, simplify).into_iter().enumerate() {
            let material = |it: &Simplified| {
                &mesh.materials[mesh.triangles[it.source as usize].material as usize]
            };
            let (clear, solid): (Vec<_>, Vec<_>) =
                triangles.iter().partition(|it| material(it).is_clear());
            for (layer, triangles) in [solid, clear].into_iter().enumerate() {
                for cluster in
                    in_space_order(&mesh, triangles).chunks(ROOM_CLUSTER_TRIANGLES as usize)
                {
                    let (centre, radius) = sphere_around(&mesh, cluster);
                    let is_cut_out = |it| matches!(material(it).alpha, Alpha::Mask(_));
                    tables.clusters[lod][layer].push(GpuRoomCluster {
                        centre,
                        radius,
                        first_triangle: tables.corners.len() as u32,
                        triangle_count: cluster.len() as u32,
                        mesh: index,
                        has_cut_outs: cluster.iter().any(is_cut_out).into(),
                    });
                    tables.corners.extend(cluster.iter().map(|it| it.corners));
                    tables.records.extend(cluster.iter().map(|it| records[it.source as usize]));
                    tables.sources.extend(cluster.iter().map(|it| places[it.source as usize]));
                }
            }
        }
        meshes.push(part.mesh.record());
    }
    tables.upload(gpu, meshes, shadow_maps(gpu, room, shadow_side)?, shadow_side)
}

impl Tables {
    fn upload(
        &self,
        gpu: &Arc<Gpu>,
        meshes: Vec<GpuMesh>,
        shadow_maps: Buffer,
        shadow_side: u32,
    ) -> Result<RasterOnGpu> {
        let (corners, records) =
            (Buffer::with(gpu, &self.corners)?, Buffer::with(gpu, &self.records)?);
        let with_lods =
            |mesh| GpuMesh { indices: (&corners).into(), triangles: (&records).into(), ..mesh };
        let meshes = Buffer::with(gpu, &meshes.into_iter().map(with_lods).collect::<Vec<_>>())?;
        let runs = self.clusters.as_flattened();
        let (clusters, sources) =
            (Buffer::with(gpu, &runs.concat())?, Buffer::with(gpu, &self.sources)?);
        let kind = GpuRasterKind {
            meshes: (&meshes).into(),
            sources: (&sources).into(),
            clusters: (&clusters).into(),
            starts: std::array::from_fn(|run| runs[..run].iter().map(|run| run.len() as u32).sum()),
            shadow_maps: (&shadow_maps).into(),
            shadow_side,
        };
        let _tables = [corners, records, meshes, clusters, sources, shadow_maps];
        Ok(RasterOnGpu { record: Buffer::with(gpu, &[kind])?, _tables })
    }
}

/// Sorts triangles along a Morton curve, so that a run of them is compact.
fn in_space_order(mesh: &Mesh, mut triangles: Vec<Simplified>) -> Vec<Simplified> {
    const BITS: u32 = 10;
    let [low, high] = mesh.bounds().unwrap_or_default();
    let steps_per_metre = ((1 << BITS) - 1) as f32 / (high - low).max_element().max(1e-6);
    triangles.sort_by_cached_key(|triangle| {
        let sum: Vec3 =
            triangle.corners.iter().map(|&at| mesh.vertices[at as usize].position).sum();
        let steps = ((sum / 3.0 - low) * steps_per_metre).as_uvec3();
        let digit = |bit: u32| ((steps >> bit) & UVec3::ONE).dot(UVec3::new(1, 2, 4)) << (3 * bit);
        (0..BITS).map(digit).sum::<u32>()
    });
    triangles
}

fn sphere_around(mesh: &Mesh, triangles: &[Simplified]) -> (Vec3, f32) {
    let points =
        || triangles.iter().flat_map(|it| it.corners).map(|at| mesh.vertices[at as usize].position);
    let centre = points().fold(Vec3::MAX, Vec3::min).midpoint(points().fold(Vec3::MIN, Vec3::max));
    (centre, points().map(|point| point.distance(centre)).fold(0.0, f32::max))
}

fn shadow_maps(gpu: &Arc<Gpu>, room: &KindOnGpu, side: u32) -> Result<Buffer> {
    let words = room.record.traced_lamp_count * side * side / 2;
    let mut maps = Buffer::new::<u32>(gpu, words as usize)?;
    let args = ShadowMapArgs { texels: (&maps).into(), side };
    gpu.submit(|commands| {
        let job = BakeJob { kind: room.record, ..BakeJob::default() };
        commands.set_constants(ConstantsSet::Interiors, &job)?;
        commands.in_pieces(0..words, WORDS_AT_ONCE, |commands, piece| {
            commands.trace(&shaders::RASTER_SHADOW_MAPS, piece, &args, Access::writing(&mut maps))
        })
    })?;
    Ok(maps)
}
