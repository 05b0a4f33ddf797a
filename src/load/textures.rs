//! Counts a scene's textures as the GPU's bindless set will hold them.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::import::limits;
use crate::mesh::Mesh;

/// The textures of one kind of room's bake, with its baseline's.
const SLOTS_A_ROOM: usize = 13;

/// A picture takes a slot for each colour space that it is read in, and there one more for each
/// sampler. Pictures of the same content share an address: see `PictureCache`.
pub fn check<'a>(meshes: impl Iterator<Item = &'a Mesh>, room_kinds: usize) -> Result<()> {
    let (mut pictures, mut images, mut samplers) = (HashSet::new(), HashSet::new(), HashSet::new());
    for material in meshes.flat_map(|mesh| &mesh.materials) {
        for (texture, is_srgb) in material.encoded_textures() {
            let picture = Arc::as_ptr(&texture.image);
            pictures.insert(picture);
            images.insert((picture, is_srgb));
            samplers.insert((picture, is_srgb, texture.wrap, texture.nearest));
        }
    }
    let slots = images.len() + samplers.len() + SLOTS_A_ROOM * room_kinds;
    ensure!(
        slots <= limits::TEXTURE_SLOTS,
        "it has too many textures: {} pictures and {room_kinds} kinds of room need {slots} texture \
         slots, and the limit is {}; a picture usually takes 2, and a kind of room {SLOTS_A_ROOM}",
        pictures.len(),
        limits::TEXTURE_SLOTS
    );
    Ok(())
}
