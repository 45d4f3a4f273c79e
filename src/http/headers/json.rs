//! Turns headers that were copied as JSON into lines: a HAR file, curl's `header_json`, or Firefox's "Copy All".

use crate::wire::{Problem, parse};
use serde_json::Value;

/// They are an object by name, a list of `{ name, value }`, or a list of pairs.
fn lines_of(headers: &Value) -> String {
    let pairs: Vec<(&str, &Value)> = match headers {
        Value::Object(fields) => fields.iter().map(|(name, value)| (name.as_str(), value)).collect(),
        Value::Array(items) => items
            .iter()
            .filter_map(|item| {
                Some((item.get("name").unwrap_or(&item[0]).as_str()?, item.get("value").unwrap_or(&item[1])))
            })
            .collect(),
        _ => Vec::new(),
    };
    let mut lines = String::new();
    for (name, value) in pairs {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        for text in values.iter().filter_map(Value::as_str).flat_map(str::lines) {
            lines += &[name, ": ", text, "\n"].concat();
        }
    }
    lines
}

/// None if the text is not meant as JSON.
pub fn as_lines(text: &str) -> Option<Result<String, Problem>> {
    let bare = String::from_iter(text.split_inclusive('\n').filter(|line| !super::lines::is_fence(line)));
    let bare = bare.trim_start_matches(|sign: char| sign.is_whitespace() || sign == '\u{feff}');
    let is_list = bare.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', '[']));
    (bare.starts_with('{') || is_list)
        .then(|| convert(&parse(bare).map_err(|_| Problem::new("headers.shape"))?))
}

fn convert(json: &Value) -> Result<String, Problem> {
    let entry = match json["log"]["entries"].as_array().map(Vec::as_slice) {
        Some([only]) => only,
        Some(all) => return Err(Problem::new("headers.several").with("count", all.len())),
        None => json,
    };
    // Firefox puts a size after the name, as in "Response Headers (1.2 kB)".
    let side = |name: &str| {
        entry
            .as_object()?
            .iter()
            .find(|field| field.0.to_ascii_lowercase().starts_with(name) && field.1.is_object())
            .map(|field| field.1)
    };
    let headers = |message: &Value| lines_of(message.get("headers").unwrap_or(message));
    // A request alone must not be taken for a response.
    let response = side("response")
        .or(side("request").is_none().then_some(entry))
        .ok_or_else(|| Problem::new("headers.none"))?;
    let method = side("request").and_then(|request| request["method"].as_str()).unwrap_or("GET");
    if !["GET", "HEAD"].contains(&method) || response.get("method").is_some() {
        return Err(Problem::new("headers.not-get"));
    }
    let request = side("request").map(headers).unwrap_or_default();
    let status = ["status", "statusCode"].iter().find_map(|name| response[name].as_u64());
    let status = status.map(|status| format!("HTTP/1.1 {status}\n")).unwrap_or_default();
    Ok(["Request Headers\n", &request, "Response Headers\n", &status, &headers(response)].concat())
}
