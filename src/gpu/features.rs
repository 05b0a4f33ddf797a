//! The core features that the shaders and commands use. The device is asked for no other.

use ash::vk;

#[derive(Default)]
pub(super) struct Features {
    pub core: vk::PhysicalDeviceFeatures,
    pub core_12: vk::PhysicalDeviceVulkan12Features<'static>,
    pub core_13: vk::PhysicalDeviceVulkan13Features<'static>,
}

impl Features {
    fn needed_flags(&mut self) -> Vec<(&'static str, &mut vk::Bool32)> {
        macro_rules! flags {
            ($($version:ident.$name:ident,)*) => { vec![$((stringify!($name), &mut self.$version.$name)),*] };
        }
        flags![
            core.fragment_stores_and_atomics,
            core.shader_sampled_image_array_dynamic_indexing,
            core.shader_storage_image_array_dynamic_indexing,
            core_12.buffer_device_address,
            core_12.scalar_block_layout,
            core_12.runtime_descriptor_array,
            core_12.descriptor_binding_partially_bound,
            core_12.descriptor_binding_sampled_image_update_after_bind,
            core_12.descriptor_binding_storage_image_update_after_bind,
            core_12.descriptor_binding_update_unused_while_pending,
            core_12.shader_sampled_image_array_non_uniform_indexing,
            core_13.dynamic_rendering,
            core_13.synchronization2,
            core_13.maintenance4,
            core_13.shader_demote_to_helper_invocation,
            core_13.shader_terminate_invocation,
        ]
    }

    pub fn needed() -> Self {
        let mut features = Self::default();
        features.needed_flags().into_iter().for_each(|(_, flag)| *flag = vk::TRUE);
        features
    }

    /// The names of the needed features that a Vulkan 1.3 device lacks.
    pub fn lacking(instance: &ash::Instance, device: vk::PhysicalDevice) -> Vec<&'static str> {
        let mut offered = Self::default();
        let mut chain = vk::PhysicalDeviceFeatures2::default()
            .push_next(&mut offered.core_12)
            .push_next(&mut offered.core_13);
        // SAFETY: the device came from this instance, and the call only reads.
        unsafe { instance.get_physical_device_features2(device, &mut chain) };
        offered.core = chain.features;
        let lacking = offered.needed_flags().into_iter().filter(|(_, flag)| **flag == vk::FALSE);
        lacking.map(|(name, _)| name).collect()
    }
}
