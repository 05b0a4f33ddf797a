//! The `atlas` layout: a grid with one perspective picture of each room.

use anyhow::{Result, ensure};
use glam::Vec3;
use image::{Rgba, RgbaImage, imageops};
use serde::Serialize;
use serde_json::json;

use super::File;
use super::tone::display;
use super::tracer::{Lighting, Tracer, Whites};
use crate::interiors::bake::Snapshot;

const VERSION: u32 = 1;
/// The longest side of a texture that game engines accept.
const LONGEST_SIDE: u32 = 16_384;

pub struct Atlas {
    /// Columns and rows.
    grid: [u32; 2],
    side: u32,
    tiles: Vec<Tile>,
}

#[derive(Serialize)]
struct Tile {
    room: String,
    size: Vec3,
    alpha: f32,
    #[serde(flatten)]
    whites: Whites,
    /// By [`Lighting`].
    #[serde(skip)]
    pictures: [RgbaImage; 2],
}

impl Atlas {
    /// With space for so many rooms, in tiles `side` texels wide.
    pub fn new(rooms: usize, side: u32) -> Result<Self> {
        let columns = (rooms as f64).sqrt().ceil().max(1.0) as u32;
        ensure!(
            columns * side <= LONGEST_SIDE,
            "an atlas of {rooms} rooms would be over {LONGEST_SIDE} texels wide; use tiles of at most {}",
            LONGEST_SIDE / columns
        );
        Ok(Self { grid: [columns, (rooms as u32).div_ceil(columns)], side, tiles: Vec::new() })
    }

    pub fn add(&mut self, room: &str, tracer: &Tracer) -> Result<()> {
        let size = tracer.room_size;
        let texels =
            tracer.trace(&Snapshot { camera_distance: size.x, ..Snapshot::front(size) })?;
        let (whites, alpha) = (Whites::suiting(texels.iter()), size.x / (size.x + size.z));
        let pictures = Lighting::BOTH.map(|lighting| {
            RgbaImage::from_fn(self.side, self.side, |x, y| {
                let texel = &texels[(y * self.side + x) as usize];
                let [red, green, blue] = display(whites.expose(lighting, texel));
                Rgba([red, green, blue, (255.0 * alpha).round() as u8])
            })
        });
        self.tiles.push(Tile { room: room.to_owned(), size, alpha, whites, pictures });
        Ok(())
    }

    pub fn files(&self) -> Result<Vec<File>> {
        let [columns, rows] = self.grid;
        // Shaders pick any tile at random, so rooms repeat until the grid is full.
        let tiles: Vec<&Tile> = self.tiles.iter().cycle().take((columns * rows) as usize).collect();
        let mut files = Vec::new();
        for lighting in Lighting::BOTH {
            let mut picture = RgbaImage::new(columns * self.side, rows * self.side);
            for (place, tile) in (0..).zip(&tiles) {
                let [x, y] = [place % columns, place / columns].map(|at| (at * self.side).into());
                imageops::replace(&mut picture, &tile.pictures[lighting as usize], x, y);
            }
            files.push(File::picture(&format!("atlas{}.png", lighting.suffix()), picture)?);
        }
        let description = json!({
            "version": VERSION, "columns": columns, "rows": rows, "tile": self.side, "tiles": tiles,
        });
        files.push(File::json("atlas.json", &description)?);
        Ok(files)
    }
}
