//! A window's images: acquiring, filling and presenting them, through every change of size.

use std::any::Any;
use std::ffi::CStr;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use ash::khr;
use ash::prelude::VkResult;
use ash::vk::{self, PipelineStageFlags2 as Stage};
use glam::UVec2;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use super::FRAMES_IN_FLIGHT;
use super::barriers::ResourceId;
use super::canvas::{COLOUR, Canvas};
use super::commands::Commands;
use super::device::Gpu;
use super::error::Checked;
use super::instance::{Instance, lock_loader};

/// Pictures arrive sRGB-encoded, so these store them unchanged.
const FORMATS: [vk::Format; 2] = [vk::Format::B8G8R8A8_UNORM, vk::Format::R8G8B8A8_UNORM];

/// The instance extensions that windows on this display need.
pub fn surface_extensions(display: &impl HasDisplayHandle) -> Result<Vec<&'static CStr>> {
    let names = ash_window::enumerate_required_extensions(display.display_handle()?.as_raw())?;
    // SAFETY: these point to ash's constant names.
    Ok(names.iter().map(|&name| unsafe { CStr::from_ptr(name) }).collect())
}

pub struct Swapchain {
    gpu: Arc<Gpu>,
    surfaces: khr::surface::Instance,
    swapchains: khr::swapchain::Device,
    surface: vk::SurfaceKHR,
    pub format: vk::Format,
    raw: vk::SwapchainKHR,
    canvases: Vec<Canvas>,
    /// The window's size when the images were made; `None` if they must be made again.
    made_for: Option<UVec2>,
    has_vsync: bool,
    /// For each frame in flight, oldest first: the semaphore that its image was acquired with, and
    /// the timeline value at which the frame has finished.
    frames: [(vk::Semaphore, u64); FRAMES_IN_FLIGHT],
    /// The window, which must outlive its surface.
    _window: Arc<dyn Any>,
}

impl Swapchain {
    /// The GPU must have been opened with the window's [`surface_extensions`]. The first images are
    /// made at once, since some drivers only then say that they cannot present.
    pub fn new<W>(gpu: &Arc<Gpu>, window: Arc<W>, window_size: UVec2) -> Result<Self>
    where
        W: HasDisplayHandle + HasWindowHandle + 'static,
    {
        let (display, handle) =
            (window.display_handle()?.as_raw(), window.window_handle()?.as_raw());
        let Instance { entry, raw: instance, .. } = instance_of(gpu)?;
        // SAFETY: the handles are those of a window that is kept for as long as the surface.
        let surface = unsafe { ash_window::create_surface(entry, instance, display, handle, None) };
        let mut swapchain =
            Self::over(gpu, surface.context("the driver made no surface")?, window)?;
        swapchain.remake(window_size).context("the driver made no swapchain")?;
        Ok(swapchain)
    }

    fn over(gpu: &Arc<Gpu>, surface: vk::SurfaceKHR, window: Arc<dyn Any>) -> Result<Self> {
        let instance = instance_of(gpu)?;
        let turn = lock_loader();
        let mut swapchain = Self {
            gpu: gpu.clone(),
            surfaces: khr::surface::Instance::new(&instance.entry, &instance.raw),
            swapchains: khr::swapchain::Device::new(&instance.raw, &gpu.device),
            surface,
            format: vk::Format::UNDEFINED,
            raw: vk::SwapchainKHR::null(),
            canvases: Vec::new(),
            made_for: None,
            has_vsync: true,
            frames: Default::default(),
            _window: window,
        };
        drop(turn);
        swapchain.format = swapchain.choose_format()?;
        for (acquired, _) in &mut swapchain.frames {
            // SAFETY: the description is complete and valid.
            *acquired =
                unsafe { gpu.device.create_semaphore(&Default::default(), None) }.checked()?;
        }
        Ok(swapchain)
    }

