//! Every kind of glTF material, as metallic-roughness.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{Vec3, Vec4};
use image::{Rgba, RgbaImage};

use super::document::Document;
use super::schema::{self, AlphaMode, SpecularGlossiness, TextureUse, label};
use super::tangents::Mapping;
use super::texture::{Textures, texture_from_uv};
use super::transmission::Transmission;
use crate::import::model::Model;
use crate::import::picture::PictureCache;
use crate::mesh::{Alpha, Material, TINTS, Texture};

/// The share of light that a dielectric reflects head-on.
const DIELECTRIC: f32 = 0.04;

/// Gives `model` the materials that it uses, in the file's order, and renumbers its triangles to suit.
pub fn attach<'a>(document: &'a Document<'a>, model: &mut Model) -> Result<()> {
    let mesh = &mut model.mesh;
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
    let mut transmissions = Vec::new();
    for (index, source) in sources() {
        let (material, transmission) = match source {
            Some(source) => convert(document, &textures, source, index)
                .with_context(|| label("material", index, source.name.as_deref()))?,
            None => {
                let (name, base_colour) = ("default".to_owned(), Vec3::splat(0.8).extend(1.0));
                (Material { name, base_colour, ..Material::default() }, None)
            }
        };
        mesh.materials.push(material);
        transmissions.push(transmission.map(|transmission| (transmission, Vec::new())));
    }
    for (index, triangle) in mesh.triangles.iter_mut().enumerate() {
        triangle.material = used.partition_point(|&other| other < triangle.material) as u32;
        if let Some((_, triangles)) = &mut transmissions[triangle.material as usize] {
            triangles.push(index);
        }
    }
    for (index, found) in transmissions.iter().enumerate() {
        if let Some((transmission, triangles)) = found {
            transmission.apply(model, index, triangles, &document.importer.pictures);
        }
    }
    Ok(())
}

/// The textures that are drawn: colour, transmission, emission, normal and roughness, which is
/// their order of importance.
fn slots(material: &schema::Material) -> [Option<&TextureUse>; 5] {
    let (pbr, extensions) = (&material.pbr_metallic_roughness, &material.extensions);
    let (colour, roughness) = match &extensions.specular_glossiness {
        Some(glossy) => (&glossy.diffuse_texture, &glossy.specular_glossiness_texture),
        None => (&pbr.base_color_texture, &pbr.metallic_roughness_texture),
    };
    if extensions.unlit.is_some() {
        return [colour.as_ref(), None, None, None, None];
    }
    let transmission = &extensions.transmission.transmission_texture;
    [colour, transmission, &material.emissive_texture, &material.normal_texture, roughness]
        .map(Option::as_ref)
}

fn texture_uses(material: &schema::Material) -> impl Iterator<Item = &TextureUse> {
    slots(material).into_iter().chain(super::extensions::slots(&material.extensions)).flatten()
}

fn set_of(used: &TextureUse) -> u32 {
    used.extensions.transform.tex_coord.unwrap_or(used.tex_coord)
}

/// The file's UV sets that a material's vertices keep: those of its most important textures.
pub fn uv_sets(material: &schema::Material) -> (u32, Option<u32>) {
    let mut sets = texture_uses(material).map(set_of);
    let first = sets.next().unwrap_or(0);
    (first, sets.find(|&set| set != first))
}

/// How a material's normal map lies on its vertices, if it has one.
pub fn normal_mapping(material: &schema::Material) -> Option<Mapping> {
    let [.., normal, _] = slots(material);
    let on_second_uv = Some(set_of(normal?)) == uv_sets(material).1;
    Some(Mapping { on_second_uv, texture_from_uv: texture_from_uv(normal?) })
}

fn convert(
    document: &Document,
    textures: &Textures,
    source: &schema::Material,
    index: usize,
) -> Result<(Material, Option<Transmission>)> {
    let name = source
        .name
        .clone()
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| format!("material_{index}"));
    let (first_set, second_set) = uv_sets(source);
    let texture = |used: Option<&TextureUse>| {
        let Some(used) = used else { return Ok(None) };
        let on_second_uv = Some(set_of(used)) == second_set;
        if !on_second_uv && set_of(used) != first_set {
            document.warn(format!("material `{name}`: a texture on a third UV set is ignored"));
            return Ok(None);
        }
        anyhow::Ok(textures.get(used)?.map(|texture| Texture { on_second_uv, ..texture }))
    };
    if source.occlusion_texture.is_some() {
        document.warn("occlusion textures are ignored: occlusion is traced");
    }
    if source.extensions.clearcoat.clearcoat_normal_texture.is_some() {
        document.warn("the normal maps of clear coats are ignored");
    }
    let [colour, transmission, emissive, normal, roughness] = slots(source);
    let (pbr, extensions) = (&source.pbr_metallic_roughness, &source.extensions);
    let strength = extensions.emissive_strength.emissive_strength.unwrap_or(1.0);
    let transmission_texture = texture(transmission)?;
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
        casts_shadows: true,
        prelit: extensions.unlit.is_some(),
        slides: false,
        extensions: super::extensions::convert(extensions, texture)?,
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
    if let Some(glossy) = &extensions.specular_glossiness {
        apply_specular_glossiness(&mut material, glossy, &document.importer.pictures);
    }
    if material.prelit {
        // It is a matt surface, unless a room finds that it is lit by its colours alone.
        (material.metallic, material.roughness, material.emissive) = (0.0, 1.0, Vec3::ZERO);
    }
    let factor = extensions.transmission.transmission_factor.clamp(0.0, 1.0);
    let transmission = (factor > 0.0 && !material.prelit)
        .then(|| Transmission::new(factor, transmission_texture, &material));
    Ok((material, transmission))
}

fn apply_specular_glossiness(
    material: &mut Material,
    glossy: &SpecularGlossiness,
    pictures: &PictureCache,
) {
    let diffuse = unit_colour(glossy.diffuse_factor);
    let glossiness = unit(glossy.glossiness_factor);
    (material.base_colour, material.metallic, material.roughness) =
        (diffuse, 0.0, 1.0 - glossiness);
    if let Some(Texture { image, .. }) = &mut material.metallic_roughness_texture {
        // Glossiness is in alpha, and roughness belongs in green.
        let roughness = |x, y| {
            Rgba([0, 255 - (f32::from(image.get_pixel(x, y)[3]) * glossiness) as u8, 0, 255])
        };
        let recipe = format!("roughness {:?} {glossiness}", Arc::as_ptr(image));
        *image = pictures
            .derive(&recipe, || RgbaImage::from_fn(image.width(), image.height(), roughness));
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
