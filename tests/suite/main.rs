//! Every integration test, in one binary, since linking is slow.

mod backends;
mod bad_input;
mod bench;
mod city;
mod commands;
mod compare;
mod corners;
mod exports;
mod guide;
mod hand_over;
mod inspect;
mod light;
mod motion;
mod outdoors;
mod outputs;
mod panes;
mod printing;
mod reflections;
mod released;
mod samples;
mod startup;
mod sun;
mod support;
mod tiers;
mod truth;
mod view;
