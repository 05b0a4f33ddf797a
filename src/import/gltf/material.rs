//! Every kind of glTF material, as metallic-roughness.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{Vec3, Vec4};
use image::{Rgba, RgbaImage};

use super::document::Document;
use super::schema::{self, AlphaMode, SpecularGlossiness, TextureUse, label};
use super::texture::Textures;
use crate::mesh::TINTS;
use crate::mesh::{Alpha, Material, Mesh, Texture};

/// The share of light that a dielectric reflects head-on.
const DIELECTRIC: f32 = 0.04;
/// The alpha of wholly transmissive glass, which keeps its reflections in sight.
const GLASS_ALPHA: f32 = 0.15;

/// Gives `mesh` the materials that it uses, in the file's order, and renumbers its triangles to suit.
pub fn attach<'a>(document: &'a Document<'a>, mesh: &mut Mesh) -> Result<()> {
    let materials = &document.root.materials;
    let mut used: Vec<u32> = mesh
        .triangles
        .chunk_by(|a, b| a.material == b.material)
        .map(|run| run[0].material)
        .collect();
    used.sort_unstable();
    used.dedup();
    let sources = || used.iter().map(|&index| (index as usize, materials.get(index as usize)));
    let textures = Textures::load(
        document,
        sources().filter_map(|(_, source)| source).flat_map(texture_uses),
    )?;
    for (index, source) in sources() {
        mesh.materials.push(match source {
            Some(source) => convert(document, &textures, source, index)
                .with_context(|| label("material", index, source.name.as_deref()))?,
            None => Material {
                name: "default".to_owned(),
                base_colour: Vec3::splat(0.8).extend(1.0),
                ..Material::default()
            },
        });
    }
    for triangle in &mut mesh.triangles {
        triangle.material = used.partition_point(|&index| index < triangle.material) as u32;
    }
    Ok(())
}

/// Colour, emission, normal and roughness, in order of importance.
fn slots(material: &schema::Material) -> [Option<&TextureUse>; 4] {
    let pbr = &material.pbr_metallic_roughness;
    let (colour, roughness) = match &material.extensions.specular_glossiness {
        Some(glossy) => (&glossy.diffuse_texture, &glossy.specular_glossiness_texture),
        None => (&pbr.base_color_texture, &pbr.metallic_roughness_texture),
    };
    [colour, &material.emissive_texture, &material.normal_texture, roughness].map(Option::as_ref)
}

fn texture_uses(material: &schema::Material) -> impl Iterator<Item = &TextureUse> {
    slots(material).into_iter().flatten()
}

fn set_of(used: &TextureUse) -> u32 {
    used.extensions.transform.tex_coord.unwrap_or(used.tex_coord)
}

/// The one set of UVs that a material's vertices keep: that of its most important texture.
pub fn uv_set(material: &schema::Material) -> u32 {
    texture_uses(material).next().map_or(0, set_of)
}

