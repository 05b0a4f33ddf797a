//! Triangles, materials and lights, as plain data.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3, Vec4};
use image::RgbaImage;

/// How many tints an instance has.
pub const TINTS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    /// Of unit length.
    pub normal: Vec3,
    pub uv: Vec2,
    /// For the textures that have [`Texture::on_second_uv`].
    pub second_uv: Vec2,
    /// As glTF's `TANGENT`: a unit vector, and in `w` the sign that makes `normal.cross(tangent)`
    /// the bitangent. Zero leaves the frame of a normal map to the triangle's own UVs.
    pub tangent: Vec4,
    /// Linear RGBA, multiplied into the base colour.
    pub colour: Vec4,
}

impl Vertex {
    /// A white vertex with one set of UVs and no tangent.
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        let (second_uv, tangent, colour) = (Vec2::ZERO, Vec4::ZERO, Vec4::ONE);
        Self { position, normal, uv, second_uv, tangent, colour }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Triangle {
    /// Counter-clockwise when seen from the front.
    pub corners: [u32; 3],
    /// An index into [`Mesh::materials`].
    pub material: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<Triangle>,
    pub materials: Vec<Material>,
}

impl Mesh {
    pub fn positions(&self, triangle: &Triangle) -> [Vec3; 3] {
        triangle.corners.map(|corner| self.vertices[corner as usize].position)
    }

    /// The least and greatest corner over all triangles, or `None` if there are none.
    pub fn bounds(&self) -> Option<[Vec3; 2]> {
        self.triangles
            .iter()
            .flat_map(|triangle| self.positions(triangle))
            .map(|point| [point, point])
            .reduce(|[low, high], [point, _]| [low.min(point), high.max(point)])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Debug)]
pub struct Texture {
    /// Materials that share the `Arc` share the GPU's copy.
    pub image: Arc<RgbaImage>,
    /// Along u and v.
    pub wrap: [Wrap; 2],
    pub texture_from_uv: Affine2,
    /// Whether it is laid out by [`Vertex::second_uv`].
    pub on_second_uv: bool,
    /// Whether its texels stay sharp when magnified, as with glTF's `NEAREST` filter.
    pub nearest: bool,
}

impl Texture {
    /// A smoothly filtered texture that repeats once in each unit of the first UVs.
    pub fn new(image: Arc<RgbaImage>) -> Self {
        let (wrap, texture_from_uv) = ([Wrap::Repeat; 2], Affine2::IDENTITY);
        Self { image, wrap, texture_from_uv, on_second_uv: false, nearest: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    Opaque,
    /// Cut out where alpha is below this.
    Mask(f32),
    Blend,
}

/// glTF's metallic-roughness material. Colours are linear.
#[derive(Clone, Debug)]
pub struct Material {
    pub name: String,
    pub base_colour: Vec4,
    pub base_colour_texture: Option<Texture>,
    pub metallic: f32,
    pub roughness: f32,
    pub metallic_roughness_texture: Option<Texture>,
    pub normal_texture: Option<Texture>,
    pub normal_scale: f32,
    /// As in the file after import; in cd/m² once part of a room or a world.
    pub emissive: Vec3,
    pub emissive_texture: Option<Texture>,
    pub alpha: Alpha,
    pub double_sided: bool,
    /// Whether a room's lamplight is painted into the base colour. The surface then shines with
    /// its base colour times `emissive`, and reflects daylight but no lamplight.
    pub prelit: bool,
    /// Which of an instance's tints is multiplied into the base colour.
    pub tint: Option<u8>,
    /// Whether an instance moves its textures.
    pub slides: bool,
}

impl Material {
    /// Those that it has.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        let (colour, surface) = (&self.base_colour_texture, &self.metallic_roughness_texture);
        [colour, surface, &self.normal_texture, &self.emissive_texture].into_iter().flatten()
    }

    /// Whether it is a television or a monitor, whose light flickers as a term of its own.
    pub fn is_screen(&self) -> bool {
        self.emissive != Vec3::ZERO && self.name.to_lowercase().starts_with("screen")
    }
}

impl Default for Material {
    /// Matt white.
    fn default() -> Self {
        Self {
            name: String::new(),
            base_colour: Vec4::ONE,
            base_colour_texture: None,
            metallic: 0.0,
            roughness: 1.0,
            metallic_roughness_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            emissive: Vec3::ZERO,
            emissive_texture: None,
            alpha: Alpha::Opaque,
            double_sided: false,
            prelit: false,
            tint: None,
            slides: false,
        }
    }
}

/// A point or spot light, in the space of whatever holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub position: Vec3,
    /// Colour times intensity.
    pub candela: Vec3,
    pub spot: Option<Spot>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// The unit direction in which it shines.
    pub direction: Vec3,
    /// Radians from the axis at which the fall-off starts and ends.
    pub inner_angle: f32,
    pub outer_angle: f32,
}

/// The sRGB transfer function of IEC 61966-2-1, undone.
pub fn linear_from_srgb(byte: u8) -> f32 {
    let value = f32::from(byte) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}
