//! What is in a model or a scene, and what to write about it in a scene file.

pub mod guess;
