//! How much more GPU memory this process can have.

use std::sync::Arc;

use ash::vk;

use super::device::{Gpu, lock};

/// Left for the swapchain, the driver's own needs and the slack in the allocator's blocks.
const HEADROOM: u64 = 128 << 20;

impl Gpu {
    /// The bytes that can still be had in the device's own memory. Past them, a driver fails or
    /// pages. It first waits for Lamplight's own submissions, so that what has been dropped is free.
    pub fn spare_bytes(self: &Arc<Self>) -> u64 {
        // A lost device fails the next submission too.
        let _ = self.wait_idle();
        let mut budget = vk::PhysicalDeviceMemoryBudgetPropertiesEXT::default();
        let mut chain = vk::PhysicalDeviceMemoryProperties2::default();
        if self.adapter.has_memory_budget {
            chain = chain.push_next(&mut budget);
        }
        // SAFETY: the device is this instance's, and the call only reads.
        unsafe {
            self.instance.get_physical_device_memory_properties2(self.adapter.raw, &mut chain)
        };
        let memory = chain.memory_properties;
        let heaps = memory.memory_heaps_as_slice().iter().enumerate();
        let is_local =
            |heap: &vk::MemoryHeap| heap.flags.contains(vk::MemoryHeapFlags::DEVICE_LOCAL);
        let (index, heap) =
            heaps.max_by_key(|(_, heap)| (is_local(heap), heap.size)).expect("a device has memory");
        let (allowed, used) = if self.adapter.has_memory_budget {
            (budget.heap_budget[index], budget.heap_usage[index])
        } else {
            // Other programs are taken to hold a fifth.
            (heap.size / 5 * 4, lock(&self.allocator).capacity())
        };
        allowed.saturating_sub(used + HEADROOM)
    }
}
