//! A kind of room on the GPU: its triangles, lamps and BLASes and TLASes, which are built once.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use glam::{Affine3A, Vec3};

use super::kind::{Mover, RoomKind};
use super::layout::{
    GpuEmitter, GpuLight, GpuMover, GpuPose, GpuRoomKind, GpuTriangle, ROUGHEST_MIRROR, TAG_CLEAR,
    TAG_SCREEN, TAG_SHELL, TERM_GROUND, TERM_LAMPS, TERM_SCREENS, TERM_SKY, TRACED_LAMPS,
};
use super::variation;
use crate::gpu::{
    Buffer, Commands, Gpu, MeshOnGpu, MeshSource, Textures, Tlas, TlasInstance, gpu_triangle,
};
use crate::mesh::{Material, Mesh, luminance};

pub struct KindOnGpu {
    pub source: Arc<RoomKind>,
    pub record: GpuRoomKind,
    _tlases: Vec<Tlas>,
    parts: Vec<Part>,
    _tables: Vec<Buffer>,
}

/// What stands still in a room, or one of its movers. Each has a BLAS.
pub struct Part {
    first_triangle: usize,
    pub mesh: MeshOnGpu,
    bounds: [Vec3; 2],
}

impl KindOnGpu {
    /// All BLASes are built in one submission, and all TLASes in another.
    pub fn all(
        gpu: &Arc<Gpu>,
        textures: &mut Textures,
        kinds: &[Arc<RoomKind>],
    ) -> Result<Vec<Self>> {
        let mut excerpts = Vec::new();
        for kind in kinds {
            let still = 0..kind
                .movers
                .first()
                .map_or(kind.mesh.triangles.len(), |first| first.triangles.start);
            let ranges = std::iter::once(still)
                .chain(kind.movers.iter().map(|mover| mover.triangles.clone()));
            excerpts.extend(ranges.map(|range| (kind, range.start, excerpt(&kind.mesh, range))));
        }
        let sources = excerpts.iter().map(|(kind, first, mesh)| {
            let tag_of = move |index: usize| own_tag(kind, first + index);
            MeshSource { mesh, tag_of: Box::new(tag_of), meets_rays: true }
        });
        let meshes = MeshOnGpu::all(gpu, textures, sources)?;
        let mut parts = meshes.into_iter().zip(&excerpts).map(|(mesh, (_, first, source))| Part {
            first_triangle: *first,
            mesh,
            bounds: source.bounds().unwrap_or_default(),
        });
        let mut commands = gpu.record()?;
        let uploaded = kinds.iter().map(|kind| {
            Self::new(&mut commands, kind, parts.by_ref().take(1 + kind.movers.len()).collect())
        });
        let uploaded = uploaded.collect::<Result<_>>()?;
        commands.submit()?;
        Ok(uploaded)
    }

    /// Each triangle in the GPU's order: its part and its index there, and its index in the room's mesh.
    pub fn triangles(&self) -> impl Iterator<Item = ([u32; 2], usize)> {
        (0..).zip(&self.parts).flat_map(|(index, part)| {
            let sources =
                part.mesh.order.iter().map(|&source| part.first_triangle + source as usize);
            (0..).map(move |triangle| [index, triangle]).zip(sources)
        })
    }

    /// Each part, with its triangles as they were uploaded and each one's record on the GPU.
    pub fn parts(&self) -> impl Iterator<Item = (&Part, Cow<'_, Mesh>, Vec<GpuTriangle>)> {
        self.parts.iter().map(|part| {
            let (first, count) = (part.first_triangle, part.mesh.order.len());
            let mesh = excerpt(&self.source.mesh, first..first + count);
            let record = |index| gpu_triangle(&mesh, index, own_tag(&self.source, first + index));
            let records = (0..count).map(record).collect();
            (part, mesh, records)
        })
    }

