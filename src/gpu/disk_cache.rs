//! The folder that keeps bakes, compressed textures and pipelines, within a limit on its size.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result};

const DEFAULT_MIB: u64 = 4096;
const LIMIT_VARIABLE: &str = "LAMPLIGHT_CACHE_MIB";
/// An entry's name starts with a hash of at least so many hexadecimal digits, and has one of these
/// endings. Nothing else in the folder is counted or removed.
const HASH_DIGITS: usize = 16;
const ENDINGS: [&str; 3] = [".bake", ".bc7", ".pipelines"];

/// In bytes.
pub fn limit() -> Result<u64> {
    let Some(text) = std::env::var_os(LIMIT_VARIABLE).filter(|text| !text.is_empty()) else {
        return Ok(DEFAULT_MIB << 20);
    };
    let mebibytes = text.to_string_lossy().trim().parse::<u32>().ok().with_context(|| {
        format!("{LIMIT_VARIABLE} must be a whole number of MiB, not `{}`", text.display())
    })?;
    Ok(u64::from(mebibytes) << 20)
}

/// Also marks the entry as used. That is its time of modification, since many systems do not keep
/// times of access.
pub fn read(entry: &Path) -> io::Result<Vec<u8>> {
    // A cache that cannot be written can still be read.
    let _ =
        File::options().write(true).open(entry).and_then(|it| it.set_modified(SystemTime::now()));
    fs::read(entry)
}

/// Then removes other entries, the least recently used first, until the folder is within the limit.
pub fn write(entry: &Path, bytes: &[u8]) -> Result<()> {
    crate::files::write_whole(entry, bytes)?;
    trim_around(entry, limit()?.saturating_sub(bytes.len() as u64))
}

/// Leaves the entries beside `kept` at most `room` bytes.
fn trim_around(kept: &Path, room: u64) -> Result<()> {
    let is_entry = |name: &str| {
        name.bytes().take_while(u8::is_ascii_hexdigit).count() >= HASH_DIGITS
            && ENDINGS.iter().any(|ending| name.ends_with(ending))
    };
    // Another process may be removing entries too.
    let describe = |file: fs::DirEntry| {
        let (name, facts) = (file.file_name(), file.metadata().ok()?);
        (is_entry(name.to_str()?) && Some(&*name) != kept.file_name()).then_some((
            facts.modified().ok()?,
            facts.len(),
            file.path(),
        ))
    };
    let mut entries =
        Vec::from_iter(fs::read_dir(kept.with_file_name("."))?.flatten().filter_map(describe));
    entries.sort();
    let mut total = 0;
    for (_, bytes, file) in entries.into_iter().rev() {
        total += bytes;
        if total > room {
            let _ = fs::remove_file(file);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_least_recently_used_entries_go_and_a_strangers_files_stay() {
        let folder = tempfile::tempdir().unwrap();
        let hashed = |digit: &str, ending| folder.path().join(digit.repeat(32) + ending);
        let files = [
            folder.path().join("cake.bake"),
            hashed("0", ".png"),
            hashed("a", ".bake"),
            hashed("b", ".bc7"),
            hashed("c", ".pipelines"),
            hashed("d", ".bake"),
            hashed("e", ".bake"),
        ];
        for (hours, file) in (0..).zip(&files) {
            fs::write(file, [0; 100]).unwrap();
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(3600 * hours);
            File::options().write(true).open(file).unwrap().set_modified(time).unwrap();
        }
        let left = || files.each_ref().map(|file| u8::from(file.exists()));
        read(&files[2]).unwrap();
        trim_around(&files[6], 299).unwrap();
        assert_eq!(left(), [1, 1, 1, 0, 0, 1, 1]);
        trim_around(&files[6], 0).unwrap();
        assert_eq!(left(), [1, 1, 0, 0, 0, 0, 1]);
    }
}
