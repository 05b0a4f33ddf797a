//! The command line: arguments and messages only.

mod bake;
mod bench;
mod compare;
mod devices;
mod export;
mod further;
mod inspect;
mod interrupt;
mod measuring;
mod messages;
mod options;
mod recipe;
mod render;
mod sweep;
mod video;
mod view;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::outputs::OverwritesInput;
use crate::text::printable;

/// A furnished room behind every window.
#[derive(Parser)]
#[command(name = "lamplight", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Fly through a scene in a window; also what plain `lamplight` does.
    View(view::Arguments),
    /// Render a still, or the frames or the video of a path.
    Render(render::Arguments),
    /// Measure how far modes look from the truth, from each other or from an earlier run.
    Compare(compare::Arguments),
    /// Measure frame times, pass by pass.
    Bench(bench::Arguments),
    /// Bake a scene's rooms into pictures and exports, and measure each bake.
    Bake(bake::Arguments),
    /// Write a scene's buildings with their rooms, for a browser or another engine.
    Export(export::Arguments),
    /// Say what is in a model or a scene, and what to write about it. Needs no GPU.
    Inspect(inspect::Arguments),
    /// List each Vulkan device and the back ends that it can run.
    Devices(devices::Arguments),
}

/// Runs the `lamplight` command on this process's arguments.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    let command = parse_arguments().command;
    let Err(error) =
        interrupt::clean_up_on_signals().map_err(Into::into).and_then(|()| run(command))
    else {
        return ExitCode::SUCCESS;
    };
    let error = if error.is::<OverwritesInput>() { wrong_usage(error) } else { error };
    match error.downcast::<clap::Error>() {
        Ok(usage) => usage.exit(),
        Err(error) => {
            messages::error(&error);
            ExitCode::FAILURE
        }
    }
}

/// The parser's messages quote the arguments, so the message is made from printable copies of them.
fn parse_arguments() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        let words = std::env::args_os().map(|word| printable(&word.to_string_lossy()));
        Arguments::try_parse_from(words).err().unwrap_or(error).exit()
    })
}

fn run(command: Option<Command>) -> Result<()> {
    let Some(command) = command else {
        return run(Arguments::parse_from(["lamplight", "view"]).command);
    };
    match command {
        Command::View(arguments) => view::run(&arguments),
        Command::Render(arguments) => render::run(&arguments),
        Command::Compare(arguments) => compare::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Bake(arguments) => bake::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Inspect(arguments) => inspect::run(&arguments),
        Command::Devices(arguments) => devices::run(&arguments),
    }
}

/// A mistake in the arguments that their parser cannot see. It ends in status 2.
fn wrong_usage(message: impl std::fmt::Display) -> anyhow::Error {
    let message = printable(&message.to_string()) + "\n";
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, message).into()
}
