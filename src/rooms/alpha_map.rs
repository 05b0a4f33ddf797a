//! Bounds on a cut-out texture's alpha over a triangle.

use glam::{UVec2, Vec2};
use image::RgbaImage;

use crate::import::picture::uv_of;
use crate::mesh::{Texture, Vertex, Wrap};

/// The tiles along each side of a texture.
const TILES: u32 = 64;

/// The least and greatest alpha in each tile of a picture.
pub struct AlphaMap {
    tiles: Vec<[u8; 2]>,
    counts: UVec2,
    size: Vec2,
}

impl AlphaMap {
    pub fn of(image: &RgbaImage) -> Self {
        let size = UVec2::from(image.dimensions());
        let counts = size.min(UVec2::splat(TILES));
        let mut tiles = vec![[u8::MAX, 0]; counts.element_product() as usize];
        for (x, y, texel) in image.enumerate_pixels() {
            let tile = UVec2::new(x, y) * counts / size;
            let [least, most] = &mut tiles[(tile.y * counts.x + tile.x) as usize];
            (*least, *most) = (texel[3].min(*least), texel[3].max(*most));
        }
        Self { tiles, counts, size: size.as_vec2() }
    }

    /// No texel under the triangle has less alpha than the first, or more than the second.
    /// `texture` is one that shows this map's picture.
    pub fn range(&self, texture: &Texture, corners: &[Vertex; 3]) -> [f32; 2] {
        let [a, b, c] = corners
            .each_ref()
            .map(|corner| texture.texture_from_uv.transform_point2(uv_of(texture, corner)));
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let [columns, rows] = [0, 1].map(|axis| {
            let shift = if texture.wrap[axis] == Wrap::Repeat { low[axis].floor() } else { 0.0 };
            let (from, to, last) = (low[axis] - shift, high[axis] - shift, self.counts[axis] - 1);
            // Filtering reaches one texel further.
            let tile = |at: f32, texels: f32| {
                (((at + texels / self.size[axis]) * self.counts[axis] as f32) as u32).min(last)
            };
            if from >= 0.0 && to <= 1.0 { tile(from, -1.5)..=tile(to, 1.5) } else { 0..=last }
        });
        let tiles = rows.flat_map(|row| {
            columns.clone().map(move |column| self.tiles[(row * self.counts.x + column) as usize])
        });
        tiles
            .fold([u8::MAX, 0], |all, tile| [all[0].min(tile[0]), all[1].max(tile[1])])
            .map(|byte| f32::from(byte) / 255.0)
    }
}
