//! The command line read again with further options, which is what a sweep and `--b` are made of.

use std::ffi::OsString;

use anyhow::{Result, anyhow};
use clap::{Arg, ArgMatches, Args, Command};

use super::options::{GpuOptions, LookOptions, ShotOptions};
use super::wrong_usage;
use crate::measure::report::Options;

/// The options that change a picture or its cost in every command.
pub fn settings() -> Vec<Arg> {
    let groups = [ShotOptions::augment_args, LookOptions::augment_args, GpuOptions::augment_args];
    let command = groups.iter().fold(Command::new(""), |command, augment| augment(command));
    let is_setting = |arg: &&Arg| !matches!(arg.get_long(), Some("shot" | "validate"));
    command.get_arguments().filter(is_setting).cloned().collect()
}

/// A subcommand's arguments, and the value of each of their settings.
pub struct Parsed<T> {
    pub arguments: T,
    pub options: Options,
}

/// Reads this process's arguments with `more` after them. A later value replaces an earlier one, and
/// a list grows.
pub fn parse<T: Args>(more: &[String]) -> Result<Parsed<T>> {
    let mut words: Vec<OsString> = std::env::args_os().skip(1).collect();
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.splice(end..end, more.iter().map(OsString::from));
    let command = T::augment_args(Command::new("lamplight")).args_override_self(true);
    let matches = command.try_get_matches_from(words).map_err(cause)?;
    Ok(Parsed { arguments: T::from_arg_matches(&matches)?, options: values(&matches) })
}

/// The words of `--b`, which may hold `--mode` and the `allowed` options. Returns them, and what they say.
pub fn words_of_b(text: &str, allowed: Vec<Arg>) -> Result<(Vec<String>, ArgMatches)> {
    let mistake = |error: anyhow::Error| wrong_usage(format_args!("in --b: {error}"));
    let words = shlex::split(text).ok_or_else(|| mistake(anyhow!("a quote is not closed")))?;
    let mode = Arg::new("mode").long("mode").value_parser(super::options::mode());
    let command =
        Command::new("").no_binary_name(true).disable_help_flag(true).arg(mode).args(allowed);
    let matches = command.try_get_matches_from(&words).map_err(cause).map_err(mistake)?;
    Ok((words, matches))
}

/// The parser's message without its advice, which is about a command line that no one typed.
fn cause(error: clap::Error) -> anyhow::Error {
    let text = error.to_string();
    let lines: Vec<&str> =
        text.lines().take_while(|line| !line.is_empty()).map(str::trim).collect();
    anyhow!("{}", lines.join(" ").trim_start_matches("error: "))
}

/// A report names the device and the back end that really ran, so those two are left out.
fn values(matches: &ArgMatches) -> Options {
    let names =
        settings().into_iter().map(|arg| arg.get_id().to_string()).chain(["seed".to_owned()]);
    let value = |id: String| {
        let words: Vec<_> = matches.get_raw(&id)?.map(|word| word.to_string_lossy()).collect();
        Some((id.replace('_', "-"), words.join(",")))
    };
    names.filter(|id| id != "device" && id != "backend").filter_map(value).collect()
}
