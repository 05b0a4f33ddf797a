//! Running lavapipe without LLVM's optimiser. A shader then compiles five times as fast and runs
//! slower, which suits the back ends that only a few small pictures use.

use std::process::Command;

use super::ended_with;

/// The variable, and its value. lavapipe reads it once for the whole process.
pub const UNOPTIMISED: (&str, &str) = ("GALLIVM_PERF", "nopt");

/// Runs the body of the calling test in a process of its own.
pub fn unoptimised<F: FnOnce()>(body: F) {
    let (variable, value) = UNOPTIMISED;
    if std::env::var(variable).is_ok_and(|set| set == value) {
        return body();
    }
    let path =
        std::any::type_name::<F>().trim_start_matches("suite::").trim_end_matches("::{{closure}}");
    let mut test = Command::new(std::env::current_exe().unwrap());
    test.args([path, "--exact", "--include-ignored", "--nocapture"]).env(variable, value);
    let output = test.output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    println!("{}", printed.split("test result").next().unwrap());
    ended_with(0, &output);
    assert!(printed.contains(" 1 passed"), "there is no test {path}");
}