    fn choose_format(&self) -> Result<vk::Format> {
        let (adapter, surface) = (&self.gpu.adapter, self.surface);
        let (device, family) = (adapter.raw, adapter.queue_family);
        // SAFETY: the surface and the device are of one instance, and these calls only read.
        let offered = unsafe {
            ensure!(
                self.surfaces.get_physical_device_surface_support(device, family, surface)
                    == Ok(true),
                "the driver does not support this display"
            );
            self.surfaces.get_physical_device_surface_formats(device, surface).unwrap_or_default()
        };
        let color_space = vk::ColorSpaceKHR::SRGB_NONLINEAR;
        let is_offered =
            |&format: &_| offered.contains(&vk::SurfaceFormatKHR { format, color_space });
        FORMATS
            .into_iter()
            .find(is_offered)
            .context("the driver offers no format of 8 bits a channel")
    }

    /// Lets `fill` record the window's next image, and presents it. Returns whether that went
    /// well; otherwise the window has no area or is changing size, and a later call will do.
    pub fn show(
        &mut self,
        window_size: UVec2,
        fill: impl FnOnce(&mut Commands, &mut Canvas) -> Result<()>,
    ) -> Result<bool> {
        if self.made_for != Some(window_size) && !self.remake(window_size)? {
            return Ok(false);
        }
        let (semaphore, finished) = self.frames[0];
        self.gpu.wait_for(finished)?;
        // SAFETY: the frame that last waited for the semaphore has finished, and no image is held.
        let acquired = unsafe {
            self.swapchains.acquire_next_image(self.raw, u64::MAX, semaphore, vk::Fence::null())
        };
        self.heed(acquired.map(|(_, is_suboptimal)| is_suboptimal))?;
        // A suboptimal image has been acquired all the same, so it must be presented.
        let Ok((index, _)) = acquired else { return Ok(false) };
        let canvas = &mut self.canvases[index as usize];
        let (image, drawing) =
            ([(canvas.raw, COLOUR)], Stage::ALL_TRANSFER | Stage::COLOR_ATTACHMENT_OUTPUT);
        let mut commands = self.gpu.record()?;
        commands.transition(
            image,
            [vk::ImageLayout::UNDEFINED, vk::ImageLayout::GENERAL],
            [drawing; 2],
        );
        fill(&mut commands, canvas)?;
        let layouts = [vk::ImageLayout::GENERAL, vk::ImageLayout::PRESENT_SRC_KHR];
        commands.transition(image, layouts, [drawing, Stage::ALL_COMMANDS]);
        self.gpu.flush_uploads()?;
        self.frames[0].1 = commands.submit_between(Some(semaphore), Some(canvas.filled))?.value;
        self.frames.rotate_left(1);

        let (waits, swapchains, indices) = ([canvas.filled], [self.raw], [index]);
        let info = vk::PresentInfoKHR::default()
            .wait_semaphores(&waits)
            .swapchains(&swapchains)
            .image_indices(&indices);
        // SAFETY: the queue is lent to us, and the image is acquired and in the layout for presenting.
        let present = |queue| unsafe { self.swapchains.queue_present(queue, &info) };
        let presented = self.gpu.queue.presenting(&self.gpu.device, present);
        self.heed(presented)?;
        Ok(self.made_for.is_some())
    }

    /// Without vsync, images are shown as soon as they are ready, if the window system allows.
    pub fn set_vsync(&mut self, has_vsync: bool) {
        if std::mem::replace(&mut self.has_vsync, has_vsync) != has_vsync {
            self.made_for = None;
        }
    }

    fn present_mode(&self) -> Result<vk::PresentModeKHR> {
        use vk::PresentModeKHR as Present;
        // SAFETY: the call only reads.
        let offered = unsafe {
            self.surfaces
                .get_physical_device_surface_present_modes(self.gpu.adapter.raw, self.surface)
        }?;
        let is_wanted = |mode: &Present| !self.has_vsync && offered.contains(mode);
        Ok([Present::IMMEDIATE, Present::MAILBOX]
            .into_iter()
            .find(is_wanted)
            .unwrap_or(Present::FIFO))
    }

