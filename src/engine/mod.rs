//! The public face: loads and bakes a scene, and hands plain data to `render`.

mod bakery;
mod budget;
pub mod capture;
pub mod device;
pub mod event;
pub mod inspect;
pub mod load;
pub mod renderer;
pub mod rooms;

pub use bakery::TASK as BAKING_TASK;
