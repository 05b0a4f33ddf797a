//! Builds a binary glTF 2.0 file.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use glam::Vec3;
use gltf::binary::{Glb as Container, Header};
use serde_json::{Value, json};

use crate::geometry::bounds::bounds_of;

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;

#[derive(Default)]
pub struct Glb {
    /// The top-level arrays, by name.
    lists: BTreeMap<&'static str, Vec<Value>>,
    lights: Vec<Value>,
    extensions: BTreeSet<&'static str>,
    bytes: Vec<u8>,
}

impl Glb {
    /// Returns its index in that list.
    pub fn add(&mut self, list: &'static str, item: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(item);
        list.len() - 1
    }

    /// Gives `owner` the data of an extension.
    pub fn extend(&mut self, owner: &mut Value, extension: &'static str, data: Value) {
        self.extensions.insert(extension);
        owner["extensions"][extension] = data;
    }

    /// Makes `node` a light.
    pub fn add_light(&mut self, node: &mut Value, light: Value) {
        self.extend(node, "KHR_lights_punctual", json!({ "light": self.lights.len() }));
        self.lights.push(light);
    }

    pub fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view =
            json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.bytes.extend_from_slice(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    /// An accessor of vectors.
    pub fn attribute<const N: usize>(&mut self, values: impl Iterator<Item = [f32; N]>) -> usize {
        let values: Vec<f32> = values.flatten().collect();
        let view = self.view(bytemuck::cast_slice(&values), Some(VERTEX_BUFFER));
        let (count, kind) = (values.len() / N, format!("VEC{N}"));
        self.add(
            "accessors",
            json!({ "bufferView": view, "componentType": FLOAT, "count": count, "type": kind }),
        )
    }

    /// As [`Self::attribute`], with the bounds that positions must have.
    pub fn positions(&mut self, points: impl Iterator<Item = Vec3> + Clone) -> usize {
        let index = self.attribute(points.clone().map(|point| point.to_array()));
        let [low, high] = bounds_of(points);
        let accessor = &mut self.lists.entry("accessors").or_default()[index];
        (accessor["min"], accessor["max"]) = (json!(low), json!(high));
        index
    }

    pub fn indices(&mut self, indices: &[u32]) -> usize {
        let view = self.view(bytemuck::cast_slice(indices), Some(INDEX_BUFFER));
        let count = indices.len();
        self.add("accessors", json!({ "bufferView": view, "componentType": UNSIGNED_INT, "count": count, "type": "SCALAR" }))
    }

    pub fn finish(self, roots: &[usize]) -> Result<Vec<u8>> {
        let mut root = json!(self.lists);
        root["asset"] = json!({ "version": "2.0", "generator": concat!("Lamplight ", env!("CARGO_PKG_VERSION")) });
        (root["scene"], root["scenes"]) = (json!(0), json!([{ "nodes": roots }]));
        root["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        if !self.lights.is_empty() {
            root["extensions"]["KHR_lights_punctual"]["lights"] = self.lights.into();
        }
        if !self.extensions.is_empty() {
            root["extensionsUsed"] = json!(self.extensions);
        }
        let json = serde_json::to_vec(&root)?;
        let length = json.len() + self.bytes.len() + 32;
        ensure!(
            length <= i32::MAX as usize,
            "the glTF would be {} MiB, and the limit is 2,048",
            length >> 20
        );
        // The writer works out the length by itself.
        let header = Header { magic: *b"glTF", version: 2, length: 0 };
        Ok(Container { header, json: Cow::Owned(json), bin: Some(Cow::Owned(self.bytes)) }
            .to_vec()?)
    }
}
