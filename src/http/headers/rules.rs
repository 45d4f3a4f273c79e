//! What RFC 9111 and RFC 5861 let a cache do with a response to a GET. The CDN console follows these too.

use super::paste::is_token;
use crate::model::named;
use std::time::UNIX_EPOCH;

/// RFC 9110, section 15.1.
const STORED_BY_DEFAULT: [u16; 12] = [200, 203, 204, 206, 300, 301, 308, 404, 405, 410, 414, 501];
/// RFC 9111, section 1.2.2.
const MOST_SECONDS: u64 = 1 << 31;

named! { Holder { Browser = "browser", Shared = "shared" } }

#[derive(Clone, Debug, PartialEq)]
pub struct Response {
    pub status: u16,
    /// Names are in lower case.
    pub fields: Vec<(String, String)>,
    /// Its request had `Authorization`.
    pub is_authorized: bool,
    /// A network panel says that the browser's cache answered.
    pub is_from_browser: bool,
}

impl Default for Response {
    fn default() -> Self {
        Self { status: 200, fields: Vec::new(), is_authorized: false, is_from_browser: false }
    }
}

/// In seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reuse {
    pub stores: bool,
    pub lifetime: u64,
    pub heuristic: bool,
    /// Beyond the lifetime.
    pub while_revalidating: u64,
    pub on_error: u64,
}

fn seconds(text: &str) -> Option<u64> {
    let digits = text.trim_matches([' ', '"']);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(MOST_SECONDS).min(MOST_SECONDS))
}

impl Response {
    pub(super) fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.fields.iter().filter(move |field| field.0 == name).map(|field| field.1.as_str())
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.values(name).next().is_some()
    }

    /// The members of all its lines. A comma in quotes separates nothing.
    fn members<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.values(name).flat_map(|value| {
            let mut is_quoted = false;
            let members = value.split(move |sign| {
                is_quoted ^= sign == '"';
                sign == ',' && !is_quoted
            });
            members.map(str::trim)
        })
    }

    fn arguments<'a>(&'a self, directive: &'a str) -> impl Iterator<Item = &'a str> {
        let directives =
            self.members("cache-control").map(|member| member.split_once('=').unwrap_or((member, "")));
        directives.filter(move |each| each.0.trim_end().eq_ignore_ascii_case(directive)).map(|each| each.1)
    }

    /// With an argument, `private` and `no-cache` are about the fields that they name, and not the response.
    pub(super) fn says(&self, directive: &str) -> bool {
        self.arguments(directive).any(str::is_empty)
    }

    /// The first counts, and one that cannot be read makes the response stale.
    pub(super) fn span(&self, directive: &str) -> Option<u64> {
        self.arguments(directive).next().map(|argument| seconds(argument).unwrap_or(0))
    }

    pub(super) fn time(&self, name: &str) -> Option<u64> {
        // The library takes only the letter case that senders must use.
        let recased = |word: &str| match word.split_at_checked(1) {
            Some((first, rest)) if !word.eq_ignore_ascii_case("GMT") => {
                first.to_ascii_uppercase() + &rest.to_ascii_lowercase()
            }
            _ => word.to_ascii_uppercase(),
        };
        let date: String = self.values(name).next()?.split_inclusive([' ', '-']).map(recased).collect();
        Some(httpdate::parse_http_date(&date).ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs())
    }

    pub fn age(&self) -> u64 {
        self.members("age").next().and_then(seconds).unwrap_or(0)
    }

    pub fn vary(&self) -> Vec<String> {
        let mut names: Vec<_> = self
            .members("vary")
            .filter(|name| is_token(name) || *name == "*")
            .map(str::to_ascii_lowercase)
            .collect();
        names.sort();
        names.dedup();
        names
    }

    pub(super) fn stated_lifetime(&self, holder: Holder) -> Option<u64> {
        let from_dates = || {
            self.time("expires").zip(self.time("date")).map_or(0, |(end, start)| end.saturating_sub(start))
        };
        let shared = self.span("s-maxage").filter(|_| holder == Holder::Shared);
        shared.or(self.span("max-age")).or(self.has("expires").then(from_dates))
    }

    pub(super) fn allows_a_guess(&self) -> bool {
        STORED_BY_DEFAULT.contains(&self.status) || self.says("public")
    }

    pub(super) fn is_closed_by_authorization(&self) -> bool {
        self.is_authorized
            && !self.says("public")
            && !self.says("must-revalidate")
            && self.span("s-maxage").is_none()
    }

    fn may_store(&self, holder: Holder) -> bool {
        let is_understood = self.says("must-understand") && STORED_BY_DEFAULT.contains(&self.status);
        let is_forbidden = self.status < 200
            || self.says("no-store") && !is_understood
            || holder == Holder::Shared && (self.says("private") || self.is_closed_by_authorization());
        !is_forbidden
            && (self.stated_lifetime(holder).is_some() || self.allows_a_guess() || self.says("private"))
    }

    pub(super) fn must_always_ask(&self) -> bool {
        self.says("no-cache") || self.members("vary").any(|name| name == "*")
    }

    pub(super) fn forbids_stale(&self, holder: Holder) -> bool {
        let binds_shared = self.says("proxy-revalidate") || self.span("s-maxage").is_some();
        self.must_always_ask() || self.says("must-revalidate") || holder == Holder::Shared && binds_shared
    }

    pub fn reuse(&self, holder: Holder) -> Reuse {
        let stores = self.may_store(holder);
        if !stores || self.must_always_ask() {
            return Reuse { stores, ..Reuse::default() };
        }
        let stated = self.stated_lifetime(holder);
        let dates = self
            .time("date")
            .zip(self.time("last-modified"))
            .filter(|_| stated.is_none() && self.allows_a_guess());
        let guess = dates.map(|(now, modified)| now.saturating_sub(modified) / 10);
        let beyond = |directive| self.span(directive).filter(|_| !self.forbids_stale(holder)).unwrap_or(0);
        Reuse {
            stores,
            lifetime: stated.or(guess).unwrap_or(0),
            heuristic: guess.is_some(),
            while_revalidating: beyond("stale-while-revalidate"),
            on_error: beyond("stale-if-error"),
        }
    }
}
