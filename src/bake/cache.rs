//! Bakes on disk, named by a hash of all that went into them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use blake3::Hasher;

use crate::gpu::Gpu;
use crate::interiors::RoomKind;
use crate::interiors::layers::Bake;
use crate::mesh::{Material, Texture};
use crate::render::shaders::BAKE_CODE;

/// The Rust that decides what a bake holds. Its text stands in for a version, which could be forgotten.
const BAKER_SOURCE: &[&str] = &[
    include_str!("mod.rs"),
    include_str!("atlases.rs"),
    include_str!("boxes.rs"),
    include_str!("grid.rs"),
    include_str!("light.rs"),
    include_str!("rays.rs"),
    include_str!("tiles.rs"),
    include_str!("../interiors/layers.rs"),
    include_str!("../interiors/texels.rs"),
    include_str!("../render/room.rs"),
    include_str!("../render/textures.rs"),
];

/// `LAMPLIGHT_CACHE`, or else the user's cache folder.
pub fn default_folder() -> PathBuf {
    let moved = std::env::var_os("LAMPLIGHT_CACHE").filter(|folder| !folder.is_empty());
    moved.map_or_else(
        || dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("lamplight"),
        PathBuf::from,
    )
}

/// Where this room's bake belongs. Devices round differently, so each has its own, and a warm
/// cache never changes a picture.
pub fn entry(folder: &Path, gpu: &Gpu, kind: &RoomKind, side: u32) -> PathBuf {
    let mut hasher = Hasher::new();
    for source in BAKER_SOURCE {
        hasher.update(source.as_bytes());
    }
    hasher.update(format!("{BAKE_CODE} {side} {:?} {:?}", gpu.info(), gpu.backend()).as_bytes());
    hash_room(&mut hasher, kind);
    folder.join(format!("{}.bake", &hasher.finalize().to_hex()[..32]))
}

/// `None` if there is no such entry; an error if it is damaged.
pub fn load(entry: &Path) -> Result<Option<Bake>> {
    if !entry.is_file() {
        return Ok(None);
    }
    Bake::decode(&std::fs::read(entry)?).map(Some)
}

pub fn store(entry: &Path, bake: &Bake) -> Result<()> {
    crate::files::write_whole(entry, &bake.encode()?).context("could not keep a bake in the cache")
}

fn hash_room(hasher: &mut Hasher, kind: &RoomKind) {
    let mesh = &kind.mesh;
    hasher.update(
        format!(
            "{:?} {:?} {} {}",
            kind.size,
            kind.lamps,
            mesh.vertices.len(),
            mesh.triangles.len()
        )
        .as_bytes(),
    );
    let vertices = mesh.vertices.iter().flat_map(|vertex| {
        let second_uv = vertex.second_uv.extend(0.0).extend(0.0);
        [
            vertex.position.extend(vertex.uv.x),
            vertex.normal.extend(vertex.uv.y),
            vertex.colour,
            second_uv,
        ]
    });
    hasher.update(bytemuck::cast_slice(&vertices.collect::<Vec<_>>()));
    let triangles = mesh.triangles.iter().zip(&kind.is_shell).map(|(triangle, &is_shell)| {
        let [a, b, c] = triangle.corners;
        [a, b, c, triangle.material, is_shell.into()]
    });
    hasher.update(bytemuck::cast_slice(&triangles.collect::<Vec<_>>()));

    // Many materials may share one large picture.
    let mut pictures = HashMap::new();
    let mut describe = |texture: &Option<Texture>| {
        texture.as_ref().map(|Texture { image, wrap, texture_from_uv, on_second_uv, nearest }| {
            let hash = pictures.entry(Arc::as_ptr(image)).or_insert_with(|| blake3::hash(image));
            format!(
                "{hash} {:?} {wrap:?} {texture_from_uv:?} {on_second_uv} {nearest}",
                image.dimensions()
            )
        })
    };
    for material in &mesh.materials {
        let Material {
            base_colour, base_colour_texture, emissive, emissive_texture, alpha, ..
        } = material;
        let textures = [describe(base_colour_texture), describe(emissive_texture)];
        hasher.update(
            format!(
                "{base_colour:?} {emissive:?} {alpha:?} {} {} {textures:?}",
                material.is_screen(),
                material.prelit
            )
            .as_bytes(),
        );
    }
}
