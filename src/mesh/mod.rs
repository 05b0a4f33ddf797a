//! Triangles, materials and lights, as plain data.

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{Affine2, Vec2, Vec3, Vec4};
use image::RgbaImage;

/// How many tints an instance has.
pub const TINTS: usize = 3;

/// A corner of some triangles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// In metres.
    pub position: Vec3,
    /// Of unit length.
    pub normal: Vec3,
    /// As in glTF: (0, 0) is the top left of a texture.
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

/// Three vertices and a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Triangle {
    /// Counter-clockwise when seen from the front.
    pub corners: [u32; 3],
    /// An index into [`Mesh::materials`].
    pub material: u32,
}

/// Indexed triangles with their materials.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// What the triangles index.
    pub vertices: Vec<Vertex>,
    /// In any order.
    pub triangles: Vec<Triangle>,
    /// What the triangles are made of.
    pub materials: Vec<Material>,
}

impl Mesh {
    /// Those of a triangle's corners.
    pub fn positions(&self, triangle: &Triangle) -> [Vec3; 3] {
        triangle.corners.map(|corner| self.vertices[corner as usize].position)
    }

    /// Adds the triangles of `part` after its own, with their vertices and materials.
    pub fn append(&mut self, part: Self) {
        self.triangles.extend(part.triangles.iter().map(|triangle| Triangle {
            corners: triangle.corners.map(|corner| corner + self.vertices.len() as u32),
            material: triangle.material + self.materials.len() as u32,
        }));
        self.vertices.extend(part.vertices);
        self.materials.extend(part.materials);
    }

    /// One flat face, whose corners are counter-clockwise from its front and have the UVs of a whole
    /// texture, starting at its bottom left.
    pub fn quad(corners: [Vec3; 4], material: Material) -> Self {
        let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize_or(Vec3::Z);
        let uvs = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO];
        Self {
            vertices: corners
                .iter()
                .zip(uvs)
                .map(|(&corner, uv)| Vertex::new(corner, normal, uv))
                .collect(),
            triangles: [[0, 1, 2], [0, 2, 3]]
                .map(|corners| Triangle { corners, material: 0 })
                .to_vec(),
            materials: vec![material],
        }
    }

    /// The six faces of the box between two corners, facing outwards.
    pub fn cuboid(low: Vec3, high: Vec3, material: &Material) -> Self {
        let (centre, half) = (low.midpoint(high), (high - low).abs() / 2.0);
        let mut mesh = Self::default();
        for out in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
            let up = if out.y == 0.0 { Vec3::Y } else { Vec3::NEG_Z };
            let right = up.cross(out);
            let corners = [-right - up, right - up, right + up, up - right]
                .map(|offset| centre + (out + offset) * half);
            mesh.append(Self::quad(corners, material.clone()));
        }
        mesh
    }

    /// Refuses a mesh that would make a shader read outside its tables.
    pub(crate) fn check(&self) -> Result<()> {
        let (vertices, materials) = (self.vertices.len(), self.materials.len());
        for (index, &Triangle { corners, material }) in self.triangles.iter().enumerate() {
            ensure!(
                corners.iter().all(|&corner| (corner as usize) < vertices),
                "triangle {index} has the corners {corners:?}, and there are {vertices} vertices"
            );
            ensure!(
                (material as usize) < materials,
                "triangle {index} has material {material}, and there are {materials} materials"
            );
        }
        ensure!(
            self.vertices.iter().all(|vertex| vertex.position.is_finite()),
            "a vertex's position is not finite"
        );
        for (index, material) in self.materials.iter().enumerate() {
            ensure!(
                material.tint.is_none_or(|tint| usize::from(tint) < TINTS),
                "the tint of material {index} is not below {TINTS}"
            );
            ensure!(
                material.textures().all(|texture| !texture.image.is_empty()),
                "material {index} has an empty texture"
            );
        }
        Ok(())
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

/// What a texture shows outside the unit square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// It tiles.
    Repeat,
    /// It tiles, with every other tile mirrored.
    Mirror,
    /// Its edge goes on.
    Clamp,
}

/// An image, and how it lies on a mesh.
#[derive(Clone, Debug)]
pub struct Texture {
    /// Materials that share the `Arc` share the GPU's copy.
    pub image: Arc<RgbaImage>,
    /// Along u and v.
    pub wrap: [Wrap; 2],
    /// Applied to the UVs first.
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

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// Nothing.
    Opaque,
    /// Cut out where alpha is below this.
    Mask(f32),
    /// It is blended over what lies behind.
    Blend,
}

/// glTF's metallic-roughness material. Colours are linear.
#[derive(Clone, Debug)]
pub struct Material {
    /// An emissive material whose name starts with "screen" flickers in a room.
    pub name: String,
    /// With alpha.
    pub base_colour: Vec4,
    /// In sRGB.
    pub base_colour_texture: Option<Texture>,
    /// From 0 to 1.
    pub metallic: f32,
    /// From 0 to 1, and perceptual.
    pub roughness: f32,
    /// Roughness is in green and metallic in blue.
    pub metallic_roughness_texture: Option<Texture>,
    /// In tangent space.
    pub normal_texture: Option<Texture>,
    /// Multiplies the X and Y of the normal map.
    pub normal_scale: f32,
    /// As in the file after import; in cd/m² once part of a room or a world.
    pub emissive: Vec3,
    /// In sRGB.
    pub emissive_texture: Option<Texture>,
    /// How the base colour's alpha is used.
    pub alpha: Alpha,
    /// Whether its back is drawn outdoors. In a room, all is.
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

    pub(crate) fn textures_mut(&mut self) -> impl Iterator<Item = &mut Texture> {
        let (colour, surface) =
            (&mut self.base_colour_texture, &mut self.metallic_roughness_texture);
        [colour, surface, &mut self.normal_texture, &mut self.emissive_texture]
            .into_iter()
            .flatten()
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
    /// In metres.
    pub position: Vec3,
    /// Colour times intensity.
    pub candela: Vec3,
    /// `None` shines all round.
    pub spot: Option<Spot>,
}

/// The cone of a spot light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// The unit direction in which it shines.
    pub direction: Vec3,
    /// Radians from the axis at which the fall-off starts.
    pub inner_angle: f32,
    /// Radians from the axis at which it ends.
    pub outer_angle: f32,
}

/// The sRGB transfer function of IEC 61966-2-1, undone.
pub fn linear_from_srgb(byte: u8) -> f32 {
    let value = f32::from(byte) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// The luminance of a linear colour with the primaries of Rec. 709.
pub fn luminance(colour: Vec3) -> f32 {
    colour.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}
