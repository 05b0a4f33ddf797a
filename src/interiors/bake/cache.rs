//! Bakes on disk, named by a hash of all that went into them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use blake3::Hasher;

use super::data::Bake;
use crate::gpu::{Gpu, disk_cache};
use crate::interiors::RoomKind;
use crate::mesh::{Material, Texture, Triangle, Vertex};

/// Where this room's bake belongs. Devices round differently, so each has its own, and a warm
/// cache never changes a picture.
pub fn entry(folder: &Path, gpu: &Gpu, kind: &RoomKind, side: u32, is_finer: bool) -> PathBuf {
    let mut hasher = Hasher::new();
    // The build hashes every source file that the interiors can reach. That stands in for a version,
    // which could be forgotten.
    hasher.update(env!("LAMPLIGHT_BAKER_HASH").as_bytes());
    hasher.update(format!("{side} {is_finer} {:?} {:?}", gpu.info(), gpu.backend()).as_bytes());
    hash_room(&mut hasher, gpu, kind);
    folder.join(format!("{}.bake", &hasher.finalize().to_hex()[..32]))
}

/// `None` if there is no such entry; an error if it is damaged.
pub fn load(entry: &Path) -> Result<Option<Bake>> {
    if !entry.is_file() {
        return Ok(None);
    }
    Bake::decode(&disk_cache::read(entry)?).map(Some)
}

pub fn store(entry: &Path, bake: &Bake) -> Result<()> {
    disk_cache::write(entry, &bake.encode()?).context("could not keep a bake in the cache")
}

/// Hashes all that a bake depends on. The struct patterns name every field, so that a new field
/// cannot be left out unnoticed.
fn hash_room(hasher: &mut Hasher, gpu: &Gpu, kind: &RoomKind) {
    let RoomKind {
        name: _,
        size,
        mesh,
        is_shell,
        lamps,
        lamp_radii,
        movers,
        people: _,
        is_open_plan,
    } = kind;
    // A bake shows the rest pose, and no people.
    let movers: Vec<_> = movers.iter().map(|mover| &mover.triangles).collect();
    let counts = (mesh.vertices.len(), mesh.triangles.len());
    hasher.update(
        format!("{size:?} {lamps:?} {lamp_radii:?} {movers:?} {counts:?} {is_open_plan}")
            .as_bytes(),
    );
    for vertices in mesh.vertices.chunks(4096) {
        let numbers =
            vertices.iter().map(|&Vertex { position, normal, uv, second_uv, tangent, colour }| {
                [
                    position.extend(uv.x),
                    normal.extend(uv.y),
                    second_uv.extend(0.0).extend(0.0),
                    tangent,
                    colour,
                ]
            });
        hasher.update(bytemuck::cast_slice(&numbers.collect::<Vec<_>>()));
    }
    let triangles = mesh.triangles.iter().zip(is_shell).map(
        |(&Triangle { corners: [a, b, c], material }, &is_shell)| {
            [a, b, c, material, is_shell.into()]
        },
    );
    hasher.update(bytemuck::cast_slice(&triangles.collect::<Vec<_>>()));

    // Many materials may share one large picture, which is hashed once and described by that hash.
    let (mut pictures, blank) = (HashMap::new(), Arc::new(image::RgbaImage::new(0, 0)));
    for material in &mesh.materials {
        let mut described: Material = material.clone();
        for Texture { image, .. } in described.textures_mut() {
            let hash = pictures.entry(Arc::as_ptr(image)).or_insert_with(|| blake3::hash(image));
            let (size, is_compressed) = (image.dimensions(), gpu.compresses(image));
            hasher.update(format!("{hash} {size:?} {is_compressed}").as_bytes());
            *image = blank.clone();
        }
        hasher.update(format!("{described:?}").as_bytes());
    }
}
