//! The limits of a device that Lamplight relies on.

use ash::vk;

use super::bindless::{CONSTANT_SETS, COUNTS, PUSH_BYTES};

/// The names of those that a Vulkan 1.3 device falls short of.
pub fn lacking(instance: &ash::Instance, device: vk::PhysicalDevice) -> Vec<&'static str> {
    let mut core_11 = vk::PhysicalDeviceVulkan11Properties::default();
    let mut core_12 = vk::PhysicalDeviceVulkan12Properties::default();
    let mut chain =
        vk::PhysicalDeviceProperties2::default().push_next(&mut core_11).push_next(&mut core_12);
    // SAFETY: the device came from this instance, and the call only reads.
    unsafe { instance.get_physical_device_properties2(device, &mut chain) };
    let core = chain.properties.limits;
    shortfalls(&core, &core_11, &core_12)
}

fn shortfalls(
    core: &vk::PhysicalDeviceLimits,
    core_11: &vk::PhysicalDeviceVulkan11Properties,
    core_12: &vk::PhysicalDeviceVulkan12Properties,
) -> Vec<&'static str> {
    macro_rules! at_least {
        ($($version:ident.$name:ident: $needed:expr,)*) => {
            [$((concat!("a large enough ", stringify!($name)), $version.$name, $needed)),*]
                .map(|(name, limit, needed)| (name, limit >= needed))
        };
    }
    // A combined image sampler counts as a sampler and as a sampled image. A fragment stage's colour
    // attachment counts as a resource.
    let [textures, images] = COUNTS;
    let counts = at_least![
        core.max_bound_descriptor_sets: 1 + CONSTANT_SETS,
        core.max_push_constants_size: PUSH_BYTES,
        core.max_per_stage_descriptor_uniform_buffers: CONSTANT_SETS,
        core.max_descriptor_set_uniform_buffers: CONSTANT_SETS,
        core_12.max_update_after_bind_descriptors_in_all_pools: textures + images,
        core_12.max_per_stage_update_after_bind_resources: textures + images + CONSTANT_SETS + 1,
        core_12.max_per_stage_descriptor_update_after_bind_samplers: textures,
        core_12.max_per_stage_descriptor_update_after_bind_sampled_images: textures,
        core_12.max_per_stage_descriptor_update_after_bind_storage_images: images,
        core_12.max_per_stage_descriptor_update_after_bind_uniform_buffers: CONSTANT_SETS,
        core_12.max_descriptor_set_update_after_bind_samplers: textures,
        core_12.max_descriptor_set_update_after_bind_sampled_images: textures,
        core_12.max_descriptor_set_update_after_bind_storage_images: images,
        core_12.max_descriptor_set_update_after_bind_uniform_buffers: CONSTANT_SETS,
    ];
    let has_ballots =
        core_11.subgroup_supported_operations.contains(vk::SubgroupFeatureFlags::BALLOT);
    let all = counts.into_iter().chain([("subgroup ballots", has_ballots)]);
    all.filter(|(_, is_met)| !is_met).map(|(name, _)| name).collect()
}
