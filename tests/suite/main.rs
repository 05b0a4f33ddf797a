//! Every integration test, in one binary, since linking is slow.

mod backends;
mod bench;
mod commands;
mod compare;
mod exports;
mod inspect;
mod light;
mod startup;
mod support;
mod tiers;
mod truth;
mod view;
