//! A kind of room on the GPU: its triangles, lamps and acceleration structures, built once.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use glam::{Affine3A, Vec3};

use super::layout::{
    GpuEmitter, GpuLight, GpuMover, GpuPose, GpuRoomKind, TAG_SCREEN, TAG_SHELL, TERM_GROUND,
    TERM_LAMPS, TERM_SCREENS, TERM_SKY, luminance,
};
use super::mesh::MeshOnGpu;
use super::textures::Textures;
use crate::gpu::{Buffer, Gpu, Placement, Structure};
use crate::interiors::{Mover, RoomKind};
use crate::mesh::{Material, Mesh};

pub struct RoomOnGpu {
    pub record: GpuRoomKind,
    _structures: Vec<Structure>,
    _parts: Vec<Part>,
    _tables: Vec<Buffer>,
}

/// What stands still in a room, or one of its movers.
struct Part {
    first_triangle: usize,
    mesh: MeshOnGpu,
    bounds: [Vec3; 2],
}

impl Part {
    fn new(
        gpu: &Arc<Gpu>,
        textures: &mut Textures,
        kind: &RoomKind,
        triangles: Range<usize>,
    ) -> Result<Self> {
        let (first_triangle, part) = (triangles.start, excerpt(&kind.mesh, triangles));
        let mesh = MeshOnGpu::new(gpu, textures, &part, |index| {
            let is_screen = part.materials[part.triangles[index].material as usize].is_screen();
            (if kind.is_shell[first_triangle + index] { TAG_SHELL } else { 0 })
                | if is_screen { TAG_SCREEN } else { 0 }
        })?;
        Ok(Self { first_triangle, mesh, bounds: part.bounds().unwrap_or_default() })
    }
}

impl RoomOnGpu {
    pub fn new(gpu: &Arc<Gpu>, textures: &mut Textures, kind: &RoomKind) -> Result<Self> {
        let still =
            0..kind.movers.first().map_or(kind.mesh.triangles.len(), |first| first.triangles.start);
        let ranges =
            std::iter::once(still).chain(kind.movers.iter().map(|mover| mover.triangles.clone()));
        let parts: Vec<Part> =
            ranges.map(|range| Part::new(gpu, textures, kind, range)).collect::<Result<_>>()?;
        let structure_of = |range: Range<usize>| {
            let place = |index: usize| {
                Placement::new(&parts[index].mesh.structure, Affine3A::IDENTITY, index as u32)
            };
            Structure::of_placements(gpu, &range.map(place).collect::<Vec<_>>())
        };
        let (mut structures, mut tables) = (Vec::new(), Vec::new());
        let mut keep_structure = |structure: Structure| {
            let address = structure.address().into();
            structures.push(structure);
            address
        };
        let mut keep = |table: Buffer| {
            let address = (&table).into();
            tables.push(table);
            address
        };

        let structure = keep_structure(structure_of(0..parts.len())?);
        let still_structure =
            if kind.movers.is_empty() { structure } else { keep_structure(structure_of(0..1)?) };
        let mut movers = Vec::new();
        for (index, mover) in (1..).zip(&kind.movers) {
            let [low, high] = parts[index].bounds;
            movers.push(GpuMover {
                structure: keep_structure(structure_of(index..index + 1)?),
                poses: keep(Buffer::with(gpu, &poses(mover))?),
                pose_count: mover.motion.rest_from_posed.len() as u32,
                seconds: mover.motion.seconds,
                rest_phase: mover.motion.rest_phase([low, high]),
                low: low - BOUNDS_MARGIN,
                high: high + BOUNDS_MARGIN,
            });
        }
        let mut lamps: Vec<GpuLight> = kind.lamps.iter().map(GpuLight::from).collect();
        lamps.sort_by(|a, b| luminance(b.candela).total_cmp(&luminance(a.candela)));
        let (emitters, emitter_weight) = emitters(&kind.mesh, &parts);
        let meshes: Vec<_> = parts.iter().map(|part| part.mesh.record()).collect();
        let has_screens = kind.mesh.materials.iter().any(Material::is_screen);
        let record = GpuRoomKind {
            structure,
            still_structure,
            meshes: keep(Buffer::with(gpu, &meshes)?),
            movers: keep(Buffer::with(gpu, &movers)?),
            lamps: keep(Buffer::with(gpu, &lamps)?),
            emitters: keep(Buffer::with(gpu, &emitters)?),
            mover_count: movers.len() as u32,
            lamp_count: lamps.len() as u32,
            emitter_count: emitters.len() as u32,
            emitter_weight,
            terms: 1 << TERM_SKY
                | 1 << TERM_GROUND
                | 1 << TERM_LAMPS
                | u32::from(has_screens) << TERM_SCREENS,
            size: kind.size,
        };
        Ok(Self { record, _structures: structures, _parts: parts, _tables: tables })
    }
}

/// Metres around a mover, so that rounding loses no ray that meets a face on its bounds.
const BOUNDS_MARGIN: f32 = 1e-3;

/// Some of a mesh's triangles, with the run of vertices that they use, and all its materials.
fn excerpt(mesh: &Mesh, triangles: Range<usize>) -> Mesh {
    let mut triangles = mesh.triangles[triangles].to_vec();
    let corners = || triangles.iter().flat_map(|triangle| triangle.corners);
    let (first, end) = (corners().min().unwrap_or(0), corners().max().map_or(0, |last| last + 1));
    triangles
        .iter_mut()
        .flat_map(|triangle| &mut triangle.corners)
        .for_each(|corner| *corner -= first);
    let vertices = mesh.vertices[first as usize..end as usize].to_vec();
    Mesh { vertices, triangles, materials: mesh.materials.clone() }
}

fn poses(mover: &Mover) -> Vec<GpuPose> {
    let pose = |map: &Option<Affine3A>| {
        map.map_or_else(GpuPose::default, |map| bytemuck::cast(map.to_cols_array()))
    };
    mover.motion.rest_from_posed.iter().map(pose).collect()
}

/// The emissive triangles, to be picked by area times luminance, and the sum of that.
fn emitters(mesh: &Mesh, parts: &[Part]) -> (Vec<GpuEmitter>, f32) {
    let mut emitters = Vec::new();
    let mut total = 0.0;
    for (part_index, part) in (0..).zip(parts) {
        for (index, &source) in (0..).zip(&part.mesh.order) {
            let triangle = &mesh.triangles[part.first_triangle + source as usize];
            let [a, b, c] = mesh.positions(triangle);
            let weight = 0.5
                * (b - a).cross(c - a).length()
                * luminance(mesh.materials[triangle.material as usize].emissive);
            if weight > 0.0 {
                total += weight;
                emitters.push(GpuEmitter {
                    mesh: part_index,
                    triangle: index,
                    cumulative_share: total,
                });
            }
        }
    }
    emitters.iter_mut().for_each(|emitter| emitter.cumulative_share /= total);
    (emitters, total)
}
