//! The parts of a bake as pictures that a person can look at.

use image::{Rgb, RgbImage};

use crate::interior::layers::Bake;

/// Each name is also its file's stem.
pub fn of(bake: &Bake) -> Vec<(String, RgbImage)> {
    let side = bake.shape.side;
    let pair = |pair: u32| {
        let picture = RgbImage::from_fn(side, side, |x, y| {
            let bytes = bake.depth[((pair / 2 * side + y) * side + x) as usize].to_le_bytes();
            let [front, rear] = [0, 1].map(|end| bytes[(pair % 2 * 2 + end) as usize]);
            Rgb(if front > rear { [0; 3] } else { [255 - front, 255 - rear, 96] })
        });
        (format!("depth-{pair}"), picture)
    };
    (0..bake.shape.pairs).map(pair).collect()
}
