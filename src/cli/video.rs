//! Frames to a video file, through the user's `ffmpeg`.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::JoinHandle;

use anyhow::{Context, Result, anyhow, ensure};
use image::RgbImage;

use crate::files::{Temporary, uninterrupted};

/// Each ending with the name of its container. All hold H.264.
const CONTAINERS: [(&str, &str); 3] = [("mp4", "mp4"), ("mov", "mov"), ("mkv", "matroska")];

/// H.264 halves the colour's resolution, so an odd side gains a line. Without the matrix and its
/// tags, players guess the colours.
const FILTER: &str = "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p";
const ENCODING: &str = "-c:v libx264 -crf 16 -colorspace bt709 -color_primaries bt709 \
    -color_trc iec61966-2-1 -movflags +faststart";

/// `None` unless the name is that of a video.
pub fn container(file: &Path) -> Option<&'static str> {
    let ending = file.extension()?;
    CONTAINERS.iter().find(|(known, _)| ending.eq_ignore_ascii_case(known)).map(|it| it.1)
}

/// Dropped before [`Self::finish`], it leaves nothing.
pub struct Video {
    ffmpeg: Child,
    /// Gathers what `ffmpeg` prints, so that it never waits on a full pipe.
    messages: Option<JoinHandle<String>>,
    temporary: Temporary,
    file: PathBuf,
}

impl Video {
    pub fn start(file: &Path, [width, height]: [u32; 2], frames_a_second: f64) -> Result<Self> {
        let folder = std::path::absolute(file)?.with_file_name("");
        let (temporary, _) =
            Temporary::within(&folder, |it| File::create_new(it), |it| fs::remove_file(it))?;
        // With the prefix, no name is taken for an option or a protocol.
        let target = OsString::from_iter(["file:".as_ref(), temporary.path().as_os_str()]);
        let started = Command::new("ffmpeg")
            .args("-y -loglevel error -f rawvideo -pixel_format rgb24".split(' '))
            .args(["-video_size", &format!("{width}x{height}")])
            .args(["-framerate", &frames_a_second.to_string(), "-i", "pipe:", "-vf", FILTER])
            .args(ENCODING.split_whitespace())
            .args(["-f", container(file).context("it is not a video's name")?])
            .arg(target)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn();
        let mut ffmpeg = started.map_err(|error| match error.kind() {
            ErrorKind::NotFound => anyhow!("a video needs `ffmpeg`, which is not on the PATH; install it, or give a folder for the frames"),
            _ => anyhow!("could not start `ffmpeg`: {error}"),
        })?;
        let messages = ffmpeg.stderr.take().map(|mut pipe| {
            std::thread::spawn(move || {
                let mut bytes = Vec::new();
                // What was read before a failure is all that there is to tell.
                let _ = pipe.read_to_end(&mut bytes);
                String::from_utf8_lossy(&bytes).into_owned()
            })
        });
        Ok(Self { ffmpeg, messages, temporary, file: file.to_owned() })
    }

    pub fn add(&mut self, frame: &RgbImage) -> Result<()> {
        let pipe = self.ffmpeg.stdin.as_mut().context("the video is closed")?;
        // If it has stopped reading, its own message has the cause.
        pipe.write_all(frame)
            .or_else(|error| self.wait().and(Err(error.into())).context("`ffmpeg` ended early"))
    }

    pub fn finish(mut self) -> Result<()> {
        self.wait()?;
        uninterrupted(|| fs::rename(self.temporary.path(), &self.file))
            .with_context(|| format!("could not write {}", self.file.display()))
    }

    fn wait(&mut self) -> Result<()> {
        let status = self.ffmpeg.wait()?;
        let messages =
            self.messages.take().and_then(|thread| thread.join().ok()).unwrap_or_default();
        ensure!(status.success(), "`ffmpeg` failed ({status}): {}", messages.trim());
        Ok(())
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        // Both fail only if it has ended already.
        let _ = self.ffmpeg.kill();
        let _ = self.ffmpeg.wait();
    }
}
