//! Short forms of a program's values, for the picture and its sentences.

use serde_json::Value;

/// The fields by which people know a row.
pub const NAMES: [&str; 2] = ["title", "name"];

pub fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.into(), |(end, _)| [&text[..end], "…"].concat())
}

/// A key or a token, with each UUID cut down to its start.
pub fn token(text: &str) -> String {
    let is_uuid =
        |part: &str| part.len() == 36 && part.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    let parts = Vec::from_iter(text.split(':').map(|part| if is_uuid(part) { &part[..4] } else { part }));
    shortened(&parts.join(":"), 40)
}

/// A row goes by the field that a person would call it by. `changed` names a second field to show.
pub fn value(value: &Value, changed: &str) -> String {
    let inner = |value| self::value(value, "");
    let text = match value {
        Value::String(text) => token(text),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(inner)).join(", ")),
        Value::Object(fields) => {
            let named = NAMES.iter().find_map(|name| fields.get(*name));
            let is_data = |name: &str| !["id", "version", changed].contains(&name);
            let name = named
                .or_else(|| fields.iter().find(|field| is_data(field.0)).map(|field| field.1))
                .map(inner);
            let change = fields.get(changed).map(|value| format!("{changed}: {}", inner(value)));
            let parts = Vec::from_iter(name.into_iter().chain(change));
            if parts.is_empty() { value.to_string() } else { parts.join(", ") }
        }
        _ => value.to_string(),
    };
    shortened(&text, 30)
}

pub fn stored(text: &str, changed: &str) -> String {
    serde_json::from_str(text).map_or_else(|_| token(text), |json| value(&json, changed))
}

/// Two answers, without the fields in which they agree. If one lacks a field, both are given whole.
pub fn difference(one: &Value, other: &Value) -> [Value; 2] {
    match (one, other) {
        (Value::Object(first), Value::Object(second)) if first.keys().eq(second.keys()) => {
            let differs = |name: &&String| first.get(*name) != second.get(*name);
            let has_more_than_version =
                first.keys().chain(second.keys()).filter(differs).any(|name| name != "version");
            [(first, 0), (second, 1)].map(|(own, side)| {
                let shown =
                    own.keys().filter(differs).filter(|name| *name != "version" || !has_more_than_version);
                shown.map(|name| (name, difference(&one[name], &other[name])[side].take())).collect()
            })
        }
        (Value::Array(_), Value::Array(_)) if value(one, "") != value(other, "") => {
            [one, other].map(|list| {
                list.as_array()
                    .into_iter()
                    .flatten()
                    .map(|item| if item.is_object() { value(item, "").into() } else { item.clone() })
                    .collect()
            })
        }
        (Value::Array(first), Value::Array(second)) if first.len() == second.len() => [0, 1].map(|side| {
            first
                .iter()
                .zip(second)
                .filter(|pair| pair.0 != pair.1)
                .map(|(one, other)| difference(one, other)[side].take())
                .collect()
        }),
        _ => [one.clone(), other.clone()],
    }
}
