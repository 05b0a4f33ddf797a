//! Triangles, materials and lights, as plain data.

mod material;

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3, Vec4};

pub use self::material::{Alpha, Extensions, Factor, Material, Texture, Wrap};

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
