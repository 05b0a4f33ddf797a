//! Messages for a name that does not exist.

use anyhow::anyhow;

/// More names than this are no help in a message.
const MOST_LISTED: usize = 80;

/// The one of `known` that is spelt most like `name`.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let similarity = |other: &str| strsim::jaro_winkler(&name, &other.to_lowercase());
    known.into_iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b)))
}

/// The error for a `kind` of thing, such as "material", called `name`, listing those that exist.
pub fn unknown<'a>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> anyhow::Error {
    let mut known: Vec<&str> = known.into_iter().filter(|name| !name.is_empty()).collect();
    known.sort_unstable();
    known.dedup();
    let Some(closest) = nearest(name, known.iter().copied()) else {
        return anyhow!("there is no {kind} `{name}`, nor any other");
    };
    let mut list = known
        .iter()
        .take(MOST_LISTED)
        .map(|name| format!("`{name}`"))
        .collect::<Vec<_>>()
        .join(", ");
    if known.len() > MOST_LISTED {
        list += &format!(
            " and {} more, of which the nearest is `{closest}`",
            known.len() - MOST_LISTED
        );
    }
    anyhow!("there is no {kind} `{name}`; choose from {list}")
}

/// The one of `items` that is called `name`.
pub fn find<'a, T>(
    kind: &str,
    name: &str,
    items: &'a [T],
    name_of: fn(&T) -> &str,
) -> anyhow::Result<&'a T> {
    items
        .iter()
        .find(|item| name_of(item) == name)
        .ok_or_else(|| unknown(kind, name, items.iter().map(name_of)))
}
