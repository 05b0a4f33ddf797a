//! One turn of the window: input, the clock, a frame of the scene, and the picture on screen.

use std::time::Instant;

use anyhow::Result;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;

use super::controls::{Controls, Errand};
use super::loader::{Loader, News, Source};
use super::screen::Screen;
use super::stage::Stage;
use super::status::{Status, Work};
use super::ui::Interface;
use super::{Report, Request, photo};
use crate::Device;
use crate::gpu::surface_extensions;

pub struct App<'a> {
    controls: Controls,
    interface: Interface,
    status: Status,
    /// `None` until the first bake is done.
    stage: Option<Stage>,
    loader: Loader,
    screen: Screen,
    last_turn: Instant,
    is_closing: bool,
    report: &'a dyn Fn(Report) -> Result<()>,
}

impl<'a> App<'a> {
    pub fn open(events: &ActiveEventLoop, request: Request<'a>) -> Result<Self> {
        let device = Device::open_with_surface(&request.device, surface_extensions(events)?)?;
        (request.report)(Report::Opened(&device))?;
        let title = format!("Lamplight: {}", request.scene_name);
        let screen = Screen::open(events, &device, &title, request.size)?;
        let controls = Controls::new(&request, device.info().software);
        let status = Status::new(&request.scene_name, &request.scene, &device);
        let source = Source {
            name: request.scene_name,
            load_options: request.load_options,
            device,
            renderer_options: request.renderer,
        };
        Ok(Self {
            controls,
            interface: Interface::new(screen.context()),
            status,
            stage: None,
            loader: Loader::start(source, request.scene)?,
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
                    self.status.work = Some(Work::Baking { done, total })
                }
                News::Ready(ready) => {
                    let (scene, renderer) = *ready;
                    if self.stage.replace(Stage::new(renderer)).is_some() {
                        self.status.say("Reloaded");
                        (self.report)(Report::Reloaded { warnings: scene.warnings() })?;
                    }
                    self.controls.adopt(&scene);
                    self.status.adopt(&scene);
                }
                News::Failed(error) if self.stage.is_none() => return Err(error),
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

    fn interact(&mut self) {
        let Self { screen, interface, controls, status, stage, .. } = self;
        screen.interact(|ui| interface.run(ui, controls, status, stage.as_ref()));
    }

    fn turn(&mut self) -> Result<()> {
        let size = self.screen.size();
        if size.min_element() == 0 {
            return Ok(());
        }
        self.controls.fit_scale_to(size);
        self.interact();
        let seconds =
            std::mem::replace(&mut self.last_turn, Instant::now()).elapsed().as_secs_f32();
        let mut is_lively = false;
        if let Some(stage) = &mut self.stage {
            is_lively = self.controls.advance(seconds);
            is_lively |= stage.draw(&mut self.controls, size, self.interface.is_in_use())?;
        }
        self.show()?;
        for errand in std::mem::take(&mut self.controls.errands) {
            match errand {
                Errand::SavePicture => self.save_pictures()?,
                Errand::Reload => self.loader.reload(),
                Errand::FullScreen => self.screen.toggle_full_screen(),
                Errand::Quit => self.is_closing = true,
            }
        }
        if is_lively {
            self.screen.redraw();
        }
        Ok(())
    }

    fn show(&mut self) -> Result<()> {
        let strips = self.stage.as_ref().map(|stage| stage.strips(self.controls.split_share));
        self.screen.show(&strips.unwrap_or_default())
    }

    /// One for each side of a split.
    fn save_pictures(&mut self) -> Result<()> {
        // On a software driver what follows takes seconds, so the window says why first.
        self.status.say("Saving a picture…");
        self.interact();
        self.show()?;
        let Some(stage) = &mut self.stage else {
            self.status.say("There is no picture to save yet");
            return Ok(());
        };
        let mut names = Vec::new();
        for side in 0..stage.sides().len() {
            match photo::save(stage.expose(side, self.screen.size())?) {
                Ok(photo) => {
                    (self.report)(Report::Saved(&photo))?;
                    names.push(photo.file.display().to_string());
                    self.status.say(format!(
                        "Saved {}; the terminal has the command",
                        names.join(" and ")
                    ));
                }
                Err(error) => {
                    (self.report)(Report::Failed(&error))?;
                    self.status.say(format!("{error:#}"));
                }
            }
        }
        self.last_turn = Instant::now();
        self.screen.redraw();
        Ok(())
    }
}

impl Drop for App<'_> {
    /// The loader may have a room to finish, which need not be watched.
    fn drop(&mut self) {
        if self.status.work.is_some() {
            self.screen.hide();
        }
    }
}
