//! The SPIR-V of `glsl/passes/`: a constant for each file, written by the build.

use crate::gpu::{ComputeShader, TracingShader};

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
