//! A glTF file's JSON and bytes. Buffers are read, and views decompressed, when first needed.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use super::meshopt;
use super::schema::{Header, Meshopt, Root, extension, item};
use crate::import::cache::Importer;
use crate::import::limits;
use crate::import::source::Source;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub struct Document<'a> {
    pub root: Root,
    pub importer: &'a Importer,
    pub source: &'a Source,
    binary_chunk: Option<Cow<'a, [u8]>>,
    buffers: Vec<OnceCell<Cow<'static, [u8]>>>,
    decompressed_views: Vec<OnceCell<Vec<u8>>>,
    decompressed_bytes: Cell<u64>,
    warnings: RefCell<Vec<String>>,
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8], source: &'a Source, importer: &'a Importer) -> Result<Self> {
        let (json, binary_chunk) =
            if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes.into(), None) };
        // Some exporters pad the JSON chunk with zeros where they should use spaces.
        let json = str::from_utf8(&json).context("it is not glTF: export it as .glb or .gltf")?;
        let json = json.trim_start_matches('\u{feff}').trim_end_matches('\0');
        let Header { asset } = serde_json::from_str(json).context("it is not valid glTF")?;
        ensure!(
            asset.version.starts_with('2'),
            "it is glTF {}, and only version 2 is read",
            asset.version
        );
        let root: Root = serde_json::from_str(json).context("it is not valid glTF")?;
        Ok(Self {
            importer,
            source,
            binary_chunk,
            buffers: vec![OnceCell::new(); root.buffers.len()],
            decompressed_views: vec![OnceCell::new(); root.buffer_views.len()],
            decompressed_bytes: Cell::new(0),
            warnings: RefCell::default(),
            root,
        })
    }

    pub fn warn(&self, warning: impl Into<String>) {
        let (warning, mut warnings) = (warning.into(), self.warnings.borrow_mut());
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub fn into_warnings(self) -> Vec<String> {
        self.warnings.into_inner()
    }

    /// This file and those that it names, if they are on disk.
    pub fn files(&self) -> Vec<PathBuf> {
        let buffers = self.root.buffers.iter().map(|buffer| &buffer.uri);
        let uris = buffers.chain(self.root.images.iter().map(|image| &image.uri)).flatten();
        let named =
            uris.filter(|uri| !uri.starts_with("data:")).filter_map(|uri| self.locate(uri).ok());
        let all = std::iter::once(self.source.clone()).chain(named);
        all.filter_map(|source| source.path().map(PathBuf::from)).collect()
    }

    /// The bytes in a data URI, or in the file that a relative URI names.
    pub fn fetch(&self, uri: &str) -> Result<Cow<'static, [u8]>> {
        if let Some(data) = uri.strip_prefix("data:") {
            let (_, encoded) =
                data.split_once(";base64,").context("its data URI is not in base64")?;
            return Ok(BASE64.decode(encoded).context("its data URI is damaged")?.into());
        }
        let source = self.locate(uri)?;
        if let (Some(model), Some(file)) = (self.source.path(), source.path()) {
            self.importer.sandbox.check(model, file)?;
        }
        source.read()
    }

    fn locate(&self, uri: &str) -> Result<Source> {
        let path = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        // On Windows, merely resolving a path that starts with two slashes calls another machine.
        ensure!(
            !path.contains("://") && !path.starts_with("//"),
            "`{uri}` is not a relative path; put the file beside the model, or under `root`"
        );
        Ok(self.source.sibling(&path))
    }

    /// The bytes of a buffer view, decompressed if need be.
    pub fn view(&self, index: usize) -> Result<&[u8]> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        let read = || {
            let extensions = view.extensions.as_ref().map(|extensions| &extensions.others);
            for name in meshopt::EXTENSIONS {
                if let Some(packing) = extension(extensions, name)? {
                    return fill(&self.decompressed_views[index], || self.decompress(&packing))
                        .map(Vec::as_slice);
                }
            }
            self.range(
                view.buffer.value(),
                view.byte_offset.map_or(0, |offset| offset.0),
                view.byte_length.0,
            )
        };
        read().with_context(|| format!("buffer view {index}"))
    }

    fn decompress(&self, packing: &Meshopt) -> Result<Vec<u8>> {
        let size = (packing.count as u64).saturating_mul(packing.byte_stride as u64);
        self.decompressed_bytes.set(self.decompressed_bytes.get().saturating_add(size));
        ensure!(
            self.decompressed_bytes.get() <= limits::FILE_BYTES,
            "decompressed, the model would pass the limit of {} MiB",
            limits::FILE_BYTES >> 20
        );
        meshopt::decode(
            packing,
            self.range(packing.buffer, packing.byte_offset, packing.byte_length)?,
        )
    }

    fn range(&self, buffer: usize, offset: u64, length: u64) -> Result<&[u8]> {
        let bytes = match (&item(&self.root.buffers, buffer, "buffer")?.uri, &self.binary_chunk) {
            (Some(uri), _) => fill(&self.buffers[buffer], || {
                self.fetch(uri).with_context(|| format!("buffer {buffer}"))
            })?,
            (None, Some(chunk)) if buffer == 0 => chunk,
            (None, _) => bail!("buffer {buffer} has no data"),
        };
        let end = offset.saturating_add(length);
        ensure!(
            end <= bytes.len() as u64,
            "it ends at byte {end} of buffer {buffer}, which has only {}; the data may be truncated",
            bytes.len()
        );
        Ok(&bytes[offset as usize..end as usize])
    }
}

fn fill<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}

type Chunks<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

fn split_glb(bytes: &[u8]) -> Result<Chunks<'_>> {
    // The `gltf` crate subtracts from the stated length unchecked.
    let ([_, version, length, _, _, ..], _) = bytes.as_chunks::<4>() else {
        bail!("it is truncated: a GLB's header is longer than its {} bytes", bytes.len());
    };
    let (version, length) = (u32::from_le_bytes(*version), u32::from_le_bytes(*length) as usize);
    ensure!(version == 2, "it is glTF {version}, and only version 2 is read");
    ensure!(
        length <= bytes.len(),
        "it is truncated: its header promises {length} bytes, and it has {}",
        bytes.len()
    );
    ensure!(length >= 20, "its header gives an impossible length, {length} bytes");
    let glb = gltf::Glb::from_slice(&bytes[..length]).context("its chunks are damaged")?;
    Ok((glb.json, glb.bin))
}
