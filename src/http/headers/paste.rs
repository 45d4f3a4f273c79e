//! Finds the last response in text as people paste it: from curl, HTTPie or a browser's network panel.

use super::lines::{cleaned, unmarked};
use super::{Response, is_used};
use crate::wire::Problem;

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
/// The other rows of a network panel's summary.
const PANEL_ROWS: [&str; 5] =
    ["request url", "request method", "remote address", "referrer policy", "request priority"];
const ONLY_IN_REQUESTS: [&str; 11] = [
    ":authority",
    ":method",
    "accept",
    "accept-encoding",
    "accept-language",
    "cookie",
    "host",
    "if-modified-since",
    "if-none-match",
    "referer",
    "user-agent",
];
const ONLY_IN_RESPONSES: [&str; 7] =
    ["age", "etag", "expires", "last-modified", "server", "set-cookie", "vary"];
const METHODS: [&str; 7] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Response,
    Request,
    /// A request that no heading or request line announced.
    GuessedRequest,
    /// After a blank line, where either more headers or the body may follow.
    Gap,
    Body,
}

pub(super) fn is_token(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

fn is_among(names: &[&str], name: &str) -> bool {
    names.iter().any(|each| each.eq_ignore_ascii_case(name))
}

pub(super) fn is_common(name: &str) -> bool {
    is_among(&COMMON, name) || is_used(&name.to_ascii_lowercase())
}

/// Whether a word alone on its line can be a header's name.
fn is_likely(name: &str) -> bool {
    is_common(name) || is_among(&ONLY_IN_REQUESTS, name) || is_token(name) && name.contains('-')
}

fn status_in(text: &str) -> Option<u16> {
    text.split_whitespace().find_map(|word| word.parse().ok()).filter(|status| (100..600).contains(status))
}

pub(super) fn status_line(line: &str) -> Option<u16> {
    let (version, rest) = line.split_once(char::is_whitespace)?;
    version.to_ascii_uppercase().starts_with("HTTP/").then(|| status_in(rest))?
}

fn is_request_line(line: &str) -> bool {
    line.split_once(' ').is_some_and(|(method, target)| {
        METHODS.contains(&method) && (target.starts_with('/') || target.contains("://"))
    })
}

/// A name, and what follows it on its line.
pub(super) fn field(line: &str) -> Option<(&str, &str)> {
    let colon = line.char_indices().skip(1).find(|each| [':', '\t'].contains(&each.1));
    let (name, value) =
        colon.map_or((line, ""), |(at, _)| (line[..at].trim_end(), line[at + 1..].trim_start()));
    let bare = name.trim_start_matches(':');
    let is_name = is_token(bare) && (colon.is_some() || is_likely(name) || bare != name);
    (is_name || is_among(&STATUS_NAMES, name) || is_among(&PANEL_ROWS, name)).then_some((name, value))
}

/// Whether a line is the value of the lone name above it, and not the next header.
fn is_value_of(name: &str, line: &str) -> bool {
    let lists_names = is_among(&PANEL_ROWS, name) || name == "vary" || name.starts_with("access-control-");
    field(line).is_none_or(|(next, value)| {
        if value.is_empty() {
            lists_names || !is_common(next) && !is_among(&ONLY_IN_REQUESTS, next)
        } else {
            !is_likely(next)
        }
    })
}

/// Splits a remark such as "<- ours" from the value before it.
fn without_remark(value: &str) -> &str {
    const MARKS: [&str; 10] = [" <", " ←", " #", " //", " (", " --", " - ", " ->", " —", " =>"];
    let spaced = value.replace('\t', " ");
    let starts = MARKS.iter().filter_map(|mark| spaced.find(mark));
    starts
        .filter(|at| spaced[..*at].matches('"').count().is_multiple_of(2))
        .min()
        .map_or(value, |at| value[..at].trim_end())
}

/// Whether a line that was not understood holds a caching header. A command's own options do not count.
fn mentions_a_rule(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    let first_word =
        line.split(|sign: char| !sign.is_alphanumeric() && sign != '-').find(|word| word.len() > 1);
    let is_quoted_or_cell = line.starts_with(['\'', '"', '*', '[']) || line.contains("  ");
    !is_command(&line)
        && (line.contains("cache-control:") || is_quoted_or_cell && first_word.is_some_and(is_used))
}

fn is_other_method(start: &str) -> bool {
    METHODS[2..].iter().any(|method| start.starts_with(method))
}

fn is_command(line: &str) -> bool {
    line.contains("curl ") || line.starts_with("$ ")
}

#[derive(Default)]
struct Reader {
    response: Response,
    section: Section,
    has_status_line: bool,
    has_header: bool,
    /// The last request was neither a GET nor a HEAD.
    is_other_method: bool,
    /// Some programs put a blank line after every line, and there it starts no body.
    unbroken: usize,
}

impl Reader {
    fn begin(&mut self, status: u16) {
        let mut earlier = std::mem::take(&mut self.response.earlier);
        earlier.extend((self.has_status_line || self.has_header).then_some(self.response.status));
        let is_authorized = self.response.is_authorized;
        self.response =
            Response { status, status_is_assumed: false, earlier, is_authorized, ..Response::default() };
        (self.section, self.has_status_line, self.has_header, self.unbroken) =
            (Section::Response, true, false, 1);
    }

    fn take(&mut self, name: String, value: &str) -> Result<(), Problem> {
        if self.section == Section::Gap {
            let goes_on = is_likely(&name) && !self.response.has(&name);
            self.section = if goes_on { Section::Response } else { Section::Body };
        }
        if self.section == Section::Response && !self.has_status_line && is_among(&ONLY_IN_REQUESTS, &name) {
            self.section = Section::GuessedRequest;
        }
        let response = &mut self.response;
        match self.section {
            Section::Body => response.has_unread_text |= is_used(&name),
            _ if name == "authorization" => response.is_authorized = true,
            _ if name == "request method" || name == ":method" => {
                self.is_other_method = is_other_method(value)
            }
            _ if is_among(&STATUS_NAMES, &name) && !self.has_status_line => {
                status_in(value)
                    .into_iter()
                    .for_each(|status| (response.status, response.status_is_assumed) = (status, false));
                response.is_from_browser |= value.contains(" cache)");
                self.section = if name == ":status" { Section::Response } else { self.section };
            }
            _ if name == "source" => response.is_from_browser |= value.ends_with(" Cache"),
            Section::GuessedRequest if is_among(&ONLY_IN_RESPONSES, &name) => {
                return Err(Problem::new("headers.mixed"));
            }
            Section::Response if !value.is_empty() => {
                // Prose can look like a header too, so it takes a known one to show that there are any.
                self.has_header |= self.has_status_line
                    || is_common(&name)
                    || name.starts_with("x-")
                    || name.starts_with("content-");
                let kept = if super::RULES.contains(&name.as_str()) { without_remark(value) } else { value };
                if kept != value {
                    response.with_remarks.push(name.clone());
                }
                if is_used(&name) || name == "set-cookie" {
                    response.fields.push((name, kept.into()));
                }
            }
            _ => {}
        }
        Ok(())
    }
}

pub fn read(text: &str) -> Result<Response, Problem> {
    let lines = cleaned(text);
    let mut lines = unmarked(&lines).into_iter().peekable();
    let mut reader = Reader::default();
    while let Some(line) = lines.next() {
        let heading = line.trim_start_matches(|sign: char| !sign.is_alphabetic()).to_ascii_lowercase();
        reader.unbroken += 1;
        if is_command(line) && field(line).is_none_or(|field| !is_likely(field.0)) {
            reader.section = if reader.has_status_line { Section::Gap } else { Section::Response };
        } else if let Some(status) = status_line(line) {
            match reader.section {
                _ if mentions_a_rule(line) => return Err(Problem::new("headers.shape")),
                Section::Body => reader.response.has_unread_text = true,
                _ => reader.begin(status),
            }
        } else if is_request_line(line) && reader.section != Section::Body {
            (reader.section, reader.response.is_authorized, reader.unbroken) = (Section::Request, false, 1);
            reader.is_other_method = is_other_method(line);
        } else if heading.starts_with("request headers") || heading == "request" {
            (reader.section, reader.unbroken) = (Section::Request, 0);
        } else if heading.starts_with("response headers") || heading == "response" {
            (reader.section, reader.unbroken) = (Section::Response, 0);
        } else if line.is_empty() {
            if reader.unbroken > 2 && reader.has_status_line && reader.section == Section::Response {
                reader.section = Section::Gap;
            }
            reader.unbroken = 0;
        } else if let Some((name, value)) = field(line) {
            let (name, mut value) = (name.to_ascii_lowercase(), value.to_owned());
            while let Some(more) = lines.next_if(|next| {
                let is_open = value.is_empty() || value.ends_with(',');
                is_open && !next.is_empty() && status_line(next).is_none() && is_value_of(&name, next)
            }) {
                value += more;
            }
            reader.take(name, &value)?;
        } else if reader.section == Section::Response && mentions_a_rule(line) {
            return Err(Problem::new("headers.shape"));
        } else if reader.section == Section::Gap {
            reader.response.has_unread_text |= mentions_a_rule(line);
            reader.section = Section::Body;
        }
    }
    match (reader.has_header, reader.is_other_method) {
        (false, _) => Err(Problem::new("headers.none")),
        (true, true) => Err(Problem::new("headers.not-get")),
        (true, false) => Ok(reader.response),
    }
}
