//! One turn of the window: input, the clock, a frame of the scene, and the picture on screen.

use std::time::{Duration, Instant};

use anyhow::Result;
use glam::UVec2;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;

use super::controls::{Controls, Errand};
use super::loader::{Loader, News, Ready, Source};
use super::recorder::Recorder;
use super::render_thread::RenderThread;
use super::screen::Screen;
use super::stage::{Finding, Stage, Task};
use super::status::{Status, Work};
use super::ui::Interface;
use super::{Report, Request};
use crate::gpu::{CannotPresent, surface_extensions};
use crate::{Device, DeviceOptions};

/// A frame that takes longer than this is explained.
const LONG_FRAME: Duration = Duration::from_secs(1);

pub struct App<'a> {
    controls: Controls,
    interface: Interface,
    status: Status,
    render: RenderThread,
    loader: Loader,
    screen: Screen,
    last_turn: Instant,
    is_closing: bool,
    report: &'a dyn Fn(Report) -> Result<()>,
}

impl<'a> App<'a> {
    pub fn open(events: &ActiveEventLoop, request: Request<'a>) -> Result<Self> {
        let (device, lack) = open_device(events, &request.device)?;
        (request.report)(Report::Opened(&device))?;
        let screen =
            Screen::open(events, &device, lack, &title(&request.scene_name), request.size)?;
        if let Some(warning) = screen.warning.as_ref().filter(|_| !device.info().software) {
            (request.report)(Report::Warning(warning))?;
        }
        let controls = Controls::new(&request, device.info().software);
        let status = Status::new(&request.scene_name, &request.scene, &device);
        let source = Source {
            name: request.scene_name,
            load_options: request.load_options,
            device,
            renderer_options: request.renderer,
            settings: request.settings,
        };
        Ok(Self {
            controls,
            interface: Interface::new(screen.context()),
            status,
            render: RenderThread::default(),
            loader: Loader::start(source, request.scene, request.shot.eye)?,
            screen,
            last_turn: Instant::now(),
            is_closing: false,
            report: request.report,
        })
    }

    pub fn is_closing(&self) -> bool {
        self.is_closing
    }

