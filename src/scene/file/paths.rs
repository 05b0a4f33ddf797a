//! Windows paths between double quotes, where TOML would take each backslash for an escape.

/// The keys whose values are paths.
const KEYS: [&str; 4] = ["hdri", "model", "root", "texture"];

/// `text`, with each separator in such a path turned to a slash. No offset changes.
pub fn with_forward_slashes(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let mut is_path = false;
        for piece in line.split_inclusive('"') {
            if is_path {
                push_path(&mut result, piece);
            } else {
                result.push_str(piece);
            }
            let key =
                piece.strip_suffix('"').and_then(|before| before.trim_end().strip_suffix('='));
            is_path = key.is_some_and(|key| KEYS.iter().any(|name| key.trim_end().ends_with(name)));
        }
    }
    result
}

/// Keeps the escapes that can be meant in a file's name: a backslash, a quote, a code point.
fn push_path(result: &mut String, mut path: &str) {
    while let Some((before, after)) = path.split_once('\\') {
        let has_digits = |count: usize| {
            after.get(1..=count).is_some_and(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()))
        };
        let is_escape = match after.chars().next() {
            Some('\\' | '"') => true,
            Some('u') => has_digits(4),
            Some('U') => has_digits(8),
            _ => false,
        };
        let (escaped, rest) = after.split_at(usize::from(is_escape));
        result.extend([before, if is_escape { "\\" } else { "/" }, escaped]);
        path = rest;
    }
    result.push_str(path);
}
