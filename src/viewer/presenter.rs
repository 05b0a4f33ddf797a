//! The two ways in which a finished image gets to the window.

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use glam::UVec2;
use winit::window::Window;

use crate::gpu::{CannotPresent, Canvas, Commands, Format, Gpu, Swapchain};

pub enum Presenter {
    Swapchain(Box<Swapchain>),
    /// By way of the CPU, for a driver that cannot present on this window system.
    Copies(Arc<Gpu>, softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Presenter {
    pub fn new(gpu: &Arc<Gpu>, window: &Arc<Window>, lack: Option<CannotPresent>) -> Result<Self> {
        let Some(lack) = lack else {
            return Ok(Self::Swapchain(Box::new(Swapchain::new(gpu, window.clone())?)));
        };
        let surface = softbuffer::Context::new(window.clone())
            .and_then(|context| softbuffer::Surface::new(&context, window.clone()))
            .map_err(|_| {
                anyhow!(
                    "{lack}, so it cannot draw in a window here: install your GPU's full driver \
                     (mesa-vulkan-drivers for AMD and Intel); `lamplight render` needs no window"
                )
            })?;
        Ok(Self::Copies(gpu.clone(), surface))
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