    /// Takes what an acquire or a present said of whether the images have become suboptimal.
    fn heed(&mut self, is_suboptimal: VkResult<bool>) -> Result<()> {
        match is_suboptimal {
            Ok(false) => {}
            Ok(true) | Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => self.made_for = None,
            Err(error) => {
                return VkResult::Err(error).checked().context("could not draw in the window");
            }
        }
        Ok(())
    }

    /// Returns whether the window has any area.
    fn remake(&mut self, window_size: UVec2) -> Result<bool> {
        self.made_for = None;
        // SAFETY: the call only reads.
        let limits = unsafe {
            self.surfaces
                .get_physical_device_surface_capabilities(self.gpu.adapter.raw, self.surface)
        }?;
        let Some(extent) = extent_for(&limits, window_size) else { return Ok(false) };
        let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_DST;
        ensure!(limits.supported_usage_flags.contains(usage), "this window cannot be copied to");
        // The lowest bit is OPAQUE. Every pixel's alpha is 1, so any other does as well.
        let alphas = limits.supported_composite_alpha.as_raw();
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(self.surface)
            .min_image_count(limits.min_image_count)
            .image_format(self.format)
            .image_color_space(vk::ColorSpaceKHR::SRGB_NONLINEAR)
            .image_extent(extent)
            .image_array_layers(1)
            .image_usage(usage)
            .pre_transform(limits.current_transform)
            .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(alphas & alphas.wrapping_neg()))
            .present_mode(self.present_mode()?)
            .clipped(true)
            .old_swapchain(self.raw);
        // SAFETY: the description is within the surface's limits.
        let made = unsafe { self.swapchains.create_swapchain(&info, None) };
        // The old one is retired even if that failed.
        self.destroy_images();
        self.heed(made.map(|_| false))?;
        let Ok(raw) = made else { return Ok(false) };
        self.raw = raw;
        // SAFETY: the swapchain was just made.
        for image in unsafe { self.swapchains.get_swapchain_images(raw) }? {
            self.add_canvas(image, extent)?;
        }
        self.made_for = Some(window_size);
        Ok(true)
    }

    fn add_canvas(&mut self, raw: vk::Image, extent: vk::Extent2D) -> Result<()> {
        let info = vk::ImageViewCreateInfo::default()
            .image(raw)
            .view_type(vk::ImageViewType::TYPE_2D)
            .format(self.format)
            .subresource_range(COLOUR);
        let (view, filled) = Default::default();
        let canvas =
            self.canvases.push_mut(Canvas { id: ResourceId::fresh(), raw, view, extent, filled });
        // SAFETY: the descriptions are complete and valid.
        unsafe {
            canvas.view = self.gpu.device.create_image_view(&info, None).checked()?;
            canvas.filled =
                self.gpu.device.create_semaphore(&Default::default(), None).checked()?;
        }
        Ok(())
    }

    fn destroy_images(&mut self) {
        let device = &self.gpu.device;
        // SAFETY: once the queue is idle, or the device lost, nothing uses these. Null handles
        // may be destroyed.
        unsafe {
            let _ = self.gpu.wait_for(self.frames[FRAMES_IN_FLIGHT - 1].1);
            let _ = self.gpu.queue.presenting(device, |queue| device.queue_wait_idle(queue));
            for canvas in &self.canvases {
                device.destroy_image_view(canvas.view, None);
            }
            self.swapchains.destroy_swapchain(std::mem::take(&mut self.raw), None);
            for canvas in self.canvases.drain(..) {
                device.destroy_semaphore(canvas.filled, None);
            }
        }
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        self.destroy_images();
        // SAFETY: the queue is idle, and the swapchain is gone.
        unsafe {
            for (acquired, _) in self.frames {
                self.gpu.device.destroy_semaphore(acquired, None);
            }
            self.surfaces.destroy_surface(self.surface, None);
        }
    }
}

fn instance_of(gpu: &Gpu) -> Result<&Instance> {
    gpu.own_instance.as_ref().context("a host's device presents by itself")
}

