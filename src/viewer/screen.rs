//! The window itself: its events into egui, and pictures and egui's shapes onto it.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result};
use egui::epaint::ClippedShape;
use egui::{Ui, ViewportId};
use glam::UVec2;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::presenter::Presenter;
use crate::gpu::{CannotPresent, Overlay};
use crate::{Device, Image};

const DEFAULT_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);

/// Some columns of a picture.
pub struct Strip<'a> {
    pub picture: &'a Image,
    pub columns: Range<u32>,
}

pub struct Screen {
    overlay: Overlay,
    presenter: Presenter,
    input: egui_winit::State,
    window: Arc<Window>,
    /// What the latest pass of the interface left to be drawn.
    shapes: Vec<ClippedShape>,
    has_new_glyphs: bool,
    /// Why the CPU copies the pictures to the window, if it does.
    pub warning: Option<String>,
}

impl Screen {
    pub fn open(
        events: &ActiveEventLoop,
        device: &Device,
        lack: Option<CannotPresent>,
        title: &str,
        size: Option<[u32; 2]>,
    ) -> Result<Self> {
        let size: Size =
            size.map_or(DEFAULT_SIZE.into(), |size| PhysicalSize::<u32>::from(size).into());
        let attributes = Window::default_attributes().with_title(title).with_inner_size(size);
        let window = Arc::new(events.create_window(attributes).context("could not open a window")?);
        let (presenter, warning) = Presenter::new(&device.gpu, &window, lack)?;
        let (context, scale) = (egui::Context::default(), window.scale_factor() as f32);
        Ok(Self {
            overlay: Overlay::new(&device.gpu, presenter.format())?,
            presenter,
            input: egui_winit::State::new(
                context,
                ViewportId::ROOT,
                &window,
                Some(scale),
                None,
                None,
            ),
            window,
            shapes: Vec::new(),
            has_new_glyphs: false,
            warning,
        })
    }

    pub fn context(&self) -> &egui::Context {
        self.input.egui_ctx()
    }

    /// In pixels.
    pub fn size(&self) -> UVec2 {
        UVec2::from_array(self.window.inner_size().into())
    }

    pub fn redraw(&self) {
        self.window.request_redraw();
    }

    pub fn set_title(&self, title: &str) {
        self.window.set_title(title);
    }

    pub fn set_vsync(&mut self, has_vsync: bool) {
        self.presenter.set_vsync(has_vsync);
    }

    pub fn hide(&self) {
        self.window.set_visible(false);
    }

    pub fn toggle_full_screen(&self) {
        let is_windowed = self.window.fullscreen().is_none();
        self.window.set_fullscreen(is_windowed.then_some(Fullscreen::Borderless(None)));
    }

    /// Keeps an event for the next pass of the interface.
    pub fn queue(&mut self, event: &WindowEvent) {
        if self.input.on_window_event(&self.window, event).repaint {
            self.redraw();
        }
    }

    /// Runs a pass of the interface over the events so far.
    pub fn interact(&mut self, interface: impl FnMut(&mut Ui)) {
        let input = self.input.take_egui_input(&self.window);
        let mut output = self.context().run_ui(input, interface);
        self.input.handle_platform_output(&self.window, output.platform_output);
        // The font atlas is the interface's only texture.
        self.has_new_glyphs |= !output.textures_delta.is_empty();
        output.textures_delta.clear();
        self.shapes = output.shapes;
        if output.viewport_output.values().any(|viewport| viewport.repaint_delay.is_zero()) {
            self.redraw();
        }
    }

    /// Shows the strips, stretched to the window, under the latest pass of the interface.
    pub fn show(&mut self, strips: &[Strip]) -> Result<()> {
        let (context, size) = (self.context().clone(), self.size());
        if std::mem::take(&mut self.has_new_glyphs) {
            self.overlay.set_fonts(context.fonts(|fonts| fonts.image()))?;
        }
        let pixels_per_point = context.pixels_per_point();
        let primitives = context.tessellate(std::mem::take(&mut self.shapes), pixels_per_point);
        let was_shown = self.presenter.show(size, |commands, canvas| {
            if strips.is_empty() {
                commands.clear(canvas);
            }
            for Strip { picture, columns } in strips {
                commands.stretch(picture, columns.clone(), canvas);
            }
            self.overlay.draw(commands, canvas, &primitives, pixels_per_point)?;
            // Lets Wayland hold back redraws while the window is out of sight.
            self.window.pre_present_notify();
            Ok(())
        })?;
        if !was_shown && size.min_element() > 0 {
            self.redraw();
        }
        Ok(())
    }
}
