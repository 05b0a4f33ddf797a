//! Ctrl-C and its kin remove all temporary files before they end the process.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::files::remove_temporaries_then;

/// A signal handler may do little more than set a flag, and Windows has no signals to block on.
const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// Starts the thread that does so. The process then dies of the signal, as a shell expects.
pub fn clean_up_on_signals() -> std::io::Result<()> {
    let received = Arc::new(AtomicUsize::new(0));
    for signal in signals() {
        signal_hook::flag::register_usize(signal, received.clone(), signal as usize)?;
    }
    std::thread::Builder::new().name("signals".into()).spawn(move || {
        while received.load(Ordering::SeqCst) == 0 {
            std::thread::sleep(POLL_INTERVAL);
        }
        let signal = received.load(Ordering::SeqCst) as c_int;
        remove_temporaries_then(|| {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
            signal_hook::low_level::exit(128 + signal)
        });
    })?;
    Ok(())
}

/// Those that the parent chose to ignore, as `nohup` does, stay ignored.
#[cfg(unix)]
fn signals() -> impl Iterator<Item = c_int> {
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only fills it in.
    [SIGINT, SIGTERM, libc::SIGHUP].into_iter().filter(|&signal| unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction != libc::SIG_IGN
    })
}

#[cfg(not(unix))]
fn signals() -> impl Iterator<Item = c_int> {
    [SIGINT, SIGTERM].into_iter()
}
