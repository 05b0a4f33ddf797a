//! Progress and warnings on standard error, and results on standard output.
//!
//! All that the commands print goes through here, so that no control character in a name or path
//! reaches the terminal.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use crate::text::{printable, with_unicode_escapes};
use crate::{Event, Listener};

/// How often a log, which cannot show a bar, gets a line.
const LOG_INTERVAL: Duration = Duration::from_secs(5);

/// Bars on a terminal; elsewhere a line when a task starts, and then now and again.
pub fn listener() -> Listener {
    let screen = MultiProgress::new();
    let tasks: Mutex<HashMap<String, (ProgressBar, Option<Instant>)>> = Mutex::default();
    Listener::new(move |event| match event {
        Event::Warning(text) => screen.suspend(|| warn(text)),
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
                note(format_args!("{task}: {done} of {total}"));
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
        .with_message(printable(task))
}

/// One line on standard error.
pub fn note(text: impl Display) {
    to_standard_error(&printable(&text.to_string()));
}

pub fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}

pub fn wrote(path: &std::path::Path) {
    note(format_args!("wrote {}", path.display()));
}

/// An error with its causes. It may go on in indented lines. Any other line break is part of a
/// name, and is spelt out so that it cannot pass for the start of another message.
pub fn error(error: &anyhow::Error) {
    to_standard_error(&escape_between(&format!("error: {error:#}"), "\n  ", printable));
}

/// Work goes on if nobody reads its messages, where `eprintln!` would panic.
fn to_standard_error(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

/// Prints a result of several lines. The names in it must have had their line breaks spelt out.
pub fn print(text: impl Display) -> Result<()> {
    to_standard_output(&escape_between(&text.to_string(), "\n", printable))
}

/// Prints JSON that reads back as `value`.
pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    let json = serde_json::to_string_pretty(value)?;
    to_standard_output(&escape_between(&json, "\n", with_unicode_escapes))
}

/// A reader that has stopped listening, such as `head`, is no failure.
fn to_standard_output(text: &str) -> Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("could not write to standard output"),
    }
}

fn escape_between(text: &str, separator: &str, escape: fn(&str) -> String) -> String {
    text.split(separator).map(escape).collect::<Vec<_>>().join(separator)
}
