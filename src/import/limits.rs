//! How much input is accepted. Each limit is checked before the memory for it is taken.

const MIB: u64 = 1 << 20;

/// The size of a model, buffer or image file, and of a buffer once decompressed.
pub const FILE_BYTES: u64 = 2048 * MIB;
pub const SCENE_FILE_BYTES: u64 = 16 * MIB;
/// In one model or room, instances and items counted.
pub const TRIANGLES: usize = 20_000_000;
/// In all of a scene's buildings. Copies of one model at one scale count once.
pub const BUILDING_TRIANGLES: usize = 100_000_000;
pub const VERTICES: usize = 3 * TRIANGLES;
/// In one model, instances counted.
pub const NODES: usize = 2_000_000;
/// In all the channels of one model.
pub const ANIMATION_KEYS: usize = 10_000_000;
/// Texels along a side of one image.
pub const TEXTURE_SIDE: u32 = 16_384;
/// All the decoded images of one model.
pub const TEXTURE_BYTES: u64 = 8192 * MIB;
/// Places in the GPU's bindless set for a scene's pictures and bakes. The set has 8,192, and the
/// rest are kept for render targets, the bake in progress, the sky and the windows' pictures.
pub const TEXTURE_SLOTS: usize = 8000;
/// Different pictures among a scene's frames and curtains.
pub const WINDOW_PICTURES: usize = 64;
/// City blocks along a side.
pub const BLOCKS: u32 = 256;
/// The magnitude of any number in a scene file, and of a coordinate about a model's own origin.
pub const MAGNITUDE: f64 = 1e9;
/// The magnitude of a coordinate in a model's file: enough for map coordinates in millimetres.
pub const FILE_COORDINATE: f64 = 1e11;
/// Metres along a side of a room.
pub const ROOM_SIDE: std::ops::RangeInclusive<f32> = 0.1..=200.0;

pub fn check_triangles(count: usize) -> anyhow::Result<()> {
    anyhow::ensure!(count <= TRIANGLES, "it has {count} triangles, and the limit is {TRIANGLES}");
    Ok(())
}
