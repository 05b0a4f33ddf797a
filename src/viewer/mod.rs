//! The window: flying through a scene, with a panel of settings over it.

mod app;
mod baking;
mod controls;
mod fit;
mod flight;
mod keys;
mod live_flip;
mod loader;
mod numbered;
mod photo;
mod presenter;
mod recorder;
mod render_thread;
mod screen;
mod sighting;
mod stage;
mod status;
mod timings;
mod ui;
mod walls;
mod watch;

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::{DeviceOptions, LoadOptions, Mode, RendererOptions, Scene, Settings, Shot};
use app::App;
pub use photo::Photo;
pub use sighting::Sighting;

/// The picture's size as a share of the window's.
pub const SCALES: RangeInclusive<f32> = 0.1..=1.0;
/// How often an idle window looks for news of its scene.
const IDLE_INTERVAL: Duration = Duration::from_millis(50);

/// What to show, and how to begin.
pub struct Request<'a> {
    pub scene: Scene,
    /// What the scene was loaded from, to load it again.
    pub scene_name: String,
    pub load_options: LoadOptions,
    pub shot: Shot,
    pub settings: Settings,
    /// The mode to the right of a split.
    pub split: Option<Mode>,
    /// Its other settings, if they differ.
    pub right_settings: Option<Settings>,
    pub has_vsync: bool,
    /// In pixels; `None` suits the screen.
    pub size: Option<[u32; 2]>,
    /// The picture's size as a share of the window's; `None` suits the device.
    pub scale: Option<f32>,
    pub device: DeviceOptions,
    pub renderer: RendererOptions,
    pub report: &'a dyn Fn(Report) -> Result<()>,
}

/// What the terminal should hear of.
pub enum Report<'a> {
    Opened(&'a crate::Device),
    Reloaded {
        name: &'a str,
        warnings: &'a [String],
    },
    Saved(&'a Photo),
    Recorded(&'a Path),
    Picked(&'a Sighting),
    /// How many differ from the build's.
    Shaders(usize),
    Warning(&'a str),
    /// Something failed that the window survives.
    Failed(&'a anyhow::Error),
}

/// A connection to the window system.
pub struct Display(EventLoop<()>);

impl Display {
    pub fn connect() -> Result<Self> {
        // winit's own message is a place in its source, and of no use to a user.
        EventLoop::new().ok().map(Self).context(
            "no display could be opened for a window; `lamplight render -o picture.png` needs none",
        )
    }

    /// Returns when the window has closed, and the device with it.
    pub fn view(self, request: Request) -> Result<()> {
        let mut session = Session { request: Some(request), app: None, outcome: Ok(()) };
        let ran = self.0.run_app(&mut session);
        session.outcome?;
        ran.context("the connection to the display failed")
    }
}

struct Session<'a> {
    request: Option<Request<'a>>,
    app: Option<App<'a>>,
    outcome: Result<()>,
}

impl<'a> Session<'a> {
    /// Runs a step of the app, and ends the loop if it fails or the user has left.
    fn step(&mut self, events: &ActiveEventLoop, step: impl FnOnce(&mut App<'a>) -> Result<()>) {
        let Some(app) = self.app.as_mut().filter(|_| !events.exiting()) else { return };
        self.outcome = step(app);
        if self.outcome.is_err() || app.is_closing() {
            events.exit();
        }
    }
}

impl ApplicationHandler for Session<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match self.request.take().map(|request| App::open(events, request)) {
            Some(Ok(app)) => self.app = Some(app),
            Some(Err(error)) => {
                self.outcome = Err(error);
                events.exit();
            }
            None => {}
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.step(events, |app| app.handle(&event));
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.step(events, App::take_news);
        events.set_control_flow(ControlFlow::WaitUntil(Instant::now() + IDLE_INTERVAL));
    }

    /// A surface must go while its display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(mut app) = self.app.take() {
            self.outcome = std::mem::replace(&mut self.outcome, Ok(())).and(app.close());
        }
    }
}
