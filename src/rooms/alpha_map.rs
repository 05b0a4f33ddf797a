//! Bounds on a cut-out texture's alpha over a triangle.

use glam::{Affine2, UVec2, Vec2};

use crate::mesh::{Alpha, Material, Wrap};

/// Along each side of a texture.
const TILES: u32 = 64;

/// The least and greatest alpha in each tile of a texture.
pub struct AlphaMap {
    tiles: Vec<[u8; 2]>,
    counts: UVec2,
    size: Vec2,
    wrap: [Wrap; 2],
    texture_from_uv: Affine2,
}

impl AlphaMap {
    /// `None` if the material is opaque or has no texture.
    pub fn of(material: &Material) -> Option<Self> {
        let texture =
            material.base_colour_texture.as_ref().filter(|_| material.alpha != Alpha::Opaque)?;
        let size = UVec2::from(texture.image.dimensions());
        let counts = size.min(UVec2::splat(TILES));
        let mut tiles = vec![[u8::MAX, 0]; counts.element_product() as usize];
        for (x, y, texel) in texture.image.enumerate_pixels() {
            let tile = UVec2::new(x, y) * counts / size;
            let [least, most] = &mut tiles[(tile.y * counts.x + tile.x) as usize];
            (*least, *most) = (texel[3].min(*least), texel[3].max(*most));
        }
        Some(Self {
            tiles,
            counts,
            size: size.as_vec2(),
            wrap: texture.wrap,
            texture_from_uv: texture.texture_from_uv,
        })
    }

    /// No texel under the triangle has less alpha than the first, or more than the second.
    pub fn range(&self, uvs: [Vec2; 3]) -> [f32; 2] {
        let [a, b, c] = uvs.map(|uv| self.texture_from_uv.transform_point2(uv));
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let [columns, rows] = [0, 1].map(|axis| {
            let shift = if self.wrap[axis] == Wrap::Repeat { low[axis].floor() } else { 0.0 };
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
