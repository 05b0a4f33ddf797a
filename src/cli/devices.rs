//! `lamplight devices`.

use anyhow::Result;

use super::messages::{print, print_json};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print JSON.
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let devices = crate::list_devices()?;
    if arguments.json {
        return print_json(&devices);
    }
    for (index, device) in devices.iter().enumerate() {
        let backends: Vec<_> = device.backends.iter().map(|backend| backend.name()).collect();
        let backends = if backends.is_empty() {
            format!("none; it lacks {}", device.lacks.join(", "))
        } else {
            backends.join(", ")
        };
        let software = if device.software { ", software" } else { "" };
        print(format!(
            "{index}: {} ({}{software})\n   back ends: {backends}",
            device.name, device.driver
        ))?;
    }
    Ok(())
}