fn convert(
    document: &Document,
    textures: &Textures,
    source: &schema::Material,
    index: usize,
) -> Result<Material> {
    let name = source
        .name
        .clone()
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| format!("material_{index}"));
    let texture = |used: Option<&TextureUse>| match used {
        Some(used) if set_of(used) == uv_set(source) => textures.get(used),
        Some(_) => {
            document
                .warn(format!("material `{name}`: a texture on a second set of UVs is ignored"));
            Ok(None)
        }
        None => Ok(None),
    };
    if source.occlusion_texture.is_some() {
        document.warn("occlusion textures are ignored: occlusion is traced");
    }
    let [colour, emissive, normal, roughness] = slots(source);
    let (pbr, extensions) = (&source.pbr_metallic_roughness, &source.extensions);
    let strength = extensions.emissive_strength.emissive_strength.unwrap_or(1.0);
    let mut material = Material {
        base_colour: unit_colour(pbr.base_color_factor),
        base_colour_texture: texture(colour)?,
        metallic: unit(pbr.metallic_factor),
        roughness: unit(pbr.roughness_factor),
        metallic_roughness_texture: texture(roughness)?,
        normal_texture: texture(normal)?,
        normal_scale: normal.and_then(|used| used.scale).unwrap_or(1.0),
        emissive: (Vec3::from(source.emissive_factor) * strength).max(Vec3::ZERO),
        emissive_texture: texture(emissive)?,
        alpha: match source.alpha_mode {
            AlphaMode::Opaque => Alpha::Opaque,
            AlphaMode::Mask => Alpha::Mask(source.alpha_cutoff.unwrap_or(0.5)),
            AlphaMode::Blend => Alpha::Blend,
        },
        double_sided: source.double_sided,
        prelit: false,
        slides: false,
        tint: name
            .rsplit_once(".tint")
            .and_then(|(_, slot)| slot.parse().ok())
            .filter(|&slot| usize::from(slot) < TINTS),
        name,
    };
    ensure!(
        material.emissive.is_finite() && material.normal_scale.is_finite(),
        "one of its factors is infinite"
    );
    if emissive.is_some() && material.emissive_texture.is_none() {
        // Without its texture, the factor would light the whole surface.
        material.emissive = Vec3::ZERO;
    }
    apply_extensions(&mut material, extensions);
    Ok(material)
}

fn apply_extensions(material: &mut Material, extensions: &schema::MaterialExtensions) {
    if let Some(glossy) = &extensions.specular_glossiness {
        apply_specular_glossiness(material, glossy);
    }
    let transmission = extensions.transmission.transmission_factor.clamp(0.0, 1.0);
    if transmission > 0.0 {
        let coverage = if material.alpha == Alpha::Opaque { 1.0 } else { material.base_colour.w };
        material.base_colour.w = coverage * (1.0 - transmission * (1.0 - GLASS_ALPHA));
        material.alpha = Alpha::Blend;
    }
    if extensions.unlit.is_some() {
        (material.metallic, material.roughness, material.emissive) = (0.0, 1.0, Vec3::ZERO);
        (material.metallic_roughness_texture, material.normal_texture, material.emissive_texture) =
            (None, None, None);
    }
}

fn apply_specular_glossiness(material: &mut Material, glossy: &SpecularGlossiness) {
    let diffuse = unit_colour(glossy.diffuse_factor);
    let glossiness = unit(glossy.glossiness_factor);
    (material.base_colour, material.metallic, material.roughness) =
        (diffuse, 0.0, 1.0 - glossiness);
    if let Some(Texture { image, .. }) = &mut material.metallic_roughness_texture {
        // Glossiness is in alpha, and roughness belongs in green.
        let roughness = |x, y| {
            Rgba([0, 255 - (f32::from(image.get_pixel(x, y)[3]) * glossiness) as u8, 0, 255])
        };
        *image = Arc::new(RgbaImage::from_fn(image.width(), image.height(), roughness));
        material.roughness = 1.0;
    } else if material.base_colour_texture.is_none() {
        // A metal is what reflects more than a dielectric and scatters little.
        let specular =
            glossy.specular_factor.map_or(Vec3::ONE, Vec3::from).clamp(Vec3::ZERO, Vec3::ONE);
        let reflected = (specular - DIELECTRIC).max(Vec3::ZERO);
        let scattered = diffuse.truncate().max_element();
        if reflected.max_element() > 4.0 * scattered {
            material.metallic = reflected.max_element() / (reflected.max_element() + scattered);
            material.base_colour = (diffuse.truncate() + specular).min(Vec3::ONE).extend(diffuse.w);
        }
    }
}

fn unit(factor: Option<f32>) -> f32 {
    factor.unwrap_or(1.0).clamp(0.0, 1.0)
}

fn unit_colour(factor: Option<[f32; 4]>) -> Vec4 {
    factor.map_or(Vec4::ONE, Vec4::from).clamp(Vec4::ZERO, Vec4::ONE)
}
