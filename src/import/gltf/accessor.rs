//! The one checked way to read an accessor.

use anyhow::{Context, Result, bail, ensure};
use gltf::json::Accessor;
use gltf::json::accessor::ComponentType;
use gltf::json::accessor::sparse::Sparse;
use gltf::json::validation::Checked;

use super::document::Document;
use super::schema::item;
use crate::import::limits;

/// An accessor's elements. A double holds every type of component exactly.
pub struct Elements {
    /// Components in each element; at least 1.
    pub width: usize,
    pub components: Vec<f64>,
}

impl Elements {
    pub fn count(&self) -> usize {
        self.components.len() / self.width
    }

    /// An element, with the components that it lacks taken from `rest`.
    pub fn get<const N: usize>(&self, index: usize, mut rest: [f64; N]) -> [f64; N] {
        let width = self.width.min(N);
        rest[..width].copy_from_slice(&self.components[index * self.width..][..width]);
        rest
    }
}

/// How an accessor's elements are stored.
#[derive(Clone, Copy)]
pub struct Format {
    pub width: usize,
    component: ComponentType,
    normalised: bool,
}

impl Format {
    /// `widths` are the numbers of components that the caller can use.
    pub fn of(accessor: &Accessor, widths: &[usize]) -> Result<Self> {
        let (Checked::Valid(component), Checked::Valid(kind)) =
            (accessor.component_type, accessor.type_)
        else {
            bail!("its type or component type is not one of glTF's");
        };
        let width = kind.multiplicity();
        ensure!(
            widths.contains(&width),
            "its elements have {width} components, where {} are needed",
            widths[0]
        );
        Ok(Self { width, component: component.0, normalised: accessor.normalized })
    }

    /// Maps a stored integer to -1..1 or 0..1, if the accessor asks for that.
    pub fn normalise(self, value: f64) -> f64 {
        match (self.normalised, self.component) {
            (false, _) | (_, ComponentType::F32 | ComponentType::U32) => value,
            (_, ComponentType::I8) => (value / 127.0).max(-1.0),
            (_, ComponentType::U8) => value / 255.0,
            (_, ComponentType::I16) => (value / 32767.0).max(-1.0),
            (_, ComponentType::U16) => value / 65535.0,
        }
    }

    fn component(self, bytes: &[u8]) -> f64 {
        self.normalise(match self.component {
            ComponentType::I8 => (bytes[0] as i8).into(),
            ComponentType::U8 => bytes[0].into(),
            ComponentType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            ComponentType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            ComponentType::U32 => {
                u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into()
            }
            ComponentType::F32 => {
                f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into()
            }
        })
    }
}

impl Document<'_> {
    /// How many elements an accessor has, which is within the limit.
    pub fn count(&self, accessor: usize) -> Result<usize> {
        let count = item(&self.root.accessors, accessor, "accessor")?.count.0;
        ensure!(
            count <= limits::VERTICES as u64,
            "accessor {accessor} has {count} elements, and the limit is {}",
            limits::VERTICES
        );
        Ok(count as usize)
    }

    /// `widths` are the numbers of components that the caller can use.
    pub fn elements(&self, index: usize, widths: &[usize]) -> Result<Elements> {
        let count = self.count(index)?;
        let accessor = &self.root.accessors[index];
        let read = || -> Result<Elements> {
            let format = Format::of(accessor, widths)?;
            let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
            let mut components = match accessor.buffer_view {
                Some(view) => self.components(view.value(), offset, count, format)?,
                None => vec![0.0; count * format.width],
            };
            if let Some(sparse) = &accessor.sparse {
                self.substitute(&mut components, sparse, format).context("in its sparse part")?;
            }
            Ok(Elements { width: format.width, components })
        };
        read().with_context(|| format!("accessor {index}"))
    }

    fn components(
        &self,
        view: usize,
        offset: u64,
        count: usize,
        format: Format,
    ) -> Result<Vec<f64>> {
        let bytes = self.view(view)?;
        let size = format.width * format.component.size();
        let stride = self.root.buffer_views[view].byte_stride.map(|stride| stride.0);
        let stride = stride.filter(|&stride| stride > 0).unwrap_or(size);
        ensure!(
            stride >= size,
            "buffer view {view} has a stride of {stride} bytes, for elements of {size}"
        );
        let Some(last) = count.checked_sub(1) else { return Ok(Vec::new()) };
        let end = (last as u64)
            .saturating_mul(stride as u64)
            .saturating_add(offset)
            .saturating_add(size as u64);
        ensure!(
            end <= bytes.len() as u64,
            "it ends at byte {end} of buffer view {view}, which has only {}",
            bytes.len()
        );
        let mut components = Vec::with_capacity(count * format.width);
        for element in bytes[offset as usize..end as usize].chunks(stride) {
            components.extend(
                element[..size]
                    .chunks(format.component.size())
                    .map(|bytes| format.component(bytes)),
            );
        }
        Ok(components)
    }

    fn substitute(&self, components: &mut [f64], sparse: &Sparse, format: Format) -> Result<()> {
        let Sparse { indices, values, .. } = sparse;
        let total = components.len() / format.width;
        ensure!(
            sparse.count.0 <= total as u64,
            "it replaces {} of {total} elements",
            sparse.count.0
        );
        let Checked::Valid(component) = indices.component_type else {
            bail!("its indices are not integers")
        };
        let count = sparse.count.0 as usize;
        let index_format = Format { width: 1, component: component.0, normalised: false };
        let indices = self.components(
            indices.buffer_view.value(),
            indices.byte_offset.0,
            count,
            index_format,
        )?;
        let values =
            self.components(values.buffer_view.value(), values.byte_offset.0, count, format)?;
        for (index, value) in indices.into_iter().zip(values.chunks(format.width)) {
            let index = checked_index(index, total, "elements")?;
            components[index * format.width..][..format.width].copy_from_slice(value);
        }
        Ok(())
    }
}

/// A component as an index into `count` of some `things`.
pub fn checked_index(index: f64, count: usize, things: &str) -> Result<usize> {
    ensure!(
        (0.0..count as f64).contains(&index),
        "index {index} is out of range: there are {count} {things}"
    );
    Ok(index as usize)
}
