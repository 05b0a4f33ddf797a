//! Instruments: picture comparison, frame statistics and their reports.

pub mod flip;
