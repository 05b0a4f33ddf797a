//! The queues, and the timeline semaphore that counts their finished submissions.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use ash::prelude::VkResult;
use ash::vk;

use super::device::lock;
use super::error::Checked;

/// The timeout of a wait, in nanoseconds, after which it checks whether a submission has failed.
const PATIENCE: u64 = 100_000_000;

/// Where a part of a batch runs, and what it waits for. The parts are recorded in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// On the graphics queue, beside whatever earlier batches have left to the compute queues. So it
    /// must touch nothing that those do.
    Ahead,
    /// On that queue, after all earlier work. Most batches have only this part.
    Graphics,
    /// On a compute queue, after `Graphics`.
    Left,
    /// On another, beside `Left`.
    Right,
    /// After both.
    Joined,
}

/// Command buffers, with the binary semaphores of a swapchain image if they fill one.
pub(super) struct Batch {
    /// One for `Graphics` alone, or one for every lane.
    pub parts: Vec<(Lane, vk::CommandBuffer)>,
    pub wait: Option<vk::Semaphore>,
    pub signal: Option<vk::Semaphore>,
}

impl Batch {
    /// How far it advances the timeline.
    fn steps(&self) -> u64 {
        self.parts.iter().filter(|(lane, _)| !matches!(lane, Lane::Ahead | Lane::Right)).count()
            as u64
    }
}

pub(super) struct Queue {
    /// A host that lent the queue locks it too.
    pub raw: Arc<Mutex<vk::Queue>>,
    /// A second queue, where the device has one.
    for_present: Option<Mutex<vk::Queue>>,
    /// None, one or two. They are used only while `state` is locked.
    compute: Vec<vk::Queue>,
    timeline: vk::Semaphore,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The timeline value of the latest submission.
    latest: u64,
    /// That of the latest one that was sent to a compute queue, or 0.
    latest_on_compute: u64,
    /// `Some` while a present holds the only queue, which may last until the vertical blank. Other
    /// threads leave their batches here and go on, and the presenting thread submits them.
    backlog: Option<Vec<(Batch, u64)>>,
    /// After a failed submission the timeline has a gap, so all later work fails too.
    failure: Option<vk::Result>,
}

impl Queue {
    pub fn new(
        device: &ash::Device,
        raw: Arc<Mutex<vk::Queue>>,
        for_present: Option<vk::Queue>,
        compute: Vec<vk::Queue>,
    ) -> Result<Self> {
        let mut kind =
            vk::SemaphoreTypeCreateInfo::default().semaphore_type(vk::SemaphoreType::TIMELINE);
        let info = vk::SemaphoreCreateInfo::default().push_next(&mut kind);
        // SAFETY: the description is complete and valid.
        let timeline = unsafe { device.create_semaphore(&info, None) }.checked()?;
        let for_present = for_present.map(Mutex::new);
        Ok(Self { raw, for_present, compute, timeline, state: Mutex::default() })
    }

    /// Returns the value that the timeline has once the batch has finished.
    pub fn submit(&self, device: &ash::Device, batch: Batch) -> Result<u64> {
        let mut state = lock(&self.state);
        let value = state.latest + batch.steps();
        match &mut state.backlog {
            Some(backlog) => backlog.push((batch, value)),
            None => self.send(device, &mut state, &batch, value),
        }
        state.outcome()?;
        state.latest = value;
        Ok(value)
    }

    fn send(&self, device: &ash::Device, state: &mut State, batch: &Batch, value: u64) {
        let semaphore = |raw| {
            vk::SemaphoreSubmitInfo::default()
                .semaphore(raw)
                .stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
        };
        let (graphics, first) = (lock(&self.raw), value + 1 - batch.steps());
        for &(lane, commands) in &batch.parts {
            // The timeline's values must be reached in order, so a part that signals one waits for the
            // one before, unless that was on its own queue.
            let (queue, after, done) = match lane {
                Lane::Ahead => (Some(&*graphics), 0, 0),
                Lane::Graphics => (Some(&*graphics), state.latest_on_compute, first),
                Lane::Left => (self.compute.last(), first, first + 1),
                Lane::Right => (self.compute.first(), first, 0),
                Lane::Joined => (self.compute.first(), first + 1, value),
            };
            let listed = |value: u64, binary: Option<vk::Semaphore>| {
                let timeline = (value > 0).then(|| semaphore(self.timeline).value(value));
                let binary = binary.filter(|_| lane == Lane::Graphics).map(semaphore);
                Vec::from_iter(timeline.into_iter().chain(binary))
            };
            let (waits, signals) = (listed(after, batch.wait), listed(done, batch.signal));
            let buffers = [vk::CommandBufferSubmitInfo::default().command_buffer(commands)];
            let info = vk::SubmitInfo2::default()
                .command_buffer_infos(&buffers)
                .wait_semaphore_infos(&waits)
                .signal_semaphore_infos(&signals);
            let queue = *queue.expect("only a device with a compute queue records for one");
            if state.failure.is_none() {
                // SAFETY: the queue is locked, and the batch's ticket keeps all that it uses alive.
                state.failure =
                    unsafe { device.queue_submit2(queue, &[info], vk::Fence::null()) }.err();
            }
            if lane == Lane::Joined {
                state.latest_on_compute = value;
            }
        }
    }

    /// Lends `present` a queue, without keeping any other thread from submitting meanwhile.
    pub fn presenting<T>(&self, device: &ash::Device, present: impl FnOnce(vk::Queue) -> T) -> T {
        if let Some(queue) = &self.for_present {
            return present(*lock(queue));
        }
        lock(&self.state).backlog.get_or_insert_default();
        let outcome = present(*lock(&self.raw));
        let mut state = lock(&self.state);
        for (batch, value) in state.backlog.take().unwrap_or_default() {
            self.send(device, &mut state, &batch, value);
        }
        outcome
    }

    /// The timeline value of the latest submission.
    pub fn submitted(&self) -> u64 {
        lock(&self.state).latest
    }

    /// The timeline value of the latest submission that has finished.
    pub fn finished(&self, device: &ash::Device) -> VkResult<u64> {
        // SAFETY: the semaphore is alive.
        unsafe { device.get_semaphore_counter_value(self.timeline) }
    }

    pub fn wait(&self, device: &ash::Device, value: u64) -> Result<()> {
        let (semaphores, values) = ([self.timeline], [value]);
        let info = vk::SemaphoreWaitInfo::default().semaphores(&semaphores).values(&values);
        loop {
            // SAFETY: the semaphore is alive.
            match unsafe { device.wait_semaphores(&info, PATIENCE) } {
                Err(vk::Result::TIMEOUT) => lock(&self.state).outcome()?,
                outcome => return outcome.checked().context(UNFINISHED),
            }
        }
    }

    /// # Safety
    /// All submissions must have finished.
    pub unsafe fn destroy(&self, device: &ash::Device) {
        // SAFETY: the caller's promise.
        unsafe { device.destroy_semaphore(self.timeline, None) };
    }
}

const UNFINISHED: &str = "the GPU could not finish its work";

impl State {
    fn outcome(&self) -> Result<()> {
        self.failure.map_or(Ok(()), Err).checked().context(UNFINISHED)
    }
}
