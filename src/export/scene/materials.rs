//! Outdoor materials and their textures, as glTF has them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use anyhow::Result;
use glam::{Affine2, Vec3, Vec4};
use image::RgbaImage;
use serde_json::{Value, json};

use super::glb::Glb;
use crate::export::File;
use crate::mesh::{Alpha, Material, Texture, Wrap};
use crate::scene::world::Instance;

/// The cd/m² of an emissive value of 1, which is also a building's default `emission`.
pub const EMISSION: f32 = 200.0;

/// Writes each different material and picture once.
#[derive(Default)]
pub struct Materials {
    /// By list and JSON.
    known: HashMap<(&'static str, String), usize>,
    images: HashMap<*const RgbaImage, usize>,
}

impl Materials {
    /// As `instance` shows it: with its tint, its slide and its hours.
    pub fn add(
        &mut self,
        glb: &mut Glb,
        material: &Material,
        instance: &Instance,
    ) -> Result<usize> {
        let tint = material.tint.map_or(Vec3::ONE, |tint| instance.tints[usize::from(tint)]);
        let mut written = json!({
            "name": material.name,
            "doubleSided": material.double_sided,
            "pbrMetallicRoughness": {
                "baseColorFactor": (material.base_colour * tint.extend(1.0)).clamp(Vec4::ZERO, Vec4::ONE),
                "metallicFactor": material.metallic.clamp(0.0, 1.0),
                "roughnessFactor": material.roughness.clamp(0.0, 1.0),
            },
        });
        match material.alpha {
            Alpha::Opaque => {}
            Alpha::Mask(cutoff) => {
                (written["alphaMode"], written["alphaCutoff"]) = ("MASK".into(), cutoff.into())
            }
            Alpha::Blend => written["alphaMode"] = "BLEND".into(),
        }
        let slide = Affine2::from_translation(instance.slide * f32::from(material.slides));
        let mut texture = |texture: &Option<Texture>| {
            texture.as_ref().map(|texture| self.texture(glb, texture, slide)).transpose()
        };
        if let Some(texture) = texture(&material.base_colour_texture)? {
            written["pbrMetallicRoughness"]["baseColorTexture"] = texture;
        }
        if let Some(texture) = texture(&material.metallic_roughness_texture)? {
            written["pbrMetallicRoughness"]["metallicRoughnessTexture"] = texture;
        }
        if let Some(texture) = texture(&material.normal_texture)? {
            written["normalTexture"] = texture;
            written["normalTexture"]["scale"] = material.normal_scale.into();
        }
        let strength = material.emissive.max_element() / EMISSION;
        if strength > 0.0 {
            if let Some(texture) = texture(&material.emissive_texture)? {
                written["emissiveTexture"] = texture;
            }
            written["emissiveFactor"] = json!(material.emissive / material.emissive.max_element());
            glb.extend(
                &mut written,
                "KHR_materials_emissive_strength",
                json!({ "emissiveStrength": strength }),
            );
            written["extras"] = json!({ "lamplight": { "hours": instance.glow.hours() } });
        }
        Ok(self.once(glb, "materials", written))
    }

    fn once(&mut self, glb: &mut Glb, list: &'static str, item: Value) -> usize {
        *self.known.entry((list, item.to_string())).or_insert_with(|| glb.add(list, item))
    }

    fn texture(&mut self, glb: &mut Glb, texture: &Texture, slide: Affine2) -> Result<Value> {
        let address = Arc::as_ptr(&texture.image);
        if let Entry::Vacant(free) = self.images.entry(address) {
            let view = glb.view(&File::picture("image.png", (*texture.image).clone())?.bytes, None);
            free.insert(glb.add("images", json!({ "bufferView": view, "mimeType": "image/png" })));
        }
        // The numbers are OpenGL's, for its wrap modes and its filters.
        let [wrap_s, wrap_t] = texture.wrap.map(|wrap| match wrap {
            Wrap::Repeat => 10497,
            Wrap::Mirror => 33648,
            Wrap::Clamp => 33071,
        });
        let magnified = if texture.nearest { 9728 } else { 9729 };
        let sampler =
            json!({ "wrapS": wrap_s, "wrapT": wrap_t, "magFilter": magnified, "minFilter": 9987 });
        let sampler = self.once(glb, "samplers", sampler);
        let index = self.once(
            glb,
            "textures",
            json!({ "source": self.images[&address], "sampler": sampler }),
        );
        let mut used = json!({ "index": index, "texCoord": u8::from(texture.on_second_uv) });
        let transform = texture.texture_from_uv * slide;
        if transform != Affine2::IDENTITY {
            let (scale, angle, offset) = transform.to_scale_angle_translation();
            // V runs downwards, so glTF's angle turns the other way.
            let rotation = if angle.is_finite() { -angle } else { 0.0 };
            glb.extend(
                &mut used,
                "KHR_texture_transform",
                json!({ "offset": offset, "rotation": rotation, "scale": scale }),
            );
        }
        Ok(used)
    }
}
