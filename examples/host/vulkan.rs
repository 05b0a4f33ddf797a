//! The host's instance and device.

use std::ffi::CStr;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use lamplight::ash::{self, vk};

pub struct Instance {
    pub raw: ash::Instance,
    pub physical_device: vk::PhysicalDevice,
    pub queue_family: u32,
    /// It keeps the loader open.
    #[allow(dead_code, reason = "only the test of this example reads it")]
    pub entry: ash::Entry,
}

impl Instance {
    /// Takes a discrete GPU if there is one. `layers` holds any layers and extensions to enable.
    pub fn new(layers: vk::InstanceCreateInfo) -> Result<Self> {
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        // SAFETY: the description is valid, and the queries name what the instance has listed.
        unsafe {
            let entry = ash::Entry::load()?;
            let raw = entry.create_instance(&layers.application_info(&application), None)?;
            let is_lesser = |&device: &_| {
                raw.get_physical_device_properties(device).device_type
                    != vk::PhysicalDeviceType::DISCRETE_GPU
            };
            let physical_device = raw
                .enumerate_physical_devices()?
                .into_iter()
                .min_by_key(is_lesser)
                .context("there is no Vulkan device")?;
            let families = raw.get_physical_device_queue_family_properties(physical_device);
            let does_all = |family: &vk::QueueFamilyProperties| {
                family.queue_flags.contains(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE)
            };
            let queue_family =
                families.iter().position(does_all).context("the device cannot draw")? as u32;
            Ok(Self { raw, physical_device, queue_family, entry })
        }
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: a `Vulkan` borrows its instance, so none is left.
        unsafe { self.raw.destroy_instance(None) };
    }
}

pub struct Vulkan<'a> {
    pub instance: &'a Instance,
    pub device: ash::Device,
    /// Lamplight submits its uploads and bakes here too.
    pub queue: Arc<Mutex<vk::Queue>>,
}

impl<'a> Vulkan<'a> {
    /// `features` holds the features to enable, and nothing else.
    pub fn new(
        instance: &'a Instance,
        extensions: &[&CStr],
        features: vk::DeviceCreateInfo,
    ) -> Result<Self> {
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(instance.queue_family)
            .queue_priorities(&[1.0])];
        let names: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
        let info = features.queue_create_infos(&queues).enabled_extension_names(&names);
        // SAFETY: all that the description points to outlives the call, and it asks for this queue.
        unsafe {
            let device = instance.raw.create_device(instance.physical_device, &info, None)?;
            let queue = Arc::new(Mutex::new(device.get_device_queue(instance.queue_family, 0)));
            Ok(Self { instance, device, queue })
        }
    }
}

impl Drop for Vulkan<'_> {
    fn drop(&mut self) {
        // SAFETY: whatever was made on the device has been dropped.
        unsafe { self.device.destroy_device(None) };
    }
}
