//! The `cubemap` layout: a room seen from its middle, with each wall filling one face.

use anyhow::Result;
use ddsfile::{AlphaMode, Caps2, D3D10ResourceDimension, Dds, DxgiFormat, NewDxgiParams};
use glam::{Mat3, Vec3};
use half::f16;
use image::{Rgb, RgbImage};
use serde::Serialize;

use super::File;
use super::tone::display;
use super::tracer::{Lighting, Tracer, Whites};
use crate::interiors::bake::{Snapshot, SnapshotTexel};

const VERSION: u32 = 1;
/// Furniture within this many metres of the middle, such as a pendant lamp, would cover a whole wall.
const CLEARANCE: f32 = 0.6;
/// Rays start on a copy of each wall that is shrunk by this factor about the middle.
const SHRINK: f32 = 0.01;

/// A cube's faces in Direct3D's order, which all engines share: each one's normal, right and down.
const FACES: [[Vec3; 3]; 6] = [
    [Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y],
    [Vec3::NEG_X, Vec3::Z, Vec3::NEG_Y],
    [Vec3::Y, Vec3::X, Vec3::Z],
    [Vec3::NEG_Y, Vec3::X, Vec3::NEG_Z],
    [Vec3::Z, Vec3::X, Vec3::NEG_Y],
    [Vec3::NEG_Z, Vec3::NEG_X, Vec3::NEG_Y],
];
/// From each engine's axes to room space. In both, forward is into the room.
const ROOM_FROM_UNITY: Mat3 = Mat3::from_cols(Vec3::X, Vec3::Y, Vec3::NEG_Z);
const ROOM_FROM_UNREAL: Mat3 = Mat3::from_cols(Vec3::NEG_Z, Vec3::X, Vec3::Y);

#[derive(Serialize)]
struct Description<'a> {
    version: u32,
    room: &'a str,
    size: Vec3,
    tile: u32,
    #[serde(flatten)]
    whites: Whites,
}

pub fn files(room: &str, tracer: &Tracer) -> Result<Vec<File>> {
    let side = tracer.side;
    let cube = |axes: Mat3| -> Result<Vec<Vec<SnapshotTexel>>> {
        let face =
            |face: &[Vec3; 3]| tracer.trace(&snapshot(tracer.room_size, face.map(|it| axes * it)));
        FACES.iter().map(face).collect()
    };
    let (for_unity, for_unreal) = (cube(ROOM_FROM_UNITY)?, cube(ROOM_FROM_UNREAL)?);
    let (whites, mut files) = (Whites::suiting(for_unity.iter().flatten()), Vec::new());
    for lighting in Lighting::BOTH {
        let stem = format!("cubemap{}", lighting.suffix());
        let strip = RgbImage::from_fn(6 * side, side, |x, y| {
            let texel = &for_unity[(x / side) as usize][(y * side + x % side) as usize];
            Rgb(display(whites.expose(lighting, texel)))
        });
        files.push(File::picture(&format!("{stem}.png"), strip)?);
        let texels = for_unreal.iter().flatten().map(|texel| whites.expose(lighting, texel));
        files.push(File { name: format!("{stem}.dds"), bytes: dds(side, texels)? });
    }
    let description =
        Description { version: VERSION, room, size: tracer.room_size, tile: side, whites };
    files.push(File::json("cubemap.json", &description)?);
    Ok(files)
}

/// A room's model has no front, so that face is the back one, turned round. Unreal's node shows it
/// when it turns rooms at random. It keeps its furniture, behind which the wall is black.
fn snapshot(size: Vec3, face: [Vec3; 3]) -> Snapshot {
    let is_front = face[0] == Vec3::Z;
    let turn = if is_front { Vec3::new(-1.0, 1.0, -1.0) } else { Vec3::ONE };
    let [ahead, right, down] = face.map(|axis| axis * turn * size * SHRINK);
    Snapshot {
        corner: Vec3::new(0.0, size.y, -size.z) / 2.0 + (ahead - right - down) / 2.0,
        right,
        down,
        camera_distance: ahead.length() / 2.0,
        furniture: CLEARANCE..f32::MAX,
        shows_shell: true,
    }
}

fn dds(side: u32, texels: impl Iterator<Item = Vec3>) -> Result<Vec<u8>> {
    let mut dds = Dds::new_dxgi(NewDxgiParams {
        height: side,
        width: side,
        depth: None,
        format: DxgiFormat::R16G16B16A16_Float,
        mipmap_levels: None,
        array_layers: Some(6),
        caps2: Some(Caps2::CUBEMAP | Caps2::CUBEMAP_ALLFACES),
        is_cubemap: true,
        resource_dimension: D3D10ResourceDimension::Texture2D,
        alpha_mode: AlphaMode::Opaque,
    })?;
    let parts = texels.flat_map(|texel| texel.min(Vec3::splat(6e4)).extend(1.0).to_array());
    dds.data = parts.flat_map(|part| f16::from_f32(part).to_le_bytes()).collect();
    let mut bytes = Vec::new();
    dds.write(&mut bytes)?;
    Ok(bytes)
}
