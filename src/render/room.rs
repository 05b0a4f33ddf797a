//! A kind of room on the GPU: its triangles, lamps and acceleration structure, built once.

use std::sync::Arc;

use anyhow::Result;
use glam::Affine3A;

use super::layout::{
    GpuEmitter, GpuLight, GpuRoomKind, TAG_SCREEN, TAG_SHELL, TERM_GROUND, TERM_LAMPS,
    TERM_SCREENS, TERM_SKY, luminance,
};
use super::mesh::MeshOnGpu;
use super::textures::Textures;
use crate::gpu::{Buffer, Gpu, Placement, Structure};
use crate::scene::mesh::Mesh;
use crate::scene::room::RoomKind;

pub struct RoomOnGpu {
    pub record: GpuRoomKind,
    _structure: Structure,
    _mesh: MeshOnGpu,
    _tables: [Buffer; 3],
}

impl RoomOnGpu {
    pub fn new(gpu: &Arc<Gpu>, textures: &mut Textures, kind: &RoomKind) -> Result<Self> {
        let is_screen = |index: usize| {
            kind.mesh.materials[kind.mesh.triangles[index].material as usize].is_screen()
        };
        let mesh = MeshOnGpu::new(gpu, textures, &kind.mesh, |index| {
            (if kind.is_shell[index] { TAG_SHELL } else { 0 })
                | if is_screen(index) { TAG_SCREEN } else { 0 }
        })?;
        let placement = Placement::new(&mesh.structure, Affine3A::IDENTITY, 0);
        let structure = Structure::of_placements(gpu, &[placement])?;
        let mut lamps: Vec<GpuLight> = kind.lamps.iter().map(GpuLight::from).collect();
        lamps.sort_by(|a, b| luminance(b.candela).total_cmp(&luminance(a.candela)));
        let (emitters, emitter_weight) = emitters(&kind.mesh, &mesh.order);
        let has_screens = (0..kind.mesh.triangles.len()).any(is_screen);
        let tables = [
            Buffer::with(gpu, &[mesh.record()])?,
            Buffer::with(gpu, &lamps)?,
            Buffer::with(gpu, &emitters)?,
        ];
        let record = GpuRoomKind {
            structure: structure.address().into(),
            mesh: (&tables[0]).into(),
            lamps: (&tables[1]).into(),
            emitters: (&tables[2]).into(),
            lamp_count: lamps.len() as u32,
            emitter_count: emitters.len() as u32,
            emitter_weight,
            terms: 1 << TERM_SKY
                | 1 << TERM_GROUND
                | 1 << TERM_LAMPS
                | u32::from(has_screens) << TERM_SCREENS,
            size: kind.size,
        };
        Ok(Self { record, _structure: structure, _mesh: mesh, _tables: tables })
    }
}

/// The emissive triangles, to be picked by area times luminance, and the sum of that.
fn emitters(mesh: &Mesh, order: &[u32]) -> (Vec<GpuEmitter>, f32) {
    let mut emitters = Vec::new();
    let mut total = 0.0;
    for (index, &source) in order.iter().enumerate() {
        let triangle = &mesh.triangles[source as usize];
        let [a, b, c] = mesh.positions(triangle);
        let weight = 0.5
            * (b - a).cross(c - a).length()
            * luminance(mesh.materials[triangle.material as usize].emissive);
        if weight > 0.0 {
            total += weight;
            emitters.push(GpuEmitter { triangle: index as u32, cumulative_share: total });
        }
    }
    emitters.iter_mut().for_each(|emitter| emitter.cumulative_share /= total);
    (emitters, total)
}
