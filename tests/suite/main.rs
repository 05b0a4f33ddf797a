//! Every integration test, in one binary, since linking is slow.

mod backends;
mod bad_input;
mod bench;
mod commands;
mod compare;
mod exports;
mod inspect;
mod light;
mod panes;
mod samples;
mod startup;
mod support;
mod tiers;
mod truth;
mod view;
