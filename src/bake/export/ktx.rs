//! Writes texture arrays as KTX 2.0 (Khronos, "KTX File Format Specification").

use anyhow::{Result, anyhow};
use ktx2::{Format, Header, Index, LevelIndex, dfd};

/// A multiple of every format's block size and of 4, as each level's offset must be.
const LEVEL_ALIGNMENT: usize = 16;

/// `levels` start with the largest, and each holds its layers one after the other.
pub fn array(format: Format, side: u32, layers: u32, levels: &[&[u8]]) -> Result<Vec<u8>> {
    let (basic, type_size) =
        dfd::Basic::from_format(format).map_err(|error| anyhow!("{format:?} in KTX2: {error}"))?;
    let alignment = usize::from(basic.bytes_planes[0]).clamp(4, LEVEL_ALIGNMENT);
    let block = dfd::Block::Basic(basic).to_vec();
    let descriptor = [&(block.len() as u32 + 4).to_le_bytes(), &block[..]].concat();
    let descriptor_offset = Header::LENGTH + levels.len() * LevelIndex::LENGTH;
    let header = Header {
        format: Some(format),
        type_size,
        pixel_width: side,
        pixel_height: side,
        pixel_depth: 0,
        layer_count: layers,
        face_count: 1,
        level_count: levels.len() as u32,
        supercompression_scheme: None,
        index: Index {
            dfd_byte_offset: descriptor_offset as u32,
            dfd_byte_length: descriptor.len() as u32,
            kvd_byte_offset: 0,
            kvd_byte_length: 0,
            sgd_byte_offset: 0,
            sgd_byte_length: 0,
        },
    };
    let mut bytes = header.as_bytes().to_vec();
    bytes.resize(descriptor_offset, 0);
    bytes.extend(descriptor);
    // The index starts with the largest level, and the data with the smallest.
    for (level, texels) in levels.iter().enumerate().rev() {
        bytes.resize(bytes.len().next_multiple_of(alignment), 0);
        let (byte_offset, byte_length) = (bytes.len() as u64, texels.len() as u64);
        let entry = LevelIndex { byte_offset, byte_length, uncompressed_byte_length: byte_length };
        bytes[Header::LENGTH + level * LevelIndex::LENGTH..][..LevelIndex::LENGTH]
            .copy_from_slice(&entry.as_bytes());
        bytes.extend(*texels);
    }
    Ok(bytes)
}
