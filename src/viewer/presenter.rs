//! The two ways in which a finished image gets to the window.

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use glam::UVec2;
use winit::window::Window;

use crate::gpu::{CannotPresent, Canvas, Commands, DeviceError, Format, Gpu, Swapchain};

const REMEDY: &str = "install your GPU's full driver (mesa-vulkan-drivers for AMD and Intel), or choose the display's own GPU with --device";

pub enum Presenter {
    Swapchain(Box<Swapchain>),
    /// By way of the CPU, for a driver that cannot present on this display, such as NVIDIA's on a virtual one.
    Copies(Arc<Gpu>, softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Presenter {
    /// Also gives a warning, with its remedy, if the CPU has to copy.
    pub fn new(
        gpu: &Arc<Gpu>,
        window: &Arc<Window>,
        lack: Option<CannotPresent>,
    ) -> Result<(Self, Option<String>)> {
        let size = UVec2::from_array(window.inner_size().into());
        let swapchain = match lack {
            Some(lack) => Err(lack.into()),
            None => Swapchain::new(gpu, window.clone(), size),
        };
        let obstacle = match swapchain {
            Ok(swapchain) => return Ok((Self::Swapchain(Box::new(swapchain)), None)),
            Err(error) if error.is::<DeviceError>() => return Err(error),
            Err(error) => {
                format!("{} cannot draw in this window ({error:#})", gpu.info().name)
            }
        };
        let surface = softbuffer::Context::new(window.clone())
            .and_then(|context| softbuffer::Surface::new(&context, window.clone()))
            .map_err(|error| {
                anyhow!("{obstacle}, and the CPU cannot either ({error}): {REMEDY}; `lamplight render` needs no window")
            })?;
        let warning =
            format!("{obstacle}, so the CPU copies its pictures there, which is slower: {REMEDY}");
        Ok((Self::Copies(gpu.clone(), surface), Some(warning)))
    }

    pub fn format(&self) -> Format {
        match self {
            Self::Swapchain(swapchain) => swapchain.format,
            Self::Copies(..) => Canvas::READ_BACK_FORMAT,
        }
    }

    pub fn set_vsync(&mut self, has_vsync: bool) {
        if let Self::Swapchain(swapchain) = self {
            swapchain.set_vsync(has_vsync);
        }
    }

    /// As [`Swapchain::show`].
    pub fn show(
        &mut self,
        size: UVec2,
        fill: impl FnOnce(&mut Commands, &mut Canvas) -> Result<()>,
    ) -> Result<bool> {
        let (gpu, surface) = match self {
            Self::Swapchain(swapchain) => return swapchain.show(size, fill),
            Self::Copies(gpu, surface) => (gpu, surface),
        };
        let [Some(width), Some(height)] = size.to_array().map(NonZeroU32::new) else {
            return Ok(false);
        };
        let pixels = Canvas::read_back(gpu, size, fill)?;
        let copy = || {
            surface.resize(width, height)?;
            let mut buffer = surface.buffer_mut()?;
            for (word, [red, green, blue, _]) in buffer.iter_mut().zip(pixels) {
                *word = u32::from_be_bytes([0, red, green, blue]);
            }
            buffer.present()
        };
        copy().map(|()| true).map_err(|error| anyhow!("could not draw in the window: {error}"))
    }
}
