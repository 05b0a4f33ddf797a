//! Lamplight draws a furnished room behind every window of a city.

mod interior;
mod scene;
