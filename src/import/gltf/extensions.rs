//! The material extensions that add layers to metallic-roughness.

use anyhow::Result;
use glam::Vec3;

use super::schema::{MaterialExtensions, TextureUse};
use crate::mesh::{Extensions, Factor, Texture};

/// A specular colour may be above 1, up to where a usual dielectric becomes a perfect mirror.
const BRIGHTEST_SPECULAR: f32 = 25.0;
const HIGHEST_IOR: f32 = 1000.0;

/// The textures that [`convert`] reads, in the order of the fields of [`Extensions`]. Transmission
/// is read apart, since buildings draw it too.
pub fn slots(source: &MaterialExtensions) -> [Option<&TextureUse>; 8] {
    let MaterialExtensions { specular, clearcoat, sheen, diffuse_transmission: diffuse, .. } =
        source;
    [
        &specular.specular_texture,
        &specular.specular_color_texture,
        &clearcoat.clearcoat_texture,
        &clearcoat.clearcoat_roughness_texture,
        &sheen.sheen_color_texture,
        &sheen.sheen_roughness_texture,
        &diffuse.diffuse_transmission_texture,
        &diffuse.diffuse_transmission_color_texture,
    ]
    .map(|used| used.as_ref().filter(|_| source.unlit.is_none()))
}

pub fn convert(
    source: &MaterialExtensions,
    texture: impl Fn(Option<&TextureUse>) -> Result<Option<Texture>>,
) -> Result<Extensions> {
    if source.unlit.is_some() {
        return Ok(Extensions::matt());
    }
    let scalar = |value: f32, used| {
        anyhow::Ok(Factor { value: value.clamp(0.0, 1.0), texture: texture(used)? })
    };
    let colour = |value: Option<[f32; 3]>, most: f32, used| {
        let value = value.map_or(Vec3::ONE, Vec3::from).clamp(Vec3::ZERO, Vec3::splat(most));
        anyhow::Ok(Factor { value, texture: texture(used)? })
    };
    let MaterialExtensions { specular, clearcoat, sheen, diffuse_transmission: diffuse, .. } =
        source;
    let maps = slots(source);
    Ok(Extensions {
        // The specification gives 0 the meaning of an infinite index.
        ior: match source.ior.ior.unwrap_or(1.5) {
            0.0 => HIGHEST_IOR,
            ior => ior.clamp(1.0, HIGHEST_IOR),
        },
        specular: scalar(specular.specular_factor.unwrap_or(1.0), maps[0])?,
        specular_colour: colour(specular.specular_color_factor, BRIGHTEST_SPECULAR, maps[1])?,
        transmission: 0.0.into(),
        clearcoat: scalar(clearcoat.clearcoat_factor, maps[2])?,
        clearcoat_roughness: scalar(clearcoat.clearcoat_roughness_factor, maps[3])?,
        sheen_colour: colour(Some(sheen.sheen_color_factor), 1.0, maps[4])?,
        sheen_roughness: scalar(sheen.sheen_roughness_factor, maps[5])?,
        diffuse_transmission: scalar(diffuse.diffuse_transmission_factor, maps[6])?,
        diffuse_transmission_colour: colour(
            diffuse.diffuse_transmission_color_factor,
            1.0,
            maps[7],
        )?,
    })
}
