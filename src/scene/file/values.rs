//! Checked readers for a scene file's values. The TOML parser adds the line to their errors.

use glam::{DVec3, Vec3};
use serde::de::{DeserializeOwned, Error, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use toml::Value;

use super::{Layer, Stop};
use crate::import::limits;
use crate::interiors::{Curtain, Frame, Schedule};
use crate::mesh::linear_from_srgb;
use crate::scene::clock::parse_time;

type Read<T> = Result<T, String>;

/// Declares a `deserialize_with` function, which fills a `T` or an `Option<T>`.
macro_rules! reader {
    ($name:ident: $output:ty = $read:expr) => {
        pub fn $name<'de, D: Deserializer<'de>, T: From<$output>>(
            deserializer: D,
        ) -> Result<T, D::Error> {
            let read: fn(&Value) -> Read<$output> = $read;
            read(&Value::deserialize(deserializer)?).map(T::from).map_err(D::Error::custom)
        }
    };
}

reader!(number: f32 = |value| Ok(to_number(value)? as f32));
reader!(long_number: f64 = to_number);
reader!(positive: f32 = |value| to_positive(value).map(|number| number as f32));
reader!(duration: f64 = to_positive);
reader!(not_negative: f32 = |value| to_between(value, 0.0, limits::MAGNITUDE));
reader!(share: f32 = |value| to_between(value, 0.0, 1.0));
reader!(fov: f32 = |value| to_between(value, 0.01, 179.0));
reader!(stops_of_light: f32 = |value| to_between(value, -6.0, 6.0));
reader!(cone: f32 = |value| to_between(value, 0.1, 90.0));
reader!(lamp_radius: f32 = |value| to_between(value, 0.0, 10.0));
reader!(world_point: DVec3 = to_point);
reader!(direction: Vec3 = |value| {
    to_point(value)?.as_vec3().try_normalize().ok_or_else(|| "a direction cannot be [0, 0, 0]".to_owned())
});
reader!(size: Vec3 = |value| {
    let size = to_point(value)?.as_vec3();
    if size.min_element() > 0.0 { Ok(size) } else { Err("width, height and depth must each be above 0".to_owned()) }
});
reader!(long_scale: DVec3 = to_scale);
reader!(bounds: [DVec3; 2] = to_bounds);
reader!(sun: [f32; 2] = |value| {
    let [azimuth, elevation] = to_array(value, "[azimuth, elevation]")?;
    Ok([to_number(azimuth)? as f32, to_between(elevation, -90.0, 90.0)?])
});
reader!(blocks: [u32; 2] = |value| {
    let [across, along] = to_array(value, "two numbers of blocks, such as [8, 8]")?;
    Ok([to_whole(across, 1, limits::BLOCKS.into())? as u32, to_whole(along, 1, limits::BLOCKS.into())? as u32])
});
reader!(seed: u64 = |value| Ok(to_whole(value, 0, i64::MAX)? as u64));
reader!(version: u32 = |value| match to_whole(value, 1, i64::MAX)? {
    1 => Ok(1),
    other => Err(format!("this program reads scene files of version 1, not {other}")),
});
reader!(time: f32 = to_time);
reader!(hours: Schedule = |value| {
    let [from, until] = to_array(value, "two times, such as [\"09:00\", \"17:30\"]")?;
    let (on, off) = (to_time(from)?, to_time(until)?);
    Ok(if (off - on) % 24.0 == 0.0 { Schedule::Always } else { Schedule::Daily { on, off } })
});
reader!(seat: f32 = |value| to_between(value, 0.2, 1.0));
reader!(colour: Vec3 = to_colour);
reader!(names: Vec<String> = |value| {
    let name = |value: &Value| value.as_str().map(str::to_owned).ok_or_else(|| expected("a name in quotes", value));
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(name).collect()
});
reader!(stops: Vec<Stop> = |value| {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(to_stop).collect()
});
reader!(curtains: Option<Curtain> = |value| match value.as_str() {
    Some("mixed") => Ok(None),
    Some(name) => to_variant(name).map(Some).map_err(|error| format!("{error}, `mixed`")),
    None => Err(expected("the name of a curtain, or \"mixed\"", value)),
});
reader!(curtain_layer: Layer<Curtain> = to_layer);
reader!(frame_layer: Layer<Frame> = |value| match to_layer(value)? {
    Layer::Picture(it) if it.transmission.is_some() => Err("`transmission` is for curtains; a frame is clear where its texture's alpha is 0".to_owned()),
    layer => Ok(layer),
});
reader!(stops_of_lamps: f32 = |value| to_between(value, -12.0, 6.0));
reader!(hue: Vec3 = |value| {
    let colour = to_colour(value)?;
    if colour.max_element() > 1e-6 { Ok(colour / colour.max_element()) } else { Err("a lamp cannot be black; `lit = false` switches it off".to_owned()) }
});
reader!(shift: [f32; 2] = |value| {
    let [x, y] = to_array(value, "[x, y], in picture heights")?;
    Ok([to_between(x, -10.0, 10.0)?, to_between(y, -10.0, 10.0)?])
});
reader!(ortho: f32 = |value| to_between(value, 0.01, 1e5));
reader!(latitude: f32 = |value| to_between(value, -90.0, 90.0));
reader!(longitude: f32 = |value| to_between(value, -180.0, 180.0));
reader!(date: (i32, u32, u32) = |value| {
    let date = value.as_datetime().copied().or_else(|| value.as_str()?.trim().parse().ok());
    let date = date.filter(|it| it.time.is_none()).and_then(|it| it.date);
    let date = date.ok_or_else(|| expected("a date such as 2026-06-21", value))?;
    Ok((date.year.into(), date.month.into(), date.day.into()))
});
reader!(utc_offset: f32 = |value| {
    let Some(text) = value.as_str().map(str::trim) else { return to_between(value, -12.0, 14.0) };
    let hours = parse_time(text.trim_start_matches(['+', '-'])).ok().filter(|&hours| hours <= 14.0);
    let hours = hours.ok_or_else(|| expected("hours such as 5.5, or \"+05:30\"", value))?;
    Ok(if text.starts_with('-') { -hours } else { hours })
});
reader!(north: f32 = |value| {
    let Some(axis) = value.as_str() else { return Ok(to_number(value)? as f32) };
    let quarters = ["-z", "-x", "+z", "+x"].iter().position(|it| it.eq_ignore_ascii_case(axis));
    quarters.map(|it| 90.0 * it as f32).ok_or_else(|| expected("degrees, or one of \"-z\", \"-x\", \"+z\" and \"+x\"", value))
});

fn to_layer<T: DeserializeOwned>(value: &Value) -> Read<Layer<T>> {
    match value {
        Value::String(name) => {
            to_variant(name).map(Layer::Named).map_err(|error| error.to_string())
        }
        Value::Table(table) => {
            table.clone().try_into().map(Layer::Picture).map_err(|error| error.message().to_owned())
        }
        other => Err(expected("a name in quotes, or a table such as { texture = .. }", other)),
    }
}

fn expected(what: &str, found: &Value) -> String {
    format!("expected {what}, found {found}")
}

fn to_variant<T: DeserializeOwned>(name: &str) -> Result<T, serde::de::value::Error> {
    T::deserialize(name.into_deserializer())
}

fn to_stop(value: &Value) -> Read<Stop> {
    match value {
        Value::String(name) => Ok(Stop::Named(name.clone())),
        Value::Table(table) => {
            let mut table = table.clone();
            table.entry("name").or_insert("".into());
            table.try_into().map(Stop::Inline).map_err(|error| error.message().to_owned())
        }
        other => Err(expected("a shot's name in quotes, or a table such as { eye = .. }", other)),
    }
}

fn to_time(value: &Value) -> Read<f32> {
    match value {
        Value::String(text) => parse_time(text).map_err(|error| error.to_string()),
        Value::Datetime(time) => parse_time(&time.to_string()).map_err(|error| error.to_string()),
        other => Err(expected("a time such as \"21:00\"", other)),
    }
}

fn to_number(value: &Value) -> Read<f64> {
    let number = match *value {
        Value::Integer(number) => number as f64,
        Value::Float(number) => number,
        _ => return Err(expected("a number", value)),
    };
    if number.abs() <= limits::MAGNITUDE {
        Ok(number)
    } else {
        Err(expected(&format!("a number within ±{:e}", limits::MAGNITUDE), value))
    }
}

fn to_positive(value: &Value) -> Read<f64> {
    let number = to_number(value)?;
    if number >= limits::MAGNITUDE.recip() {
        Ok(number)
    } else {
        Err(expected("a number above 0", value))
    }
}

fn to_between(value: &Value, low: f64, high: f64) -> Read<f32> {
    let number = to_number(value)?;
    if (low..=high).contains(&number) {
        Ok(number as f32)
    } else {
        Err(expected(&format!("a number from {low} to {high}"), value))
    }
}

fn to_whole(value: &Value, low: i64, high: i64) -> Read<i64> {
    let whole = value
        .as_integer()
        .or_else(|| to_number(value).ok().filter(|n| n.fract() == 0.0).map(|n| n as i64));
    let range =
        if high == i64::MAX { format!("{low} or more") } else { format!("from {low} to {high}") };
    whole
        .filter(|n| (low..=high).contains(n))
        .ok_or_else(|| expected(&format!("a whole number, {range}"), value))
}

fn to_array<'a, const N: usize>(value: &'a Value, what: &str) -> Read<&'a [Value; N]> {
    value
        .as_array()
        .and_then(|items| items.as_slice().try_into().ok())
        .ok_or_else(|| expected(what, value))
}

