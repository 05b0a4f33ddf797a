//! Instruments: picture comparison, frame statistics and their reports.

pub mod bake;
pub mod bench;
pub mod compare;
pub mod flip;
mod page;
pub mod report;
mod statistics;
pub mod subject;
pub mod table;
mod windows;
