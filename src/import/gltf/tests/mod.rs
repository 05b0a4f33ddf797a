//! Small glTF files, written by the tests.

mod bad;
mod far;
mod features;
mod samples;
mod sandbox;
mod textures;
mod transmission;

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::Result;
use base64::Engine;
use glam::Vec3;
use image::{ImageFormat, RgbaImage};
use serde_json::{Value, json};

use crate::import::cache::Importer;
use crate::import::model::Model;
use crate::import::source::Source;

const TRIANGLE: [f32; 9] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];

/// A file in the folder of third-party samples.
pub fn shared(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("LAMPLIGHT_SHARED").expect("LAMPLIGHT_SHARED is not set"))
        .join(path)
}

pub fn encoded(image: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::DynamicImage::from(image.clone()).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn data_uri(bytes: &[u8]) -> String {
    format!(
        "data:application/octet-stream;base64,{}",
        base64::prelude::BASE64_STANDARD.encode(bytes)
    )
}

/// Builds a glTF file with one buffer.
#[derive(Clone, Debug)]
pub struct Draft {
    pub json: Value,
    bytes: Vec<u8>,
}

impl Draft {
    pub fn new() -> Self {
        Self { json: json!({ "asset": { "version": "2.0" } }), bytes: Vec::new() }
    }

    /// One node, mesh and primitive, with positions in accessor 0.
    fn triangle() -> Self {
        let mut draft = Self::new();
        draft.mesh("leaf", &TRIANGLE, json!({}));
        draft
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let items = self
            .json
            .as_object_mut()
            .unwrap()
            .entry(list)
            .or_insert(json!([]))
            .as_array_mut()
            .unwrap();
        items.push(item);
        items.len() - 1
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() });
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn accessor<T: bytemuck::Pod>(
        &mut self,
        components: &[T],
        component_type: u32,
        width: usize,
    ) -> usize {
        let view = self.view(bytemuck::cast_slice(components));
        let kind = match width {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{width}"),
        };
        let count = components.len() / width;
        self.push("accessors", json!({ "bufferView": view, "componentType": component_type, "type": kind, "count": count }))
    }

    pub fn floats(&mut self, components: &[f32], width: usize) -> usize {
        self.accessor(components, 5126, width)
    }

    pub fn texture(&mut self, image: &RgbaImage) -> usize {
        let view = self.view(&encoded(image, ImageFormat::Png));
        let image = self.push("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        self.push("textures", json!({ "source": image }))
    }

    /// Adds a node with its own mesh and material, and returns the mesh's index.
    pub fn mesh(&mut self, name: &str, positions: &[f32], material: Value) -> usize {
        let (positions, material) = (self.floats(positions, 3), self.push("materials", material));
        let primitive = json!({ "attributes": { "POSITION": positions }, "material": material });
        let mesh = self.push("meshes", json!({ "primitives": [primitive] }));
        self.push("nodes", json!({ "name": name, "mesh": mesh }));
        mesh
    }

    /// A box that faces outwards, or a rectangle if it has no thickness.
    pub fn cuboid(&mut self, name: &str, low: [f32; 3], high: [f32; 3], material: Value) -> usize {
        let (low, high) = (Vec3::from(low), Vec3::from(high));
        let mut positions = Vec::new();
        for axis in 0..3 {
            let [u, v] = [1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] * (high - low));
            let sides = [(high, -u, -v), (low, v, u)];
            for (corner, u, v) in
                sides.into_iter().take(if low[axis] == high[axis] { 1 } else { 2 })
            {
                if u.cross(v) != Vec3::ZERO {
                    positions.extend(
                        [Vec3::ZERO, u, u + v, Vec3::ZERO, u + v, v].map(|offset| corner + offset),
                    );
                }
            }
        }
        self.mesh(name, bytemuck::cast_slice(&positions), material)
    }

    fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let (json, bin) =
            (json.to_string().into_bytes().into(), Some(self.bytes.as_slice().into()));
        gltf::Glb { header, json, bin }.to_vec().unwrap()
    }

    pub fn save(&self, path: &Path) {
        std::fs::write(path, self.glb()).unwrap();
    }

    pub fn load(&self) -> Result<Model> {
        parse(&self.glb())
    }
}

fn parse(bytes: &[u8]) -> Result<Model> {
    super::parse(bytes, &Source::disk("no-such-folder/model.glb"), &Importer::default())
}
