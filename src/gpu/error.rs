//! The failures of a device that a caller may want to recover from.

use std::ffi::CStr;
use std::fmt;

use ash::prelude::VkResult;
use ash::vk;

/// A failure of the GPU, as opposed to a fault in the input. Any error that one of these caused
/// downcasts to it, whatever context was added.
///
/// ```
/// # use lamplight::DeviceError;
/// fn is_worth_a_smaller_try(error: &anyhow::Error) -> bool {
///     error.downcast_ref() == Some(&DeviceError::OutOfMemory)
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeviceError {
    /// The driver has given the device up. Drop all that was made on it, and open it again.
    Lost,
    /// The GPU's memory, or the driver's on the host, is exhausted.
    OutOfMemory,
}

impl fmt::Display for DeviceError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Lost => "the device has been lost",
            Self::OutOfMemory => "out of memory",
        })
    }
}

impl std::error::Error for DeviceError {}

/// The extension that a driver lacks to draw in a window.
#[derive(Clone, Copy, Debug)]
pub struct CannotPresent(pub &'static CStr);

impl fmt::Display for CannotPresent {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the Vulkan driver lacks {}", self.0.to_string_lossy())
    }
}

impl std::error::Error for CannotPresent {}

/// Turns a Vulkan result into an error that downcasts to [`DeviceError`] where one applies.
pub(super) trait Checked<T> {
    fn checked(self) -> anyhow::Result<T>;
}

impl<T> Checked<T> for VkResult<T> {
    fn checked(self) -> anyhow::Result<T> {
        self.map_err(|result| match result {
            vk::Result::ERROR_DEVICE_LOST => DeviceError::Lost.into(),
            vk::Result::ERROR_OUT_OF_DEVICE_MEMORY | vk::Result::ERROR_OUT_OF_HOST_MEMORY => {
                DeviceError::OutOfMemory.into()
            }
            other => other.into(),
        })
    }
}

impl<T> Checked<T> for gpu_allocator::Result<T> {
    fn checked(self) -> anyhow::Result<T> {
        self.map_err(|error| match error {
            gpu_allocator::AllocationError::OutOfMemory => DeviceError::OutOfMemory.into(),
            other => other.into(),
        })
    }
}
