//! Hours of the day as people write them.

use anyhow::{Result, anyhow};

/// Reads `21:00`, `9:05` or `21:00:30` as hours since midnight. `24:00` is midnight.
///
/// # Errors
///
/// If the text is not such a time.
pub fn parse_time(text: &str) -> Result<f32> {
    seconds_since_midnight(text.trim()).map(|seconds| seconds as f32 / 3600.0).ok_or_else(|| {
        anyhow!("`{text}` is not a time of day; write HH:MM on the 24-hour clock, such as 21:00")
    })
}

fn seconds_since_midnight(text: &str) -> Option<u32> {
    let field = |digits: &str, least_digits: usize, below: u32| {
        let well_formed = (least_digits..=2).contains(&digits.len())
            && digits.bytes().all(|b| b.is_ascii_digit());
        digits.parse::<u32>().ok().filter(|&value| well_formed && value < below)
    };
    let (hours, minutes, seconds) = match text.split(':').collect::<Vec<_>>()[..] {
        [hours, minutes] => (hours, minutes, "00"),
        [hours, minutes, seconds] => (hours, minutes, seconds),
        _ => return None,
    };
    let total = field(hours, 1, 25)? * 3600 + field(minutes, 2, 60)? * 60 + field(seconds, 2, 60)?;
    (total <= DAY).then_some(total % DAY)
}

const DAY: u32 = 24 * 3600;

/// Writes hours since midnight as `HH:MM`, or as `HH:MM:SS` between whole minutes.
pub fn format_time(hour: f32) -> String {
    let total = (hour.rem_euclid(24.0) * 3600.0).round() as u32 % DAY;
    match (total / 3600, total / 60 % 60, total % 60) {
        (hours, minutes, 0) => format!("{hours:02}:{minutes:02}"),
        (hours, minutes, seconds) => format!("{hours:02}:{minutes:02}:{seconds:02}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_written() {
        let hours =
            ["21:00", "9:30", " 09:30 ", "24:00", "0:00:36"].map(|text| parse_time(text).unwrap());
        assert_eq!(hours, [21.0, 9.5, 9.5, 0.0, 0.01]);
        for text in
            ["", "21", "21:5", "21:60", "24:01", "-1:00", "+1:00", "9:05 pm", "21.30", "1:00:00:00"]
        {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }

    #[test]
    fn every_minute_survives_a_round_trip() {
        for minute in 0..24 * 60 {
            let text = format!("{:02}:{:02}", minute / 60, minute % 60);
            assert_eq!(format_time(parse_time(&text).unwrap()), text);
        }
        assert_eq!(format_time(23.99999), "00:00");
        assert_eq!(format_time(0.01), "00:00:36");
    }
}
