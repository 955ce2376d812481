//! Times, sizes and counts as people write and read them.

use std::time::Duration;

/// Reads `90`, `1.5s`, `250ms`, `10m`, `1h30m` or `7d`. A bare number is in seconds.
pub(crate) fn parse_duration(text: &str) -> Result<Duration, String> {
    let text = text.trim().to_ascii_lowercase();
    let bare_seconds =
        text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    bare_seconds
        .or_else(|| humantime::parse_duration(&text).ok())
        .ok_or_else(|| "expected a time such as 90s, 10m or 48h".to_owned())
}

pub(crate) fn parse_interval(text: &str) -> Result<Duration, String> {
    const SHORTEST: Duration = Duration::from_millis(10);
    Some(parse_duration(text)?)
        .filter(|&interval| interval >= SHORTEST)
        .ok_or_else(|| "the shortest interval is 10ms".to_owned())
}

pub(crate) fn duration(time: Duration) -> String {
    match time.as_secs() {
        0..60 => format!("{:.2} s", time.as_secs_f64()),
        seconds @ 60..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}

pub(crate) fn bytes(count: u64) -> String {
    indicatif::HumanBytes(count).to_string()
}

pub(crate) fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_with_and_without_units() {
        for (text, millis) in
            [("90", 90_000), ("0.5s", 500), ("250ms", 250), ("10M", 600_000), ("1h30m", 5_400_000)]
        {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for text in ["", "soon", "-1", "nan", "inf", "1e400"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
        assert!(parse_interval("0s").is_err());
    }
}