    pub fn handle(&mut self, event: &WindowEvent) -> Result<()> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_closing = true,
            WindowEvent::DroppedFile(file) => self.loader.open(file.display().to_string()),
            WindowEvent::RedrawRequested => self.turn()?,
            // egui loses a drag that begins and ends within one pass, as it may during a slow frame.
            WindowEvent::MouseInput { .. } => {
                self.interact();
                self.screen.queue(event);
                self.interact();
            }
            _ => self.screen.queue(event),
        }
        Ok(())
    }

    /// Takes up what the loader has done.
    pub fn take_news(&mut self) -> Result<()> {
        while let Some(news) = self.loader.news()? {
            match news {
                News::Loading => self.status.work = Some(Work::Loading),
                News::Baking { done, total } => {
                    self.status.work = (done < total).then_some(Work::Baking { done, total })
                }
                News::Working { task, done, total } => {
                    self.status.progress =
                        (done < total).then(|| format!("{task}, {} of {total}", done + 1));
                }
                News::Ready(ready) => self.adopt(*ready)?,
                News::Baked(bakes) => self.render.add_bakes(bakes),
                News::Failed(error) if !self.render.has_scene() => return Err(error),
                News::Failed(error) => {
                    self.status.work = None;
                    let text = format!("{error:#}");
                    if self.status.error.replace(text.clone()) != Some(text) {
                        (self.report)(Report::Failed(&error))?;
                    }
                }
            }
            self.screen.redraw();
        }
        if self.status.expire_notice() {
            self.screen.redraw();
        }
        Ok(())
    }

    fn adopt(&mut self, Ready { scene, renderer, walls, name }: Ready) -> Result<()> {
        let is_another = name != self.status.scene_name;
        if self.render.has_scene() {
            self.status.say(if is_another {
                format!("Opened {name}")
            } else {
                "Reloaded".to_owned()
            });
            (self.report)(Report::Reloaded { name: &name, warnings: scene.warnings() })?;
        }
        self.controls.adopt(&scene);
        self.controls.walls = Some(walls);
        self.status.adopt(&scene);
        if is_another {
            self.controls.go_to(0);
            self.screen.set_title(&title(&name));
            self.status.scene_name.clone_from(&name);
        }
        self.render.adopt(Stage::new(renderer, scene.world, name))
    }

    fn interact(&mut self) {
        let Self { screen, interface, controls, status, render, .. } = self;
        screen.interact(|ui| interface.run(ui, controls, status, render));
    }

    /// Shows the latest picture, and orders the next.
    fn turn(&mut self) -> Result<()> {
        let size = self.screen.size();
        if size.min_element() == 0 {
            return Ok(());
        }
        self.controls.fit_scale_to(size);
        for finding in self.render.collect()?.unwrap_or_default() {
            self.take_up(finding)?;
        }
        let is_late = self.render.busy_for().is_some_and(|time| time > LONG_FRAME);
        self.status.delay = is_late.then(|| self.explain_delay());
        self.interact();
        for errand in std::mem::take(&mut self.controls.errands) {
            self.run(errand, size)?;
        }
        self.screen.set_vsync(self.controls.has_vsync);
        self.screen.show(&self.render.strips(self.controls.split_share))?;
        let mut is_lively = false;
        if self.render.has_scene() && self.render.busy_for().is_none() {
            let since = std::mem::replace(&mut self.last_turn, Instant::now());
            is_lively = self.controls.advance(since.elapsed().as_secs_f32());
            self.loader.follow(self.controls.shot.eye);
            let has_cut = std::mem::take(&mut self.controls.has_cut);
            self.render.order(self.controls.wanted(size), has_cut, self.interface.is_in_use())?;
        }
        if is_lively || self.render.busy_for().is_some() {
            self.screen.redraw();
        }
        Ok(())
    }

    fn explain_delay(&self) -> String {
        let cause = self
            .status
            .progress
            .as_deref()
            .unwrap_or("shaders are compiled when they are first used");
        format!("Preparing the picture: {cause}")
    }

    fn run(&mut self, errand: Errand, window_size: UVec2) -> Result<()> {
        match errand {
            Errand::SavePicture if !self.render.has_scene() => {
                self.status.say("There is no picture to save yet")
            }
            Errand::SavePicture => {
                self.status.say("Saving a picture…");
                self.render.tasks.push(Task::SavePictures(window_size));
            }
            Errand::Pick(place) => {
                let side =
                    usize::from(self.controls.is_split && place.x > self.controls.split_share);
                self.render.tasks.push(Task::Pick { side, place });
            }
            Errand::Record => self.toggle_recording()?,
            Errand::Open(name) => self.loader.open(name),
            Errand::ReloadShaders => self.render.tasks.push(Task::ReloadShaders),
            Errand::Reload => self.loader.reload(),
            Errand::FullScreen => self.screen.toggle_full_screen(),
            Errand::Quit => self.is_closing = true,
        }
        Ok(())
    }

    fn toggle_recording(&mut self) -> Result<()> {
        let Some(recorder) = &self.controls.recorder else {
            self.controls.recorder = Some(Recorder::starting_at(&self.controls.shot));
            self.last_turn = Instant::now();
            return Ok(());
        };
        match recorder.save() {
            Ok(file) => {
                self.controls.recorder = None;
                self.status.say(format!("Saved {0}; play it with --path {0}", file.display()));
                (self.report)(Report::Recorded(&file))
            }
            // The recording goes on, so that it can be saved once the cause is mended.
            Err(error) => self.take_up(Err(error)),
        }
    }

    fn take_up(&mut self, finding: Result<Finding>) -> Result<()> {
        match finding {
            Ok(Finding::Saved(photo)) => {
                self.status
                    .say(format!("Saved {}; the terminal has the command", photo.file.display()));
                (self.report)(Report::Saved(&photo))
            }
            Ok(Finding::Picked(sighting)) => {
                self.status.sighting = sighting;
                self.status.sighting.as_ref().map_or(Ok(()), |it| (self.report)(Report::Picked(it)))
            }
            Ok(Finding::Shrunk(share)) => {
                let percent = (100.0 * share).round();
                let text = format!(
                    "GPU memory is short, so the picture is drawn at {percent}% of its size"
                );
                self.status.say(&text);
                (self.report)(Report::Warning(&text))
            }
            Ok(Finding::Shaders(Ok(count))) => {
                self.status.shader_error = None;
                self.status.say(format!("Shaders reloaded; changed since the build: {count}"));
                (self.report)(Report::Shaders(count))
            }
            Ok(Finding::Shaders(Err(error))) => {
                self.status.shader_error = Some(format!("{error:#}"));
                (self.report)(Report::Failed(&error))
            }
            Err(error) => {
                self.status.say(format!("{error:#}"));
                (self.report)(Report::Failed(&error))
            }
        }
    }

    /// Saves a recording that is still running, so that it is not lost.
    pub fn close(&mut self) -> Result<()> {
        if self.controls.recorder.is_some() { self.toggle_recording() } else { Ok(()) }
    }
}

/// If the driver cannot present on this window system, it also returns what that lacks.
fn open_device(
    events: &ActiveEventLoop,
    options: &DeviceOptions,
) -> Result<(Device, Option<CannotPresent>)> {
    match Device::open_with_surface(options, surface_extensions(events)?) {
        Ok(device) => Ok((device, None)),
        Err(error) => {
            let lack = error.downcast()?;
            Ok((Device::open(options)?, Some(lack)))
        }
    }
}

fn title(scene_name: &str) -> String {
    format!("Lamplight: {scene_name}")
}

impl Drop for App<'_> {
    /// The other threads may have a room or a frame to finish, which need not be watched.
    fn drop(&mut self) {
        if self.status.work.is_some() || self.status.delay.is_some() {
            self.screen.hide();
        }
    }
}
