//! The devices and the one renderer that a benchmark holds.

use std::rc::Rc;

use anyhow::Result;

use super::Variant;
use crate::gpu::{Device, DeviceOptions};
use crate::render::Renderer;

/// Keeps one renderer at a time, so that a device's memory is that of the variant in hand.
pub struct Stage<'a> {
    /// They stay open, and so keep their pipelines.
    devices: Vec<(&'a DeviceOptions, Device)>,
    current: Option<(&'a Variant, Renderer)>,
}

fn is_same_device(one: &DeviceOptions, other: &DeviceOptions) -> bool {
    (&one.device, one.backend) == (&other.device, other.backend)
}

pub fn share_a_renderer(one: &Variant, other: &Variant) -> bool {
    let sizes = |Variant { options: it, .. }: &Variant| {
        (it.bake_size, it.baseline_size, it.pool_bytes, it.finer_bakes)
    };
    Rc::ptr_eq(&one.scene, &other.scene)
        && is_same_device(&one.device, &other.device)
        && sizes(one) == sizes(other)
}

impl<'a> Stage<'a> {
    pub fn new(options: &'a DeviceOptions, device: &Device) -> Self {
        Self { devices: vec![(options, device.clone())], current: None }
    }

    pub fn has_renderer_for(&self, variant: &Variant) -> bool {
        self.current.as_ref().is_some_and(|(held, _)| share_a_renderer(held, variant))
    }

    pub fn device(&mut self, options: &'a DeviceOptions) -> Result<&Device> {
        let known = self.devices.iter().position(|(known, _)| is_same_device(known, options));
        if known.is_none() {
            self.devices.push((options, Device::open(options)?));
        }
        Ok(&self.devices[known.unwrap_or(self.devices.len() - 1)].1)
    }

    pub fn renderer(&mut self, variant: &'a Variant) -> Result<&mut Renderer> {
        if !self.has_renderer_for(variant) {
            self.current = None;
        }
        let renderer = match self.current.take() {
            Some((_, renderer)) => renderer,
            None => Renderer::new(
                self.device(&variant.device)?,
                &variant.scene,
                variant.options.clone(),
            )?,
        };
        Ok(&mut self.current.insert((variant, renderer)).1)
    }
}
