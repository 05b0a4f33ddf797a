//! Many pictures on one, each with its caption.

use egui::epaint::text::{Fonts, TextOptions};
use egui::{Color32, FontDefinitions, FontId};
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};

/// In pixels: the longer side of a thumbnail, the space around it, and the line under it.
const CELL: u32 = 256;
const GAP: u32 = 12;
const CAPTION: u32 = 22;
const FONT_SIZE: f32 = 14.0;
const PAPER: u8 = 32;
const INK: u8 = 235;

pub fn of(pictures: &[(String, RgbImage)]) -> RgbImage {
    let count = pictures.len() as u32;
    let columns = ((1.5 * count as f32).sqrt().ceil() as u32).clamp(1, count.max(1));
    let thumbnails: Vec<_> = pictures.iter().map(|(_, picture)| thumbnail(picture)).collect();
    let tallest = thumbnails.iter().map(RgbImage::height).max().unwrap_or(0);
    let (across, down) = (CELL + GAP, tallest + CAPTION + GAP);
    let (width, height) = (GAP + columns * across, GAP + count.div_ceil(columns) * down);
    let mut sheet = RgbImage::from_pixel(width, height, Rgb([PAPER; 3]));
    let mut fonts = Fonts::new(TextOptions::default(), FontDefinitions::default());
    for (place, ((caption, _), thumbnail)) in (0..).zip(pictures.iter().zip(&thumbnails)) {
        let (x, bottom) = (GAP + place % columns * across, GAP + place / columns * down + tallest);
        imageops::replace(&mut sheet, thumbnail, x.into(), (bottom - thumbnail.height()).into());
        imageops::replace(&mut sheet, &lettered(&mut fonts, caption), x.into(), bottom.into());
    }
    sheet
}

fn thumbnail(picture: &RgbImage) -> RgbImage {
    let longer = picture.width().max(picture.height());
    let [width, height] =
        [picture.width(), picture.height()].map(|side| (side * CELL / longer).max(1));
    // The texels of a small layer stay square.
    let filter = if longer < CELL { FilterType::Nearest } else { FilterType::Triangle };
    imageops::resize(picture, width, height, filter)
}

/// One line of text, cut off at the cell's edge.
fn lettered(fonts: &mut Fonts, text: &str) -> RgbImage {
    let font = FontId::proportional(FONT_SIZE);
    let galley = fonts.with_pixels_per_point(1.0).layout_no_wrap(text.into(), font, Color32::WHITE);
    let atlas = fonts.texture_atlas().image();
    let mut line = RgbImage::from_pixel(CELL, CAPTION, Rgb([PAPER; 3]));
    for glyph in galley.rows.iter().take(1).flat_map(|row| &row.glyphs) {
        let corner = (glyph.pos + glyph.uv_rect.offset + egui::vec2(1.0, 4.0)).round();
        let ([left, top], [right, bottom]) = (glyph.uv_rect.min, glyph.uv_rect.max);
        for (u, v) in (top..bottom).flat_map(|v| (left..right).map(move |u| (u, v))) {
            let (x, y) =
                (corner.x as u32 + u32::from(u - left), corner.y as u32 + u32::from(v - top));
            let coverage = f32::from(atlas[(u.into(), v.into())].a()) / 255.0;
            if let Some(pixel) = line.get_pixel_mut_checked(x, y) {
                *pixel = Rgb([pixel[0].max(PAPER + (coverage * f32::from(INK - PAPER)) as u8); 3]);
            }
        }
    }
    line
}
