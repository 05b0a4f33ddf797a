//! What the window has to tell the user.

use std::time::{Duration, Instant};

use super::sighting::Sighting;
use crate::{Backend, Device, DeviceInfo, Scene};

const NOTICE_LIFE: Duration = Duration::from_secs(4);

/// What the loader is busy with.
#[derive(Clone, Copy)]
pub enum Work {
    Loading,
    Baking { done: u64, total: u64 },
}

pub struct Status {
    pub scene_name: String,
    pub windows: usize,
    pub warnings: Vec<String>,
    pub device: DeviceInfo,
    pub backend: Backend,
    pub work: Option<Work>,
    /// What the render thread is busy with, if that has taken long.
    pub delay: Option<String>,
    /// The latest progress of that.
    pub progress: Option<String>,
    /// Why the scene on screen is not the one on disk.
    pub error: Option<String>,
    /// Why the shaders on screen are not those on disk.
    pub shader_error: Option<String>,
    /// The window that was last clicked.
    pub sighting: Option<Sighting>,
    notice: Option<(String, Instant)>,
}

impl Status {
    pub fn new(scene_name: &str, scene: &Scene, device: &Device) -> Self {
        Self {
            scene_name: scene_name.to_owned(),
            windows: scene.world.windows.len(),
            warnings: Vec::new(),
            device: device.info().clone(),
            backend: device.backend(),
            work: Some(Work::Loading),
            delay: None,
            progress: None,
            error: None,
            shader_error: None,
            sighting: None,
            notice: None,
        }
    }

    /// Takes note of a scene that is ready to be drawn.
    pub fn adopt(&mut self, scene: &Scene) {
        (self.windows, self.warnings) = (scene.world.windows.len(), scene.warnings().to_vec());
        (self.work, self.error, self.sighting) = (None, None, None);
    }

    /// Shows a line for a few seconds.
    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), Instant::now()));
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|(text, _)| text.as_str())
    }

    /// Returns whether there was an old notice to take down.
    pub fn expire_notice(&mut self) -> bool {
        self.notice.take_if(|(_, said)| said.elapsed() > NOTICE_LIFE).is_some()
    }
}
