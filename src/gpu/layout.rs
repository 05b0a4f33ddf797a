//! The structures of `glsl/common/layout/`, as the build writes them in Rust, and their packed fields.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::Buffer;
use crate::mesh::Light;

pub use generated::*;

#[allow(dead_code, reason = "some constants and structures are read by shaders alone")]
mod generated {
    use super::Address;
    include!(concat!(env!("OUT_DIR"), "/common_layout.rs"));
}

/// A device address, low word first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Address([u32; 2]);

impl From<u64> for Address {
    fn from(address: u64) -> Self {
        Self([address as u32, (address >> 32) as u32])
    }
}

impl From<&Buffer> for Address {
    fn from(buffer: &Buffer) -> Self {
        buffer.address().into()
    }
}

/// As `pack_direction` in `glsl/common/packing.glsl`. A zero vector becomes +Z.
pub fn pack_direction(direction: Vec3) -> u32 {
    let n = direction / direction.abs().element_sum().max(f32::MIN_POSITIVE);
    let folded = (1.0 - Vec2::new(n.y, n.x).abs()) * n.truncate().signum();
    let words = (if n.z >= 0.0 { n.truncate() } else { folded } * 32767.0).round().as_i16vec2();
    u32::from(words.x as u16) | u32::from(words.y as u16) << 16
}

/// Square roots give the dark shades their share of the eight bits.
pub fn pack_vertex_colour(colour: Vec4) -> u32 {
    let colour = colour.clamp(Vec4::ZERO, Vec4::ONE);
    let roots = colour.truncate().map(f32::sqrt).extend(colour.w);
    u32::from_le_bytes((roots * 255.0).round().as_u8vec4().to_array())
}

/// The high and low parts of a position, whose sum has more precision than one float.
pub fn split_precision(position: glam::DVec3) -> (Vec3, Vec3) {
    (position.as_vec3(), (position - position.as_vec3().as_dvec3()).as_vec3())
}

impl From<&Light> for GpuLight {
    fn from(light: &Light) -> Self {
        let plain = Self {
            position: light.position,
            candela: light.candela,
            cone_offset: 1.0,
            ..Self::default()
        };
        light.spot.map_or(plain, |spot| {
            let (inner, outer) = (spot.inner_angle.cos(), spot.outer_angle.cos());
            let cone_scale = 1.0 / (inner - outer).max(1e-3);
            Self {
                direction: spot.direction,
                cone_scale,
                cone_offset: -outer * cone_scale,
                ..plain
            }
        })
    }
}
