//! Users' text, made safe to show: a name must not move a terminal's cursor or reorder its line.

/// The C0 and C1 controls, which include the starts of all terminal escape sequences, and Unicode's
/// line separators and bidirectional controls. All are below U+10000.
pub fn is_unprintable(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}')
}

/// `text` on one line, with each unprintable character spelt out, as in `\n` or `\u{1b}`.
pub fn printable(text: &str) -> String {
    escaped(text, |letter| letter.escape_default().to_string())
}

/// JSON or TOML, with each unprintable character as `\uXXXX`. Its meaning stays the same if those
/// characters are all between double quotes.
pub fn with_unicode_escapes(text: &str) -> String {
    escaped(text, |letter| format!("\\u{:04X}", u32::from(letter)))
}

fn escaped(text: &str, escape: fn(char) -> String) -> String {
    let mut result = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_unprintable(letter) { result += &escape(letter) } else { result.push(letter) }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_spelt_out_and_other_scripts_are_left_alone() {
        let name = "a\n\r\t\0\x1b[2J\x7f\u{9b}\u{202e}\u{2066}\u{2028}";
        assert_eq!(printable(name), r"a\n\r\t\u{0}\u{1b}[2J\u{7f}\u{9b}\u{202e}\u{2066}\u{2028}");
        let json = format!("\"{}\"", with_unicode_escapes(name));
        assert!(json.is_ascii() && serde_json::from_str::<String>(&json).unwrap() == name);
        for name in ["cafe\u{301}", "夜", "خانه\u{200c}ها", r"C:\models\it's.glb"] {
            assert_eq!(printable(name), name);
        }
    }
}