/// `None` if the window has no area, as when it is minimised.
fn extent_for(limits: &vk::SurfaceCapabilitiesKHR, window_size: UVec2) -> Option<vk::Extent2D> {
    let sides = |extent: vk::Extent2D| UVec2::new(extent.width, extent.height);
    let size = match sides(limits.current_extent) {
        // On Wayland the swapchain sets the surface's size.
        UVec2::MAX => {
            window_size.max(sides(limits.min_image_extent)).min(sides(limits.max_image_extent))
        }
        current => current,
    };
    (size.min(window_size).min_element() > 0)
        .then_some(vk::Extent2D { width: size.x, height: size.y })
}

#[cfg(test)]
mod tests {
    use ash::ext::headless_surface;

    use super::*;
    use crate::gpu::tests::take_turn;
    use crate::gpu::{DeviceOptions, ValidationLog};

    /// A headless surface has no size of its own, like one of Wayland's.
    fn with_headless_swapchain(test: impl FnOnce(&mut Swapchain)) {
        let (_turn, log) = (take_turn(), ValidationLog::default());
        let options =
            DeviceOptions { validation: Some(log.clone()), cache: None, ..Default::default() };
        let gpu = Gpu::open(&options, &[khr::surface::NAME, headless_surface::NAME]).unwrap();
        let instance = instance_of(&gpu).unwrap();
        let functions = headless_surface::Instance::new(&instance.entry, &instance.raw);
        // SAFETY: the extension is enabled.
        let surface = unsafe { functions.create_headless_surface(&Default::default(), None) };
        test(&mut Swapchain::over(&gpu, surface.unwrap(), Arc::new(())).unwrap());
        drop(gpu);
        assert_eq!(log.messages(), [""; 0]);
    }

    /// The size of the image that was shown.
    fn show(swapchain: &mut Swapchain, size: [u32; 2]) -> Option<[u32; 2]> {
        let mut extent = None;
        let was_shown = swapchain.show(size.into(), |commands, canvas| {
            commands.clear(canvas);
            extent = Some([canvas.extent.width, canvas.extent.height]);
            Ok(())
        });
        assert_eq!(was_shown.unwrap(), extent.is_some());
        extent
    }

    #[test]
    fn a_surface_without_a_size_takes_the_windows() {
        with_headless_swapchain(|swapchain| {
            let quick = (1..=100).map(|step| [3 * step, 101 - step]);
            for size in [[1, 1], [1279, 719]].into_iter().chain(quick) {
                assert_eq!(show(swapchain, [0, 0]), None);
                assert_eq!(show(swapchain, size), Some(size));
            }
            // More frames than images, so that each semaphore is used again.
            (0..20).for_each(|_| assert_eq!(show(swapchain, [7, 5]), Some([7, 5])));
        });
    }

    #[test]
    fn stale_images_are_made_again_and_a_lost_device_is_an_error() {
        with_headless_swapchain(|swapchain| {
            show(swapchain, [8, 8]);
            for stale in [Err(vk::Result::ERROR_OUT_OF_DATE_KHR), Ok(true)] {
                let old = swapchain.raw;
                swapchain.heed(stale).unwrap();
                assert_eq!(show(swapchain, [8, 8]), Some([8, 8]));
                assert_ne!(swapchain.raw, old);
            }
            let error = swapchain.heed(Err(vk::Result::ERROR_DEVICE_LOST)).unwrap_err();
            assert!(format!("{error:#}").contains("device has been lost"), "{error:#}");
        });
    }

    #[test]
    fn a_surface_with_a_size_keeps_it() {
        let extent = |width, height| {
            let current_extent = vk::Extent2D { width, height };
            extent_for(
                &vk::SurfaceCapabilitiesKHR { current_extent, ..Default::default() },
                UVec2::splat(50),
            )
        };
        assert_eq!(extent(31, 17), Some(vk::Extent2D { width: 31, height: 17 }));
        assert_eq!(extent(0, 0), None);
    }
}
