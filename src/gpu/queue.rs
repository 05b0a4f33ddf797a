//! The queues, and the timeline semaphore that counts their finished submissions.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use ash::prelude::VkResult;
use ash::vk;

use super::device::lock;
use super::error::Checked;

/// The timeout of a wait, in nanoseconds, after which it checks whether a submission has failed.
const PATIENCE: u64 = 100_000_000;

/// One command buffer, with the binary semaphores of a swapchain image if it fills one.
pub(super) struct Batch {
    pub commands: vk::CommandBuffer,
    /// Comes before `commands`, and is the only work that does not wait for the compute queue.
    pub ahead: Option<vk::CommandBuffer>,
    /// Comes after `commands`, on the compute queue.
    pub on_compute: Option<vk::CommandBuffer>,
    pub wait: Option<vk::Semaphore>,
    pub signal: Option<vk::Semaphore>,
}

pub(super) struct Queue {
    /// A host that lent the queue locks it too.
    pub raw: Arc<Mutex<vk::Queue>>,
    /// A second queue, where the device has one.
    for_present: Option<Mutex<vk::Queue>>,
    /// It is used only while `state` is locked.
    compute: Option<vk::Queue>,
    timeline: vk::Semaphore,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The timeline value of the latest submission.
    latest: u64,
    /// That of the latest one that was sent to the compute queue, or 0.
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
        compute: Option<vk::Queue>,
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
        let value = state.latest + 1 + u64::from(batch.on_compute.is_some());
        match &mut state.backlog {
            Some(backlog) => backlog.push((batch, value)),
            None => self.send(device, &mut state, &batch, value),
        }
        state.outcome()?;
        state.latest = value;
        Ok(value)
    }

    fn send(&self, device: &ash::Device, state: &mut State, batch: &Batch, value: u64) {
        if state.failure.is_some() {
            return;
        }
        let semaphore = |raw| {
            vk::SemaphoreSubmitInfo::default()
                .semaphore(raw)
                .stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
        };
        let timeline = |value| semaphore(self.timeline).value(value);
        let listed = |buffer| [vk::CommandBufferSubmitInfo::default().command_buffer(buffer)];
        let [ahead, own, on_compute] =
            [batch.ahead, Some(batch.commands), batch.on_compute].map(|buffer| buffer.map(listed));
        // The timeline's values must be reached in order, so each queue waits for the other's latest.
        let behind = Some(state.latest_on_compute).filter(|&value| value > 0).map(timeline);
        let waits = Vec::from_iter(behind.into_iter().chain(batch.wait.map(semaphore)));
        let (between, last) =
            ([timeline(value - u64::from(on_compute.is_some()))], [timeline(value)]);
        let signals = Vec::from_iter(between.into_iter().chain(batch.signal.map(semaphore)));
        let info = |buffers| vk::SubmitInfo2::default().command_buffer_infos(buffers);
        let waiting = |it| info(it).wait_semaphore_infos(&waits).signal_semaphore_infos(&signals);
        let infos = ahead.iter().map(|it| info(it)).chain(own.iter().map(|it| waiting(it)));
        // SAFETY: the queue is locked, and the batch's ticket keeps all that it uses alive.
        let submit =
            |queue, infos: &[_]| unsafe { device.queue_submit2(queue, infos, vk::Fence::null()) };
        let mut sent = submit(*lock(&self.raw), &Vec::from_iter(infos));
        if let (Ok(()), Some((buffers, queue))) = (sent, on_compute.as_ref().zip(self.compute)) {
            let info = info(buffers).wait_semaphore_infos(&between).signal_semaphore_infos(&last);
            (sent, state.latest_on_compute) = (submit(queue, &[info]), value);
        }
        state.failure = sent.err();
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
