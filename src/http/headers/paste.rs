//! Finds the last response in text as people paste it: from curl, HTTPie or a browser's network panel.

use super::Response;

const COMMON: [&str; 16] = [
    "age",
    "authorization",
    "cache-control",
    "connection",
    "content-length",
    "content-type",
    "cookie",
    "date",
    "etag",
    "expires",
    "last-modified",
    "location",
    "pragma",
    "server",
    "set-cookie",
    "vary",
];
/// What network panels call the status.
const STATUS_NAMES: [&str; 3] = ["status code", ":status", "status"];
const METHODS: [&str; 7] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Response,
    Request,
    Body,
}

pub(super) fn is_token(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

fn is_common(name: &str) -> bool {
    COMMON.iter().any(|common| common.eq_ignore_ascii_case(name))
}

/// Prose can look like a header too, so it takes one of these to show that there are any.
fn is_likely(name: &str) -> bool {
    is_common(name) || is_token(name) && name.contains('-')
}

fn status_in(text: &str) -> Option<u16> {
    text.split_whitespace().find_map(|word| word.parse().ok()).filter(|status| (100..600).contains(status))
}

fn status_line(line: &str) -> Option<u16> {
    let (version, rest) = line.split_once(char::is_whitespace)?;
    version.to_ascii_uppercase().starts_with("HTTP/").then(|| status_in(rest))?
}

fn is_request_line(line: &str) -> bool {
    line.split_once(' ').is_some_and(|(method, target)| {
        METHODS.contains(&method) && (target.starts_with('/') || target.contains("://"))
    })
}

/// A network panel's list of request headers has one of these at or near its top.
fn is_of_a_request(line: &str) -> bool {
    field(line).is_some_and(|(name, _)| {
        [":authority", ":method", "accept", "user-agent"].iter().any(|each| each.eq_ignore_ascii_case(name))
    })
}

/// Without a terminal's colours and links, or curl's progress meter.
fn plain(line: &str) -> String {
    let after_meter = line.rfind("--:--").and_then(|at| Some(at + line[at..].find("HTTP/")?));
    let line = after_meter.filter(|_| !line.contains('<')).map_or(line, |at| &line[at..]);
    let mut runs = line.split('\u{1b}');
    let mut text = runs.next().unwrap_or_default().to_owned();
    for run in runs {
        text += match run.split_at_checked(1) {
            Some(("[", rest)) => {
                rest.split_once(|end: char| end.is_ascii_alphabetic()).map_or("", |split| split.1)
            }
            Some(("\\", rest)) => rest,
            _ => "",
        };
    }
    text.trim_matches(|edge: char| edge.is_whitespace() || edge == '\u{feff}').replace('\u{a0}', " ")
}

/// Of `curl -v`, only the marked lines count. Its progress meter can run into the first.
fn unmarked(lines: &[String]) -> Vec<&str> {
    let is_answer =
        |line: &str| line.strip_prefix("< ").and_then(field).is_some_and(|field| is_common(field.0));
    let first =
        lines.iter().find(|line| status_line(line).is_some() || line.contains("< HTTP/") || is_answer(line));
    if first.is_none_or(|line| status_line(line).is_some()) {
        return lines.iter().map(|line| line.strip_prefix('>').unwrap_or(line).trim_start()).collect();
    }
    let marked = lines
        .iter()
        .filter_map(|line| line.find("< HTTP/").map(|at| &line[at + 1..]).or(line.strip_prefix(['<', '>'])));
    marked
        .filter(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace))
        .map(str::trim_start)
        .collect()
}

/// A name, and what follows it on its line.
fn field(line: &str) -> Option<(&str, &str)> {
    let colon = line.char_indices().skip(1).find(|each| [':', '\t'].contains(&each.1));
    let (name, value) =
        colon.map_or((line, ""), |(at, _)| (line[..at].trim_end(), line[at + 1..].trim_start()));
    let bare = name.trim_start_matches(':');
    let is_name = is_token(bare) && (colon.is_some() || is_likely(name) || bare != name);
    (is_name || STATUS_NAMES.iter().any(|status| status.eq_ignore_ascii_case(name))).then_some((name, value))
}

/// Whether a line is the value of the lone name above it, and not the next header.
fn is_value_of(name: &str, line: &str) -> bool {
    let lists_names = name == "vary" || name.starts_with("access-control-");
    field(line).is_none_or(
        |(next, value)| if value.is_empty() { lists_names || !is_common(next) } else { !is_likely(next) },
    )
}

/// None if the text has no header.
pub fn read(text: &str) -> Option<Response> {
    let lines: Vec<_> = text.lines().flat_map(|line| line.trim_end().split('\r')).map(plain).collect();
    let mut lines = unmarked(&lines).into_iter().peekable();
    let (mut response, mut section) = (Response::default(), Section::default());
    let (mut has_status_line, mut has_header) = (false, false);
    // Some programs put a blank line after every line, and there it starts no body.
    let mut unbroken = 0;
    while let Some(line) = lines.next() {
        let heading = line.trim_start_matches(|sign: char| !sign.is_alphabetic()).to_ascii_lowercase();
        unbroken += 1;
        if let Some(status) = status_line(line) {
            response = Response { status, is_authorized: response.is_authorized, ..Response::default() };
            (section, has_status_line, unbroken) = (Section::Response, true, 1);
        } else if is_request_line(line) {
            (section, response.is_authorized, unbroken) = (Section::Request, false, 1);
        } else if heading.starts_with("request headers")
            || heading == "request"
            || !has_status_line && is_of_a_request(line)
        {
            (section, unbroken) = (Section::Request, 0);
        } else if heading.starts_with("response headers") || heading == "response" {
            (section, unbroken) = (Section::Response, 0);
        } else if line.is_empty() {
            if unbroken > 2 && has_status_line {
                section = Section::Body;
            }
            unbroken = 0;
        } else if let Some((name, value)) = field(line).filter(|_| section != Section::Body) {
            let (name, mut value) = (name.to_ascii_lowercase(), value.to_owned());
            while let Some(more) = lines.next_if(|next| {
                (value.is_empty() || value.ends_with(',')) && !next.is_empty() && is_value_of(&name, next)
            }) {
                value += more;
            }
            response.is_authorized |= name == "authorization";
            if STATUS_NAMES.contains(&name.as_str()) && !has_status_line {
                response.status = status_in(&value).unwrap_or(response.status);
                response.is_from_browser |= value.contains(" cache)");
                section = if name == ":status" { Section::Response } else { section };
            } else if name == "source" {
                response.is_from_browser |= value.ends_with(" Cache");
            } else if section == Section::Response && !value.is_empty() {
                has_header |= has_status_line || is_likely(&name);
                response.fields.push((name, value));
            }
        }
    }
    has_header.then_some(response)
}
