//! `KHR_materials_transmission`, as the blending that draws it outdoors. Rooms draw it as it is.
//!
//! One material often covers a whole cabinet or facade, with a texture that says where its glass
//! is. Blended surfaces cost more to draw, so the solid triangles get a material of their own.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use image::RgbaImage;
use image::imageops::{self, FilterType};

use crate::geometry::transform::between;
use crate::import::model::{Model, SOLID_SUFFIX};
use crate::import::picture::{PictureCache, spread_over_triangle, texel_at, uv_of};
use crate::mesh::{Alpha, Factor, Material, Texture, Triangle, Vertex};

/// The alpha of wholly transmissive glass, which keeps its reflections in sight.
const GLASS_ALPHA: f32 = 0.15;
/// Differences in a texture's transmission below this are noise, as from JPEG.
const NOISE: f32 = 0.1;
/// The texels that are looked at for one material, though never under 16 for a triangle.
const MOST_SAMPLES: usize = 20_000_000;
/// The triangles that cutting may leave of one material, though never fewer than it had.
const MOST_PIECES: usize = 1 << 18;

/// The share of light that a material lets through. Metal lets none through.
pub struct Transmission {
    factor: f32,
    /// Multiplies the factor by its red.
    texture: Option<Texture>,
    metallic: f32,
    /// Multiplies `metallic` by its blue.
    metal_texture: Option<Texture>,
}

impl Transmission {
    pub fn new(factor: f32, texture: Option<Texture>, material: &Material) -> Self {
        let metallic = material.metallic;
        let metal_texture = material.metallic_roughness_texture.clone().filter(|_| metallic > 0.0);
        Self { factor, texture, metallic, metal_texture }
    }

    /// Makes the model's material `index` see-through on those of its `triangles` that transmit.
    pub fn apply(
        &self,
        model: &mut Model,
        index: usize,
        triangles: &[usize],
        pictures: &PictureCache,
    ) {
        let solid = model.mesh.materials[index].clone();
        let mut authored = solid.clone();
        authored.extensions.transmission =
            Factor { value: self.factor, texture: self.texture.clone() };
        if self.textures().next().is_none() {
            model.transmissive.push((index, authored));
            return blend(&mut model.mesh.materials[index], self.share(|_| 255.0 * Vec3::ONE));
        }
        let samples = (MOST_SAMPLES / triangles.len().max(1)).clamp(16, 4096);
        let ranged = triangles.iter().map(|&at| (at, self.range(corners(model, at), samples)));
        let (clear, opaque): (Vec<_>, Vec<_>) = ranged.partition(|(_, [_, most])| *most >= NOISE);
        let Some([least, most]) = clear.iter().map(|&(_, range)| range).reduce(union) else {
            return;
        };

        model.transmissive.push((index, authored));
        let mut opaque: Vec<usize> = opaque.into_iter().map(|(at, _)| at).collect();
        let material = &mut model.mesh.materials[index];
        if most - least < NOISE {
            blend(material, least.midpoint(most));
        } else if let Some(texture) = self.in_alpha(material, pictures) {
            material.base_colour_texture = Some(texture);
            make_blended(material);
        } else {
            blend(material, most);
            let depth = (MOST_PIECES / clear.len()).max(1).ilog(4).min(7);
            for (triangle, _) in clear {
                self.cut(model, triangle, depth, most / 2.0, &mut opaque);
            }
        }
        if !opaque.is_empty() {
            let materials = &mut model.mesh.materials;
            opaque
                .iter()
                .for_each(|&at| model.mesh.triangles[at].material = materials.len() as u32);
            materials.push(Material { name: format!("{}{SOLID_SUFFIX}", solid.name), ..solid });
        }
    }

    fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.texture.iter().chain(&self.metal_texture)
    }

    /// `read` gives a texture's red, green and blue at some point, from 0 to 255.
    fn share(&self, read: impl Fn(&Texture) -> Vec3) -> f32 {
        let unit =
            |texture: &Option<Texture>| texture.as_ref().map_or(Vec3::ONE, |it| read(it) / 255.0);
        self.factor * unit(&self.texture).x * (1.0 - self.metallic * unit(&self.metal_texture).z)
    }

    /// The least and greatest share at up to `most` points of a triangle.
    fn range(&self, corners: [Vertex; 3], most: usize) -> [f32; 2] {
        let uvs = |texture: &Texture| corners.each_ref().map(|corner| uv_of(texture, corner));
        let texels = |texture: &Texture| {
            let [a, b, c] = uvs(texture).map(|uv| texture.texture_from_uv.transform_point2(uv));
            let image = &texture.image;
            (b - a).perp_dot(c - a).abs() * image.width() as f32 * image.height() as f32
        };
        let count = (self.textures().map(texels).fold(0.0, f32::max) as usize).clamp(16, most);
        let at = |weights: Vec2| {
            self.share(|texture| {
                let [a, b, c] = uvs(texture);
                rgb(texel_at(texture, a + (b - a) * weights.x + (c - a) * weights.y))
            })
        };
        (0..count).map(|index| [at(spread_over_triangle(index)); 2]).fold([1.0, 0.0], union)
    }

    /// The material's colour texture with the transmission in its alpha, if all lie the same way.
    fn in_alpha(&self, material: &Material, pictures: &PictureCache) -> Option<Texture> {
        let colour = material.base_colour_texture.as_ref();
        let all = || colour.into_iter().chain(self.textures());
        let layout =
            |texture: &Texture| (texture.on_second_uv, texture.wrap, texture.texture_from_uv);
        let first = all().next()?;
        if all().any(|texture| layout(texture) != layout(first)) {
            return None;
        }
        let width = all().map(|texture| texture.image.width()).max()?;
        let height = all().map(|texture| texture.image.height()).max()?;
        let has_coverage = material.alpha != Alpha::Opaque;
        let merge = || {
            let mut image = match colour.map(|texture| &*texture.image) {
                Some(image) => imageops::resize(image, width, height, FilterType::Triangle),
                None => RgbaImage::from_pixel(width, height, [255; 4].into()),
            };
            for (x, y, texel) in image.enumerate_pixels_mut() {
                let share = self.share(|Texture { image, .. }| {
                    rgb(image[(x * image.width() / width, y * image.height() / height)].0)
                });
                let coverage = if has_coverage { f32::from(texel[3]) } else { 255.0 };
                texel[3] = (coverage * alpha(share)).round() as u8;
            }
            image
        };
        let inputs = [colour, self.texture.as_ref(), self.metal_texture.as_ref()]
            .map(|texture| texture.map(|texture| Arc::as_ptr(&texture.image)));
        let recipe =
            format!("transmission {inputs:?} {} {} {has_coverage}", self.factor, self.metallic);
        Some(Texture { image: pictures.derive(&recipe, merge), ..first.clone() })
    }

    /// Quarters a triangle, up to `depth` times, until each piece is on one side of `threshold`,
    /// and lists the pieces below it. This serves where no one texture can hold colour and alpha.
    fn cut(
        &self,
        model: &mut Model,
        index: usize,
        depth: u32,
        threshold: f32,
        opaque: &mut Vec<usize>,
    ) {
        let [a, b, c] = corners(model, index);
        let [least, most] = self.range([a, b, c], 16 << depth);
        if depth == 0 || most < threshold || least >= threshold {
            return opaque.extend((least.midpoint(most) < threshold).then_some(index));
        }
        let mesh = &mut model.mesh;
        let [ab, bc, ca] = [0, 1, 2].map(|offset| mesh.vertices.len() as u32 + offset);
        mesh.vertices.extend([(a, b), (b, c), (c, a)].map(|(from, to)| between(&from, &to, 0.5)));
        let Triangle { corners: [a, b, c], material } = mesh.triangles[index];
        let first = mesh.triangles.len();
        mesh.triangles[index].corners = [ab, bc, ca];
        let outer = [[a, ab, ca], [ab, b, bc], [ca, bc, c]];
        mesh.triangles.extend(outer.map(|corners| Triangle { corners, material }));
        model.node_of_triangle.extend([model.node_of_triangle[index]; 3]);
        for piece in [index, first, first + 1, first + 2] {
            self.cut(model, piece, depth - 1, threshold, opaque);
        }
    }
}

fn corners(model: &Model, triangle: usize) -> [Vertex; 3] {
    model.mesh.triangles[triangle].corners.map(|corner| model.mesh.vertices[corner as usize])
}

fn rgb([red, green, blue, _]: [u8; 4]) -> Vec3 {
    Vec3::from([red, green, blue].map(f32::from))
}

fn union(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

fn alpha(share: f32) -> f32 {
    1.0 - share * (1.0 - GLASS_ALPHA)
}

/// Makes the whole material let `share` of the light through.
fn blend(material: &mut Material, share: f32) {
    if share > 0.0 {
        make_blended(material);
        material.base_colour.w *= alpha(share);
    }
}

fn make_blended(material: &mut Material) {
    if material.alpha == Alpha::Opaque {
        material.base_colour.w = 1.0;
    }
    material.alpha = Alpha::Blend;
}
