//! What a renderer tells its user while it works.

use std::sync::Arc;

/// Something that a person waiting would want to know.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// `done` of the `total` steps of a long task are over. The last report has them equal.
    #[non_exhaustive]
    Progress {
        /// Such as "baking rooms".
        task: &'a str,
        /// Steps finished.
        done: u64,
        /// Steps in all.
        total: u64,
    },
    /// Something went wrong that the work survives.
    Warning(&'a str),
}

/// Receives events. The default drops them.
#[derive(Clone)]
pub struct Listener(Arc<dyn Fn(Event) + Send + Sync>);

impl Listener {
    /// Calls `hear` with each event.
    pub fn new(hear: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self(Arc::new(hear))
    }

    pub(crate) fn progress(&self, task: &str, done: usize, total: usize) {
        self.0(Event::Progress { task, done: done as u64, total: total as u64 });
    }

    pub(crate) fn warn(&self, text: &str) {
        self.0(Event::Warning(text));
    }
}

impl Default for Listener {
    fn default() -> Self {
        Self::new(|_| {})
    }
}

impl std::fmt::Debug for Listener {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Listener")
    }
}
