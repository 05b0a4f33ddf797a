//! The thread that draws the scene, and the pictures that the window shows meanwhile. So no bake,
//! pipeline or slow frame holds up the window.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::live_flip::Reading;
use super::screen::Strip;
use super::stage::{Delivery, Finding, Order, Stage, Summary, Task, Wanted};
use crate::Image;
use crate::interiors::bake::KindBake;

/// The window waits so long for a frame, and then goes on with the one before.
const PATIENCE: Duration = Duration::from_millis(100);
/// How many frames the graph of their times holds.
pub const GRAPH_FRAMES: usize = 120;

/// Milliseconds.
#[derive(Clone, Copy)]
pub struct FrameTime {
    /// From the picture before, or from its order if the thread was at rest.
    pub wall: f32,
    pub gpu: f32,
}

#[derive(Default)]
pub struct RenderThread {
    pub summaries: Vec<Summary>,
    pub flip: Option<Reading>,
    /// Oldest first.
    pub frame_times: VecDeque<FrameTime>,
    /// They go with the next order, as do the next two.
    pub tasks: Vec<Task>,
    stage: Option<Stage>,
    bakes: Option<Vec<KindBake>>,
    pictures: Vec<Image>,
    spares: Vec<Image>,
    latest: Option<Wanted>,
    is_lively: bool,
    ordered: Option<Instant>,
    delivered: Option<Instant>,
    link: Option<Link>,
}

struct Link {
    orders: Sender<(Option<Stage>, Order)>,
    deliveries: Receiver<Result<Delivery>>,
    thread: JoinHandle<()>,
}

impl RenderThread {
    /// Draws this from the next order on.
    pub fn adopt(&mut self, stage: Stage) -> Result<()> {
        (self.stage, self.bakes, self.is_lively) = (Some(stage), None, true);
        if self.link.is_none() {
            let ((orders, inbox), (outbox, deliveries)) = (channel(), channel());
            let thread = std::thread::Builder::new()
                .name("render".into())
                .spawn(move || serve(&inbox, &outbox))?;
            self.link = Some(Link { orders, deliveries, thread });
        }
        Ok(())
    }

    /// They are for the stage that was last adopted. Even none tell it that its rooms can be drawn.
    pub fn add_bakes(&mut self, bakes: Vec<KindBake>) {
        self.bakes.get_or_insert_default().extend(bakes);
    }

    pub fn has_scene(&self) -> bool {
        self.link.is_some()
    }

    /// Of the pictures, once there are any.
    pub fn size(&self) -> Option<[u32; 2]> {
        self.pictures.first().map(|picture| picture.size().to_array())
    }

    /// How long it has been at work on its order, if it has one.
    pub fn busy_for(&self) -> Option<Duration> {
        self.ordered.map(|then| then.elapsed())
    }

    /// Sends an order, unless it would change nothing. The last must have been collected.
    pub fn order(&mut self, wanted: Wanted, has_cut: bool, is_in_use: bool) -> Result<()> {
        let Some(link) = &self.link else { return Ok(()) };
        if !self.is_lively
            && !has_cut
            && self.tasks.is_empty()
            && self.bakes.is_none()
            && self.latest.as_ref() == Some(&wanted)
        {
            self.delivered = None;
            return Ok(());
        }
        (self.latest, self.ordered) = (Some(wanted.clone()), Some(Instant::now()));
        let (tasks, spares) = (std::mem::take(&mut self.tasks), std::mem::take(&mut self.spares));
        let order = Order { wanted, has_cut, is_in_use, tasks, spares, bakes: self.bakes.take() };
        link.orders.send((self.stage.take(), order)).ok().context(STOPPED)
    }

    /// Waits a little for the order, and takes up its pictures. `None` if there is nothing new.
    pub fn collect(&mut self) -> Result<Option<Vec<Result<Finding>>>> {
        let Some((link, ordered)) = self.link.as_ref().zip(self.ordered) else { return Ok(None) };
        let delivery = match link.deliveries.recv_timeout(PATIENCE) {
            Ok(delivery) => delivery?,
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!(STOPPED),
        };
        let since = self.delivered.replace(Instant::now()).unwrap_or(ordered);
        if delivery.pictures.iter().any(Option::is_some) {
            let wall = since.elapsed().as_secs_f32() * 1e3;
            self.frame_times.drain(..self.frame_times.len().saturating_sub(GRAPH_FRAMES - 1));
            self.frame_times.push_back(FrameTime { wall, gpu: delivery.gpu_ms as f32 });
        }
        let mut old = std::mem::take(&mut self.pictures).into_iter();
        for new in delivery.pictures {
            let before = old.next();
            let (shown, spare) = if new.is_some() { (new, before) } else { (before, None) };
            self.pictures.extend(shown);
            self.spares.extend(spare);
        }
        (self.summaries, self.flip, self.ordered) = (delivery.summaries, delivery.flip, None);
        self.is_lively = delivery.is_lively || self.stage.is_some();
        Ok(Some(delivery.findings))
    }

    /// `share` is where the split stands, if there is one.
    pub fn strips(&self, share: f32) -> Vec<Strip<'_>> {
        let Some([width, _]) = self.size() else { return Vec::new() };
        let split =
            if self.pictures.len() > 1 { (share * width as f32).round() as u32 } else { width };
        let sides = self.pictures.iter().zip([0..split, split..width]);
        sides.map(|(picture, columns)| Strip { picture, columns }).collect()
    }
}

impl Drop for RenderThread {
    /// Waits for the order in hand: a process that ends inside a driver may crash.
    fn drop(&mut self) {
        if let Some(Link { orders, thread, .. }) = self.link.take() {
            drop(orders);
            // Its panic has been printed already.
            let _ = thread.join();
        }
    }
}

const STOPPED: &str = "the thread that draws the scene has stopped";

/// The first order brings a stage.
fn serve(inbox: &Receiver<(Option<Stage>, Order)>, outbox: &Sender<Result<Delivery>>) {
    let mut current = None;
    for (stage, order) in inbox {
        current = stage.or(current);
        let Some(stage) = &mut current else { continue };
        if outbox.send(stage.fulfil(order)).is_err() {
            return;
        }
    }
}
