//! Primitives compressed by Draco.

use anyhow::{Context, Result, anyhow};
use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

use super::accessor::{Elements, Format};
use crate::import::limits;

pub const EXTENSION: &str = "KHR_draco_mesh_compression";

pub struct Decoded(Mesh);

impl Decoded {
    pub fn new(encoded: &[u8]) -> Result<Self> {
        let limits = DecodeLimits::default()
            .with_max_faces(limits::TRIANGLES as u64)
            .with_max_points(limits::VERTICES as u64)
            .with_max_decoded_bytes(limits::FILE_BYTES);
        let mut mesh = Mesh::new();
        MeshDecoder::new()
            .decode(&mut DecoderBuffer::new(encoded).with_limits(limits), &mut mesh)
            .map_err(|error| anyhow!("its Draco data is damaged: {error}"))?;
        Ok(Self(mesh))
    }

    /// Three for each triangle.
    pub fn indices(&self) -> Vec<f64> {
        self.0.faces().iter().flatten().map(|point| point.0.into()).collect()
    }

    pub fn attribute(&self, id: u32, format: Format) -> Result<Elements> {
        let attribute = self
            .0
            .attribute_by_unique_id(id)
            .with_context(|| format!("its Draco data has no attribute {id}"))?;
        let stored = attribute.read_f32s(self.0.num_points(), format.width);
        let is_float = attribute.data_type() == draco_core::DataType::Float32;
        let component =
            |value: f32| if is_float { value.into() } else { format.normalise(value.into()) };
        Ok(Elements {
            width: format.width,
            components: stored.into_iter().map(component).collect(),
        })
    }
}
