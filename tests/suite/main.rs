//! Every integration test, in one binary, since linking is slow.

mod bench;
mod commands;
mod compare;
mod exports;
mod inspect;
mod light;
mod support;
mod tiers;
mod truth;
mod view;
