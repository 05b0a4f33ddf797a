//! The textures of a file, each image decoded once.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use glam::{Affine2, Vec2};
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use image::RgbaImage;
use rayon::prelude::*;

use super::document::Document;
use super::schema::{ExtensionImage, TextureUse, extension, item, label};
use crate::import::{limits, picture};
use crate::mesh::{Texture, Wrap};

pub const BASISU: &str = "KHR_texture_basisu";
pub const WEBP: &str = "EXT_texture_webp";

pub struct Textures<'a> {
    document: &'a Document<'a>,
    images: BTreeMap<usize, Arc<RgbaImage>>,
}

impl<'a> Textures<'a> {
    /// Decodes the images behind `uses`, which are all that [`Self::get`] may then be asked for.
    pub fn load(
        document: &'a Document<'a>,
        uses: impl Iterator<Item = &'a TextureUse>,
    ) -> Result<Self> {
        let wanted: BTreeSet<_> =
            uses.map(|used| image_of(document, used.index)).collect::<Result<_>>()?;
        let mut encoded = Vec::new();
        let mut total = 0;
        for index in wanted.into_iter().flatten() {
            let image = item(&document.root.images, index, "image")?;
            let file = image.uri.as_deref().filter(|uri| !uri.starts_with("data:"));
            let name = label("image", index, file.or(image.name.as_deref()));
            let bytes = match (image.buffer_view, &image.uri) {
                (Some(view), _) => document.view(view.value()).map(Cow::Borrowed),
                (None, Some(uri)) => document.fetch(uri),
                (None, None) => bail!("{name} has no data"),
            }
            .context(name.clone())?;
            total += picture::decoded_size(&bytes).context(name.clone())?;
            ensure!(
                total <= limits::TEXTURE_BYTES,
                "its images pass the limit of {} MiB",
                limits::TEXTURE_BYTES >> 20
            );
            encoded.push((index, name, bytes));
        }
        let pictures = &document.importer.pictures;
        let decode = |(index, name, bytes): (usize, String, Cow<[u8]>)| {
            Ok((index, pictures.decode(&bytes).context(name)?))
        };
        let images: Vec<Result<_>> = encoded.into_par_iter().map(decode).collect();
        Ok(Self { document, images: images.into_iter().collect::<Result<_>>()? })
    }

    pub fn get(&self, used: &TextureUse) -> Result<Option<Texture>> {
        let root = &self.document.root;
        let Some(image) = image_of(self.document, used.index)? else {
            self.document.warn(format!("texture {} has no image, and is ignored", used.index));
            return Ok(None);
        };
        let sampler = root.textures[used.index]
            .sampler
            .map(|index| item(&root.samplers, index, "sampler"))
            .transpose()?;
        let texture_from_uv = texture_from_uv(used);
        ensure!(texture_from_uv.is_finite(), "its texture transform is infinite");
        Ok(Some(Texture {
            wrap: sampler
                .map_or([Wrap::Repeat; 2], |sampler| [sampler.wrap_s, sampler.wrap_t].map(wrap)),
            texture_from_uv,
            nearest: sampler.is_some_and(|sampler| {
                sampler.mag_filter == Some(Checked::Valid(MagFilter::Nearest))
            }),
            ..Texture::new(Arc::clone(&self.images[&image]))
        }))
    }
}

pub fn texture_from_uv(used: &TextureUse) -> Affine2 {
    let transform = &used.extensions.transform;
    let scale = transform.scale.map_or(Vec2::ONE, Vec2::from);
    // glTF's angle is counter-clockwise as the picture is seen, with v pointing down.
    Affine2::from_scale_angle_translation(scale, -transform.rotation, transform.offset.into())
}

/// KTX2 comes last: it is decoded like the others, so it saves no memory, and it has lost the most.
fn image_of(document: &Document, texture: usize) -> Result<Option<usize>> {
    let texture = item(&document.root.textures, texture, "texture")?;
    let image_in = |name| -> Result<_> {
        Ok(extension(Some(&texture.extensions), name)?.map(|ExtensionImage { source }| source))
    };
    Ok(image_in(WEBP)?.or(texture.source).or(image_in(BASISU)?))
}

fn wrap(mode: Checked<WrappingMode>) -> Wrap {
    match mode {
        Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}
