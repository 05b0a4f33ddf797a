//! Every integration test, in one binary, since linking is slow.

mod commands;
mod light;
mod support;
mod tiers;
mod truth;
mod view;
