//! Small glTF models, built in code.

use std::path::Path;

use lamplight::glam::Vec3;
use serde_json::{Value, json};

/// Each part has a material of its own.
#[derive(Default)]
pub struct Model {
    parts: Vec<(Value, Vec<Vec3>)>,
    node_scale: Option<Vec3>,
    mapping: Option<fn(Vec3) -> [f32; 2]>,
    picture: Option<&'static str>,
}

/// In a room it is perfectly matt, so that its light can be derived.
pub fn paint(name: &str, [red, green, blue]: [f32; 3]) -> Value {
    json!({
        "name": name,
        "pbrMetallicRoughness": { "baseColorFactor": [red, green, blue, 1], "metallicFactor": 0 },
        "extensions": { "KHR_materials_specular": { "specularFactor": 0 } },
    })
}

impl Model {
    /// Corners run counter-clockwise.
    pub fn quads(mut self, material: Value, quads: &[[Vec3; 4]]) -> Self {
        self.parts
            .push((material, quads.iter().flat_map(|&[a, b, c, d]| [a, b, c, a, c, d]).collect()));
        self
    }

    pub fn cuboid(self, material: Value, low: [f32; 3], high: [f32; 3]) -> Self {
        let face = |index: usize| {
            let (axis, is_high) = (index / 2, index % 2 == 1);
            let mut corners =
                [(false, false), (true, false), (true, true), (false, true)].map(|(u, v)| {
                    let mut highs = [is_high; 3];
                    (highs[(axis + 1) % 3], highs[(axis + 2) % 3]) = (u, v);
                    Vec3::select(highs.into(), high.into(), low.into())
                });
            if !is_high {
                corners.reverse();
            }
            corners
        };
        self.quads(material, &[0, 1, 2, 3, 4, 5].map(face))
    }

    /// An upright rectangle at depth `z` that faces +Z.
    pub fn sheet(
        self,
        material: Value,
        [left, right]: [f32; 2],
        [bottom, top]: [f32; 2],
        z: f32,
    ) -> Self {
        self.quads(
            material,
            &[[(left, bottom), (right, bottom), (right, top), (left, top)]
                .map(|(x, y)| Vec3::new(x, y, z))],
        )
    }

    /// Centred on `middle`.
    pub fn ball(self, material: Value, middle: Vec3, radius: f32) -> Self {
        let point = |(around, up): (u32, u32)| {
            let [around, up] = [around, up].map(|step| (step as f32 * 15.0).to_radians());
            middle + radius * Vec3::new(up.sin() * around.sin(), -up.cos(), up.sin() * around.cos())
        };
        let patch = |(x, y)| [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)].map(point);
        self.quads(
            material,
            &(0..24 * 12).map(|index| patch((index % 24, index / 24))).collect::<Vec<_>>(),
        )
    }

    /// The same shape in the same place, but as a node of this scale.
    pub fn under_node_scale(mut self, scale: Vec3) -> Self {
        for (_, corners) in &mut self.parts {
            corners.iter_mut().for_each(|corner| *corner /= scale);
            if scale.element_product() < 0.0 {
                corners.reverse();
            }
        }
        Self { node_scale: Some(scale), ..self }
    }

    /// Gives every corner the texture coordinates of its position.
    pub fn mapped(self, mapping: fn(Vec3) -> [f32; 2]) -> Self {
        Self { mapping: Some(mapping), ..self }
    }

    /// Makes a file beside the model its texture 0.
    pub fn with_picture(self, name: &'static str) -> Self {
        Self { picture: Some(name), ..self }
    }

    /// Writes a `.gltf` and its `.bin`.
    pub fn save(&self, path: &Path) {
        let (mut bytes, mut accessors, mut primitives) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (_, corners)) in self.parts.iter().enumerate() {
            let [low, high] = [Vec3::min, Vec3::max]
                .map(|pick| corners.iter().copied().reduce(pick).unwrap().to_array());
            accessors.push(json!({
                "bufferView": 0, "byteOffset": bytes.len(), "componentType": 5126, "type": "VEC3",
                "count": corners.len(), "min": low, "max": high,
            }));
            let mut attributes = json!({ "POSITION": accessors.len() - 1 });
            bytes.extend_from_slice(bytemuck::cast_slice(corners));
            if let Some(mapping) = self.mapping {
                attributes["TEXCOORD_0"] = accessors.len().into();
                accessors.push(json!({
                    "bufferView": 0, "byteOffset": bytes.len(), "componentType": 5126, "type": "VEC2",
                    "count": corners.len(),
                }));
                for [u, v] in corners.iter().copied().map(mapping) {
                    bytes.extend_from_slice(bytemuck::cast_slice(&[u, v, 0.0]));
                }
            }
            primitives.push(json!({ "attributes": attributes, "material": index }));
        }
        let binary = path.with_extension("bin");
        let mut document = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0, "scale": self.node_scale.unwrap_or(Vec3::ONE) }],
            "meshes": [{ "primitives": primitives }],
            "materials": self.parts.iter().map(|(material, _)| material).collect::<Vec<_>>(),
            "accessors": accessors,
            "bufferViews": [{ "buffer": 0, "byteLength": bytes.len(), "byteStride": 12 }],
            "buffers": [{ "uri": binary.file_name().unwrap().to_str(), "byteLength": bytes.len() }],
        });
        if let Some(name) = self.picture {
            document["images"] = json!([{ "uri": name }]);
            document["textures"] = json!([{ "source": 0 }]);
        }
        std::fs::write(binary, bytes).unwrap();
        std::fs::write(path, document.to_string()).unwrap();
    }
}

/// A block 12 m wide, 6 m high and 9 m deep, with two storeys of three panes on its +Z side, at
/// x = -4, 0 and 4. They are 2 m wide, 0.8 to 2.6 m above each floor, and of the material `glass`.
pub fn block() -> Model {
    let walls = Model::default().cuboid(
        paint("wall", [0.4, 0.35, 0.3]),
        [-6.0, 0.0, -9.0],
        [6.0, 6.0, -0.01],
    );
    let panes = [-4.0, 0.0, 4.0].into_iter().flat_map(|x| [(x, 0.0), (x, 3.0)]);
    panes.fold(walls, |model, (x, y)| {
        model.sheet(paint("glass", [0.1; 3]), [x - 1.0, x + 1.0], [y + 0.8, y + 2.6], 0.0)
    })
}

/// A red chest and a blue table on thin legs, for a room 4 m wide and deep.
pub fn furniture() -> Model {
    let blue = || paint("table", [0.1, 0.2, 0.6]);
    let model = Model::default()
        .cuboid(paint("chest", [0.6, 0.05, 0.04]), [-1.5, 0.0, -3.5], [-0.2, 1.3, -2.7])
        .cuboid(blue(), [0.2, 0.7, -2.0], [1.4, 0.76, -1.2]);
    let legs = [(0.25, -1.95), (1.3, -1.95), (0.25, -1.3), (1.3, -1.3)];
    legs.into_iter()
        .fold(model, |model, (x, z)| model.cuboid(blue(), [x, 0.0, z], [x + 0.05, 0.7, z + 0.05]))
}

/// A room's table for a scene file. It needs [`furniture`] saved as `furniture.gltf`.
pub const STUDY: &str = r#"
[[room]]
name = "study"
size = [4, 2.9, 4]
item = [{ model = "furniture.gltf" }]
lamp = [{ position = [0, 2.2, -2], candela = 150 }]
"#;