    fn new(commands: &mut Commands, kind: &Arc<RoomKind>, parts: Vec<Part>) -> Result<Self> {
        let (gpu, mut tlases, mut tables) = (&commands.gpu.clone(), Vec::new(), Vec::new());
        let mut tlas_of = |range: Range<usize>| {
            let instance = |index: usize| {
                TlasInstance::new(&parts[index].mesh.blas, Affine3A::IDENTITY, index as u32)
            };
            let tlas = Tlas::build(commands, &range.map(instance).collect::<Vec<_>>())?;
            anyhow::Ok(tlases.push_mut(tlas).address())
        };
        let mut keep = |table: Buffer| {
            let address = (&table).into();
            tables.push(table);
            address
        };

        let tlas = tlas_of(0..parts.len())?;
        let static_tlas = if kind.movers.is_empty() { tlas } else { tlas_of(0..1)? };
        let mut movers = Vec::new();
        for (index, mover) in (1..).zip(&kind.movers) {
            let [low, high] = parts[index].bounds;
            movers.push(GpuMover {
                tlas: tlas_of(index..index + 1)?,
                poses: keep(Buffer::with(gpu, &poses(mover))?),
                pose_count: mover.motion.rest_from_posed.len() as u32,
                seconds: mover.motion.seconds,
                rest_phase: mover.motion.rest_phase([low, high]),
                low: low - BOUNDS_MARGIN,
                high: high + BOUNDS_MARGIN,
                first_triangle: mover.triangles.start as u32,
            });
        }
        let (lamps, traced_lamp_count) = lamps(kind);
        let has = |test: fn(&Material) -> bool| kind.mesh.materials.iter().any(test);
        let (emitters, emitter_weight) = emitters(&kind.mesh, &parts);
        let meshes: Vec<_> = parts.iter().map(|part| part.mesh.record()).collect();
        let people =
            Vec::from_iter(kind.people.iter().enumerate().map(|(index, it)| it.record(index)));
        let (varied_albedos, varied_shares) =
            variation::classes(&kind.mesh, &parts[0].mesh.albedos);
        let record = GpuRoomKind {
            tlas,
            static_tlas,
            meshes: keep(Buffer::with(gpu, &meshes)?),
            movers: keep(Buffer::with(gpu, &movers)?),
            lamps: keep(Buffer::with(gpu, &lamps)?),
            emitters: keep(Buffer::with(gpu, &emitters)?),
            people: keep(Buffer::with(gpu, &people)?),
            person_count: people.len() as u32,
            mover_count: movers.len() as u32,
            lamp_count: lamps.len() as u32,
            traced_lamp_count,
            has_clear: has(Material::is_clear).into(),
            has_layers: has(|material| material.is_clear() || material.extensions.add_layers())
                .into(),
            has_mirrors: has(may_be_mirror).into(),
            emitter_count: emitters.len() as u32,
            emitter_weight,
            terms: 1 << TERM_SKY
                | 1 << TERM_GROUND
                | 1 << TERM_LAMPS
                | u32::from(has(Material::is_screen)) << TERM_SCREENS,
            is_open_plan: kind.is_open_plan.into(),
            is_prelit: has(|material| material.prelit).into(),
            varied_albedos,
            varied_shares,
            size: kind.size,
        };
        Ok(Self { source: kind.clone(), record, _tlases: tlases, parts, _tables: tables })
    }
}

/// Whether any part of a material is smooth metal. A mirror covers many texels, so few are read.
fn may_be_mirror(material: &Material) -> bool {
    const TEXELS_READ: usize = 4096;
    let is_mirror = |[_, rough, metal, _]: [u8; 4]| {
        material.roughness * f32::from(rough) < 255.0 * ROUGHEST_MIRROR
            && material.metallic * f32::from(metal) > 127.0
    };
    material.metallic_roughness_texture.as_ref().map_or(is_mirror([255; 4]), |texture| {
        let texels = texture.image.pixels();
        let step = (texels.len() / TEXELS_READ) | 1;
        texels.step_by(step).any(|texel| is_mirror(texel.0))
    })
}

/// The `TAG_` bits that only a room's triangles have.
fn own_tag(kind: &RoomKind, triangle: usize) -> u32 {
    let material = &kind.mesh.materials[kind.mesh.triangles[triangle].material as usize];
    (if kind.is_shell[triangle] { TAG_SHELL } else { 0 })
        | if material.is_screen() { TAG_SCREEN } else { 0 }
        | if material.is_clear() { TAG_CLEAR } else { 0 }
}

/// Metres around a mover, so that rounding loses no ray that meets a face on its bounds.
const BOUNDS_MARGIN: f32 = 1e-3;

/// Some of a mesh's triangles, with the run of vertices that they use, and all its materials.
fn excerpt(mesh: &Mesh, triangles: Range<usize>) -> Cow<'_, Mesh> {
    if triangles.len() == mesh.triangles.len() {
        return Cow::Borrowed(mesh);
    }
    let mut triangles = mesh.triangles[triangles].to_vec();
    let corners = || triangles.iter().flat_map(|triangle| triangle.corners);
    let (first, end) = (corners().min().unwrap_or(0), corners().max().map_or(0, |last| last + 1));
    triangles
        .iter_mut()
        .flat_map(|triangle| &mut triangle.corners)
        .for_each(|corner| *corner -= first);
    let vertices = mesh.vertices[first as usize..end as usize].to_vec();
    Cow::Owned(Mesh { vertices, triangles, materials: mesh.materials.clone() })
}

/// The lamps in the GPU's order, and how many of the first get shadow rays. One ray cannot find a
/// soft shadow, so those are points.
pub fn lamps(kind: &RoomKind) -> (Vec<GpuLight>, u32) {
    let mut lamps: Vec<_> =
        kind.sized_lamps().map(|(lamp, radius)| GpuLight { radius, ..(&lamp).into() }).collect();
    lamps.sort_by(|a, b| luminance(b.candela).total_cmp(&luminance(a.candela)));
    let mut count = 0;
    let (traced, baked): (Vec<_>, Vec<_>) = lamps.into_iter().partition(|lamp| {
        let is_traced = lamp.radius == 0.0 && count < TRACED_LAMPS;
        count += u32::from(is_traced);
        is_traced
    });
    ([traced, baked].concat(), count)
}

fn poses(mover: &Mover) -> Vec<GpuPose> {
    let pose = |map: &Option<Affine3A>| {
        map.map_or_else(GpuPose::default, |map| bytemuck::cast(map.to_cols_array()))
    };
    mover.motion.rest_from_posed.iter().map(pose).collect()
}

/// The emissive triangles with a CDF by area times luminance, and the total of that weight.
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
