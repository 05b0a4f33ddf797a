//! Materials and their textures.

use std::sync::Arc;

use glam::{Affine2, Vec3, Vec4};
use image::RgbaImage;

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
    /// Whether it is laid out by [`Vertex::second_uv`](super::Vertex).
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
    /// Whether light stops at it outdoors. If not, only the camera sees it.
    pub casts_shadows: bool,
    /// Whether a room's lamplight is painted into the base colour. The surface then shines with
    /// its base colour times `emissive`, and reflects daylight but no lamplight.
    pub prelit: bool,
    /// Which of an instance's tints is multiplied into the base colour.
    pub tint: Option<u8>,
    /// Whether an instance moves its textures.
    pub slides: bool,
    /// Only rooms draw these.
    pub extensions: Extensions,
}

impl Material {
    /// Those that it has.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.encoded_textures().map(|(texture, _)| texture)
    }

    /// Each with whether it is in sRGB.
    pub(crate) fn encoded_textures(&self) -> impl Iterator<Item = (&Texture, bool)> {
        let own = [
            (self.base_colour_texture.as_ref(), true),
            (self.metallic_roughness_texture.as_ref(), false),
            (self.normal_texture.as_ref(), false),
            (self.emissive_texture.as_ref(), true),
        ];
        let added = self.extensions.factors().map(|(_, texture, is_srgb)| (texture, is_srgb));
        own.into_iter().chain(added).filter_map(|(texture, is_srgb)| Some((texture?, is_srgb)))
    }

    pub(crate) fn textures_mut(&mut self) -> impl Iterator<Item = &mut Texture> {
        let (colour, surface) =
            (&mut self.base_colour_texture, &mut self.metallic_roughness_texture);
        let own = [colour, surface, &mut self.normal_texture, &mut self.emissive_texture];
        own.into_iter().chain(self.extensions.textures_mut()).flatten()
    }

    /// Whether a ray in a room may go straight on through it.
    pub(crate) fn is_clear(&self) -> bool {
        self.alpha == Alpha::Blend || self.extensions.transmission.value > 0.0
    }

    /// Whether it is a television or a monitor, whose light flickers as a term of its own.
    pub fn is_screen(&self) -> bool {
        self.emissive != Vec3::ZERO && self.name.to_lowercase().starts_with("screen")
    }

    /// The class whose colour each placed room gives it, if its name asks for one: 0 for walls, 1
    /// for fabrics and 2 for furniture.
    pub fn variation(&self) -> Option<usize> {
        let name = self.name.to_lowercase();
        let classes = ["varied-wall", "varied-fabric", "varied-furniture"];
        classes.iter().position(|class| name.starts_with(class))
    }
}

impl Default for Material {
    /// Rough white paint.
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
            casts_shadows: true,
            prelit: false,
            tint: None,
            slides: false,
            extensions: Extensions::default(),
        }
    }
}

/// A value that a texture may multiply.
#[derive(Clone, Debug)]
pub struct Factor<T> {
    /// From 0 to 1.
    pub value: T,
    /// The field that holds the factor names the channels that are read.
    pub texture: Option<Texture>,
}

impl<T> From<T> for Factor<T> {
    fn from(value: T) -> Self {
        Self { value, texture: None }
    }
}

/// What glTF's `KHR_materials_` extensions of the same names add to a material in a room.
#[derive(Clone, Debug)]
pub struct Extensions {
    /// The index of refraction, which sets how much a dielectric reflects head-on.
    pub ior: f32,
    /// The strength of a dielectric's reflection, in alpha. 0 is perfectly matt.
    pub specular: Factor<f32>,
    /// Its colour head-on, in sRGB.
    pub specular_colour: Factor<Vec3>,
    /// How much of the diffuse part is a thin sheet of glass of the base colour instead, in red.
    pub transmission: Factor<f32>,
    /// The strength of a layer of varnish over all else, in red.
    pub clearcoat: Factor<f32>,
    /// In green.
    pub clearcoat_roughness: Factor<f32>,
    /// The colour that cloth has at grazing angles, in sRGB.
    pub sheen_colour: Factor<Vec3>,
    /// In alpha.
    pub sheen_roughness: Factor<f32>,
    /// How much of the diffuse light leaves by the other side, in alpha.
    pub diffuse_transmission: Factor<f32>,
    /// The colour of that light, in sRGB.
    pub diffuse_transmission_colour: Factor<Vec3>,
}

impl Extensions {
    /// A surface that has no specular reflection at all.
    pub fn matt() -> Self {
        Self { specular: 0.0.into(), ..Self::default() }
    }

    /// Each factor's value and texture, and whether the texture is in sRGB. They are in the order
    /// of the `FACTOR_` constants in the shaders.
    pub(crate) fn factors(&self) -> [(Vec3, Option<&Texture>, bool); 9] {
        fn scalar(factor: &Factor<f32>) -> (Vec3, Option<&Texture>, bool) {
            (Vec3::splat(factor.value), factor.texture.as_ref(), false)
        }
        fn colour(factor: &Factor<Vec3>) -> (Vec3, Option<&Texture>, bool) {
            (factor.value, factor.texture.as_ref(), true)
        }
        [
            scalar(&self.specular),
            colour(&self.specular_colour),
            scalar(&self.transmission),
            scalar(&self.clearcoat),
            scalar(&self.clearcoat_roughness),
            colour(&self.sheen_colour),
            scalar(&self.sheen_roughness),
            scalar(&self.diffuse_transmission),
            colour(&self.diffuse_transmission_colour),
        ]
    }

    fn textures_mut(&mut self) -> [&mut Option<Texture>; 9] {
        [
            &mut self.specular.texture,
            &mut self.specular_colour.texture,
            &mut self.transmission.texture,
            &mut self.clearcoat.texture,
            &mut self.clearcoat_roughness.texture,
            &mut self.sheen_colour.texture,
            &mut self.sheen_roughness.texture,
            &mut self.diffuse_transmission.texture,
            &mut self.diffuse_transmission_colour.texture,
        ]
    }

    /// Whether they do more than set a dielectric's reflectance to a constant.
    pub(crate) fn add_layers(&self) -> bool {
        let weights = [&self.transmission, &self.clearcoat, &self.diffuse_transmission];
        weights.iter().any(|weight| weight.value > 0.0)
            || self.sheen_colour.value != Vec3::ZERO
            || self.specular.texture.is_some()
            || self.specular_colour.texture.is_some()
    }
}

impl Default for Extensions {
    /// They change nothing.
    fn default() -> Self {
        Self {
            ior: 1.5,
            specular: 1.0.into(),
            specular_colour: Vec3::ONE.into(),
            transmission: 0.0.into(),
            clearcoat: 0.0.into(),
            clearcoat_roughness: 0.0.into(),
            sheen_colour: Vec3::ZERO.into(),
            sheen_roughness: 0.0.into(),
            diffuse_transmission: 0.0.into(),
            diffuse_transmission_colour: Vec3::ONE.into(),
        }
    }
}
