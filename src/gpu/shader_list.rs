//! The shaders that the build has compiled.

/// An entry point, as the build compiled it for one back end.
pub(super) struct Compiled {
    /// Under `glsl/`.
    pub file: &'static str,
    /// As `glslc` names it.
    pub stage: &'static str,
    /// The macro that chooses the back end.
    pub define: &'static str,
    pub spirv_hash: [u8; 32],
    pub is_optimised: bool,
    /// The same without the optimiser, if that ran and RADV may use it.
    pub plain: Option<&'static [u8]>,
}

// `COMPILED`, and `SOURCES`, which has the name and hash of every file under `glsl/`.
include!(concat!(env!("OUT_DIR"), "/shader_list.rs"));

/// The optimiser leaves undefined values in loops, for which RADV 22.3 holds so many registers that
/// it spills thousands. So RADV gets a shader as it was before.
pub(super) fn unoptimised(spirv_hash: &blake3::Hash) -> Option<&'static [u8]> {
    COMPILED.iter().find(|it| *spirv_hash == it.spirv_hash)?.plain
}
