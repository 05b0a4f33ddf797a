//! Writes textures as KTX 2.0 (Khronos, "KTX File Format Specification").

use anyhow::{Result, anyhow};
use ktx2::{Format, Header, Index, LevelIndex, dfd};

use crate::gpu::ImageShape;
use crate::interiors::bake::BakeTexture;

/// With one mip level.
pub fn encode(texture: &BakeTexture) -> Result<Vec<u8>> {
    let format = Format::new(texture.format.as_raw() as u32);
    let (basic, type_size) = (format.and_then(|format| dfd::Basic::from_format(format).ok()))
        .ok_or_else(|| anyhow!("KTX2 cannot hold {:?}", texture.format))?;
    let alignment = usize::from(basic.bytes_planes[0]).max(4);
    let block = dfd::Block::Basic(basic).to_vec();
    let descriptor = [&(block.len() as u32 + 4).to_le_bytes(), &block[..]].concat();
    let descriptor_offset = Header::LENGTH + LevelIndex::LENGTH;
    // A dimension that a texture lacks is given as zero.
    let (size, layer_count) = match texture.shape {
        ImageShape::Flat(size) => (size.extend(0), 0),
        ImageShape::Array(size, layers) => (size.extend(0), layers),
        ImageShape::Volume(size) => (size, 0),
    };
    let header = Header {
        format,
        type_size,
        pixel_width: size.x,
        pixel_height: size.y,
        pixel_depth: size.z,
        layer_count,
        face_count: 1,
        level_count: 1,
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
    let start = (descriptor_offset + descriptor.len()).next_multiple_of(alignment);
    let (byte_offset, byte_length) = (start as u64, size_of_val(texture.words) as u64);
    let level = LevelIndex { byte_offset, byte_length, uncompressed_byte_length: byte_length };
    let mut bytes = [&header.as_bytes()[..], &level.as_bytes(), &descriptor].concat();
    bytes.resize(start, 0);
    bytes.extend(bytemuck::cast_slice::<_, u8>(texture.words));
    Ok(bytes)
}
