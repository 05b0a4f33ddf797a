//! `bench --sweep`: one option, and the values to time it at.

use anyhow::{Context, Result, bail, ensure};

use super::{further, options};
use crate::import::limits::BLOCKS;

/// The keys beside the options that all commands share.
const OWN_KEYS: [&str; 5] = ["blocks", "copies", "size", "samples", "seed"];
/// With the built-in rooms, more would run out of bindless textures.
const MOST_COPIES: u32 = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub key: String,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// As reports show it.
    pub value: String,
    /// What it adds to the command line.
    pub words: Vec<String>,
    /// The city's, which set the number of windows.
    pub blocks: Option<[u32; 2]>,
    /// Of each kind of room.
    pub copies: Option<u32>,
}

impl Sweep {
    pub fn parse(text: &str) -> Result<Self> {
        let shared =
            further::settings().into_iter().filter_map(|arg| arg.get_long().map(str::to_owned));
        let keys: Vec<String> = shared.chain(OWN_KEYS.map(String::from)).collect();
        let usage = || format!("the keys are {}", keys.join(", "));
        let (key, list) =
            text.split_once('=').with_context(|| format!("write KEY=a,b,..; {}", usage()))?;
        let key = key.trim().trim_start_matches("--").to_owned();
        ensure!(keys.contains(&key), "there is no key `{key}`; {}", usage());
        let mut steps: Vec<Step> = Vec::new();
        for text in list.split(',').map(str::trim) {
            match Step::of(&key, text) {
                Ok(step) if steps.contains(&step) => bail!("`{text}` is there twice"),
                Ok(step) => steps.push(step),
                Err(error) => bail!("`{text}`: {error}"),
            }
        }
        Ok(Self { key, steps })
    }
}

impl Step {
    fn of(key: &str, text: &str) -> Result<Self> {
        let mut step =
            Self { value: text.to_owned(), words: Vec::new(), blocks: None, copies: None };
        match (key, text) {
            ("blocks", _) => {
                let sides @ [along, across] = blocks(text)?;
                (step.value, step.blocks) = (format!("{along}x{across}"), Some(sides));
            }
            ("copies", _) => {
                let count = text.parse().ok().filter(|count| (1..=MOST_COPIES).contains(count));
                step.copies = Some(count.with_context(|| format!("write 1 to {MOST_COPIES}"))?);
            }
            ("without", "nothing") | ("tier-colours", "off") => {}
            ("tier-colours", "on") => step.words.push(format!("--{key}")),
            ("tier-colours", _) => bail!("write on or off"),
            // Commas part the values, so a plus sign parts what is within one.
            ("without" | "sun" | "eye" | "target", _) => {
                step.words.push(format!("--{key}={}", text.replace('+', ",")))
            }
            _ => step.words.push(format!("--{key}={text}")),
        }
        Ok(step)
    }
}

fn blocks(text: &str) -> Result<[u32; 2]> {
    let sides = text.parse().map(|side| [side; 2]).ok().or_else(|| options::size(text).ok());
    sides
        .filter(|sides| sides.iter().all(|side| (1..=BLOCKS).contains(side)))
        .with_context(|| format!("write 1 to {BLOCKS} blocks along each side, such as 4 or 4x2"))
}
