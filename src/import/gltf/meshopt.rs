//! Buffer views compressed by meshoptimizer.

use anyhow::{Result, bail, ensure};
use meshopt::ffi;

use super::schema::Meshopt;

pub const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/// The caller has checked `count` times `byte_stride` against the size limit.
pub fn decode(packing: &Meshopt, encoded: &[u8]) -> Result<Vec<u8>> {
    let (count, stride) = (packing.count, packing.byte_stride);
    let (decoder, allowed): (unsafe extern "C" fn(_, _, _, _, _) -> _, _) =
        match packing.mode.as_str() {
            "ATTRIBUTES" => (
                ffi::meshopt_decodeVertexBuffer,
                (4..=256).contains(&stride) && stride.is_multiple_of(4),
            ),
            "TRIANGLES" => {
                (ffi::meshopt_decodeIndexBuffer, matches!(stride, 2 | 4) && count.is_multiple_of(3))
            }
            "INDICES" => (ffi::meshopt_decodeIndexSequence, matches!(stride, 2 | 4)),
            other => bail!("`{other}` is not a meshopt mode"),
        };
    ensure!(
        allowed,
        "meshopt's {} mode cannot hold {count} elements of {stride} bytes",
        packing.mode
    );
    // Words, since the decoders and filters write aligned integers.
    let mut words = vec![0_u32; (count * stride).div_ceil(4)];
    // SAFETY: `words` holds `count` elements of `stride` bytes, both of which meet the decoder's
    // rules, and the decoder checks its reads against the length of `encoded`.
    let status = unsafe {
        decoder(words.as_mut_ptr().cast(), count, stride, encoded.as_ptr(), encoded.len())
    };
    ensure!(status == 0, "its meshopt data is damaged");
    unfilter(&mut words, packing)?;
    Ok(bytemuck::cast_slice(&words)[..count * stride].to_vec())
}

fn unfilter(words: &mut [u32], packing: &Meshopt) -> Result<()> {
    use bytemuck::cast_slice_mut as cast;
    match (packing.filter.as_deref().unwrap_or("NONE"), packing.byte_stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => meshopt::decode_filter_oct::<i8>(cast(words)),
        ("OCTAHEDRAL", 8) => meshopt::decode_filter_oct::<i16>(cast(words)),
        ("QUATERNION", 8) => meshopt::decode_filter_quat(cast(words)),
        ("EXPONENTIAL", stride) if stride.is_multiple_of(4) => {
            meshopt::decode_filter_exp::<1>(cast(words))
        }
        ("COLOR", 4) => meshopt::decode_filter_color::<u8>(cast(words)),
        ("COLOR", 8) => meshopt::decode_filter_color::<u16>(cast(words)),
        (filter, stride) => {
            bail!("meshopt has no filter `{filter}` for elements of {stride} bytes")
        }
    }
    Ok(())
}