fn to_point(value: &Value) -> Read<DVec3> {
    let [x, y, z] = to_array(value, "three numbers, [x, y, z]")?;
    Ok(DVec3::new(to_number(x)?, to_number(y)?, to_number(z)?))
}

fn to_scale(value: &Value) -> Read<DVec3> {
    let scale = if value.is_array() { to_point(value)? } else { DVec3::splat(to_number(value)?) };
    if scale.abs().min_element() >= limits::MAGNITUDE.recip() {
        Ok(scale)
    } else {
        Err("a scale cannot be 0".to_owned())
    }
}

/// Any two opposite corners.
fn to_bounds(value: &Value) -> Read<[DVec3; 2]> {
    let [first, second] = to_array(value, "two corners, [[x, y, z], [x, y, z]]")?;
    let (first, second) = (to_point(first)?, to_point(second)?);
    if first.cmpeq(second).any() {
        return Err("the two corners must differ in each of x, y and z".to_owned());
    }
    Ok([first.min(second), first.max(second)])
}

/// Linear `[r, g, b]`, or sRGB `"#rrggbb"`.
pub fn to_colour(value: &Value) -> Read<Vec3> {
    let wrong = || expected("a colour: \"#rrggbb\", or linear [r, g, b] from 0 to 1", value);
    if let Some(text) = value.as_str() {
        let digits = text
            .strip_prefix('#')
            .filter(|d| d.len() == 6 && d.bytes().all(|b| b.is_ascii_hexdigit()));
        let [_, bytes @ ..] =
            digits.and_then(|d| u32::from_str_radix(d, 16).ok()).ok_or_else(wrong)?.to_be_bytes();
        return Ok(Vec3::from(bytes.map(linear_from_srgb)));
    }
    let colour = to_point(value).map_err(|_| wrong())?.as_vec3();
    if colour.min_element() >= 0.0 && colour.max_element() <= 1.0 {
        Ok(colour)
    } else {
        Err(wrong())
    }
}
