//! The public face: loads, expands, bakes and streams a scene.

pub(crate) mod load;
