mod samples;

use std::path::PathBuf;

/// A file in the folder of third-party samples.
pub fn shared(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("LAMPLIGHT_SHARED").expect("LAMPLIGHT_SHARED is not set"))
        .join(path)
}
