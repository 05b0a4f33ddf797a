//! The command line: arguments and messages only.

mod devices;
mod messages;
mod options;
mod render;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// A furnished room behind every window.
#[derive(Parser)]
#[command(name = "lamplight", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Render a still, or the frames of a path.
    Render(render::Arguments),
    /// List each Vulkan device and the back ends that it can run.
    Devices(devices::Arguments),
}

/// Runs the `lamplight` command on this process's arguments.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    match run(Arguments::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => match error.downcast::<clap::Error>() {
            Ok(usage) => usage.exit(),
            Err(error) => {
                eprintln!("error: {error:#}");
                ExitCode::FAILURE
            }
        },
    }
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Render(arguments) => render::run(&arguments),
        Command::Devices(arguments) => devices::run(&arguments),
    }
}

/// A mistake in the arguments that their parser cannot see. It ends in status 2.
fn wrong_usage(message: impl std::fmt::Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, format!("{message}\n")).into()
}
