//! Progress and warnings on standard error, and results on standard output.

use std::collections::HashMap;
use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use crate::{Event, Listener};

/// How often a log, which cannot show a bar, gets a line.
const LOG_INTERVAL: Duration = Duration::from_secs(5);

/// Bars on a terminal; elsewhere a line when a task starts, and then now and again.
pub fn listener() -> Listener {
    let screen = MultiProgress::new();
    let tasks: Mutex<HashMap<String, (ProgressBar, Option<Instant>)>> = Mutex::default();
    Listener::new(move |event| match event {
        Event::Warning(text) => screen.suspend(|| eprintln!("warning: {text}")),
        Event::Progress { task, done, total } => {
            let mut tasks = tasks.lock().unwrap_or_else(PoisonError::into_inner);
            let (bar, logged) = tasks.entry(task.to_owned()).or_insert_with(|| {
                // A task that is first heard of under way is a quick one, until it proves otherwise.
                (screen.add(bar(task, total)), (done > 0).then(Instant::now))
            });
            bar.set_position(done);
            if !std::io::stderr().is_terminal()
                && logged.is_none_or(|then| then.elapsed() > LOG_INTERVAL)
            {
                eprintln!("{task}: {done} of {total}");
                *logged = Some(Instant::now());
            }
            if done >= total {
                bar.finish_and_clear();
                tasks.remove(task);
            }
        }
    })
}

fn bar(task: &str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg:>14} {bar:32} {pos}/{len}, {eta} left");
    ProgressBar::new(total)
        .with_style(style.expect("the template is valid"))
        .with_message(task.to_owned())
}

/// Prints a result. A reader that has stopped listening, such as `head`, is no failure.
pub fn print(text: impl std::fmt::Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
