//! The `lamplight` command.

fn main() -> std::process::ExitCode {
    lamplight::run_command_line()
}
