//! FLIP between the two sides of a split, found on a thread of its own about once a second.

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use crate::{Aov, PendingCapture, flip};

const INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Reading {
    pub frame: f64,
    /// `None` if the right side shows no window.
    pub windows: Option<f64>,
}

#[derive(Default)]
pub struct LiveFlip {
    pub reading: Option<Reading>,
    /// Whether a side has been drawn since the last measurement began.
    pub is_stale: bool,
    began: Option<Instant>,
    thread: Option<JoinHandle<Result<Reading>>>,
}

impl LiveFlip {
    /// Whether a later reading may differ.
    pub fn is_pending(&self) -> bool {
        self.is_stale || self.thread.is_some()
    }

    /// Takes up a finished measurement, and begins another from the left and the right picture if one is due.
    pub fn follow(&mut self, pictures: impl FnOnce() -> Result<[PendingCapture; 2]>) -> Result<()> {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            self.reading = Some(thread.join().map_err(|_| anyhow!("FLIP could not be measured"))??);
        }
        if self.is_stale
            && self.thread.is_none()
            && self.began.is_none_or(|then| then.elapsed() > INTERVAL)
        {
            let [left, right] = pictures()?;
            self.thread = Some(
                std::thread::Builder::new().name("flip".into()).spawn(|| measure(left, right))?,
            );
            (self.is_stale, self.began) = (false, Some(Instant::now()));
        }
        Ok(())
    }
}

impl Drop for LiveFlip {
    /// The thread holds the device, which must not outlive the window.
    fn drop(&mut self) {
        // A reading that no one waits for cannot fail anything.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn measure(left: PendingCapture, right: PendingCapture) -> Result<Reading> {
    let (left, right) = (left.wait()?, right.wait()?);
    let errors = flip(right.display(), left.display())?;
    Ok(Reading {
        frame: errors.mean(),
        windows: errors.mean_where(&right.aov(Aov::Mask)?.into_luma8())?,
    })
}
