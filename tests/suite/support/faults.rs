//! Running the binary on [`super::faulty_driver`].

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::ended_with;

/// The driver's manifest. It is built once for each version of its source.
static MANIFEST: LazyLock<PathBuf> = LazyLock::new(|| {
    let version = blake3::hash(include_bytes!("faulty_driver.rs")).to_hex();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("driver-{version:.12}"));
    let (library, manifest) = (folder.join("libfaulty.so"), folder.join("faulty.json"));
    if !manifest.exists() {
        std::fs::create_dir_all(&folder).unwrap();
        let mut rustc = Command::new("rustc");
        rustc.args(
            "--edition 2024 --crate-type cdylib tests/suite/support/faulty_driver.rs".split(' '),
        );
        // The loader closes and reopens drivers, which would reset the counts.
        rustc.args(["-Clink-arg=-Wl,-z,nodelete", "-o"]).arg(&library);
        ended_with(0, &rustc.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap());
        let driver = json!({ "library_path": library, "api_version": "1.3.0" });
        let text = json!({ "file_format_version": "1.0.0", "ICD": driver }).to_string();
        std::fs::write(&manifest, text).unwrap();
    }
    manifest
});

/// The one that `VK_DRIVER_FILES` names, or else the system's.
fn lavapipe() -> String {
    let Some(manifest) = std::env::var_os("VK_DRIVER_FILES") else {
        return "libvulkan_lvp.so".to_owned();
    };
    let manifest: Value = serde_json::from_slice(&std::fs::read(manifest).unwrap()).unwrap();
    manifest["ICD"]["library_path"].as_str().unwrap().to_owned()
}

/// Makes a driver with these faults the command's only one.
pub fn with_faults<'a>(command: &'a mut Command, faults: &str) -> &'a mut Command {
    command.env("VK_DRIVER_FILES", &*MANIFEST).env("VK_ICD_FILENAMES", &*MANIFEST);
    command.env("REAL_DRIVER", lavapipe()).env("FAULTS", faults)
}

/// The numbers in the driver's latest report of an event; the first counts such events.
pub fn latest(messages: &str, event: &str) -> Option<Vec<u64>> {
    let (_, report) =
        messages[..messages.rfind('\n')?].rsplit_once(&format!("driver: {event} "))?;
    Some(report.lines().next()?.split(' ').filter_map(|word| word.parse().ok()).collect())
}
