//! Deferred deletion.
//!
//! Shaders reach buffers by address, so nothing records which work uses which resource. But work
//! can only use what was alive while it was recorded. So each recording holds a ticket, and a
//! dropped resource is destroyed once the work of every earlier ticket has finished.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::device::{Gpu, lock};

pub(super) type Destructor = Box<dyn FnOnce(&Gpu) + Send>;

/// Stands for the timeline value of work that is still being recorded, or that a host submits.
const UNKNOWN: u64 = u64::MAX;

#[derive(Default)]
pub(super) struct Garbage {
    issued: u64,
    /// For each ticket whose work may not have finished, the timeline value at which it has.
    unfinished: BTreeMap<u64, u64>,
    /// Destructors, each of which waits for the tickets up to its number.
    waiting: VecDeque<(u64, Destructor)>,
}

impl Garbage {
    pub fn issue(&mut self) -> u64 {
        self.issued += 1;
        self.unfinished.insert(self.issued, UNKNOWN);
        self.issued
    }

    /// `value` is the timeline value of the ticket's last submission, or 0 if none is running.
    pub fn hand_in(&mut self, ticket: u64, value: u64) {
        self.unfinished.insert(ticket, value);
    }

    /// Takes out what no work can use any longer, now that the timeline has reached `finished`.
    pub fn due(&mut self, finished: u64) -> Vec<Destructor> {
        self.unfinished.retain(|_, value| *value > finished);
        let oldest = self.unfinished.keys().next().copied().unwrap_or(u64::MAX);
        let count = self.waiting.partition_point(|(last_ticket, _)| *last_ticket < oldest);
        self.waiting.drain(..count).map(|(_, destructor)| destructor).collect()
    }
}

/// While this lives, nothing that is dropped is destroyed.
pub(super) struct Ticket {
    gpu: Arc<Gpu>,
    number: u64,
    /// The timeline value of the latest submission that was made under it.
    pub submitted: u64,
}

impl Ticket {
    pub fn new(gpu: &Arc<Gpu>) -> Self {
        Self { gpu: gpu.clone(), number: lock(&gpu.garbage).issue(), submitted: 0 }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        lock(&self.gpu.garbage).hand_in(self.number, self.submitted);
    }
}

impl Gpu {
    /// Calls `destructor` once the GPU has finished all work that has been begun so far.
    pub(super) fn retire(&self, destructor: impl FnOnce(&Self) + Send + 'static) {
        let mut garbage = lock(&self.garbage);
        if garbage.unfinished.is_empty() {
            drop(garbage);
            return destructor(self);
        }
        let last_ticket = garbage.issued;
        garbage.waiting.push_back((last_ticket, Box::new(destructor)));
    }

    /// Destroys what the GPU has finished with. It does not wait.
    pub(super) fn collect_garbage(&self) {
        // A lost device keeps its garbage until it is closed.
        let finished = self.queue.finished(&self.device).unwrap_or(0);
        let due = lock(&self.garbage).due(finished);
        due.into_iter().for_each(|destructor| destructor(self));
    }
}
