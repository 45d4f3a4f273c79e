//! What RFC 9111 and RFC 5861 let a cache do with a response to a GET. The CDN console follows these too.

use super::paste::is_token;
use crate::model::named;
use std::borrow::Cow;
use std::time::UNIX_EPOCH;

/// RFC 9110, section 15.1.
const STORED_BY_DEFAULT: [u16; 12] = [200, 203, 204, 206, 300, 301, 308, 404, 405, 410, 414, 501];
/// RFC 6585 bars these from caches.
const NEVER_STORED: [u16; 4] = [428, 429, 431, 511];
const TIMED: [&str; 4] = ["max-age", "s-maxage", "stale-while-revalidate", "stale-if-error"];
const UNTIMED: [&str; 5] = ["no-store", "no-cache", "private", "must-revalidate", "proxy-revalidate"];
/// RFC 9111, section 1.2.2.
const MOST_SECONDS: u64 = 1 << 31;

named! { Holder { Browser = "browser", Shared = "shared" } }

#[derive(Clone, Debug, PartialEq)]
pub struct Response {
    pub status: u16,
    /// The paste gave no status.
    pub status_is_assumed: bool,
    /// The statuses of the responses before this one, which were left out.
    pub earlier: Vec<u16>,
    /// The fields from which a remark was dropped.
    pub with_remarks: Vec<String>,
    /// Text that was taken as the body looks like headers.
    pub has_unread_text: bool,
    /// Names are in lower case.
    pub fields: Vec<(String, String)>,
    /// Its request had `Authorization`.
    pub is_authorized: bool,
    /// A network panel says that the browser's cache answered.
    pub is_from_browser: bool,
}

impl Default for Response {
    fn default() -> Self {
        let (earlier, with_remarks, has_unread_text, fields, is_authorized, is_from_browser) =
            Default::default();
        Self {
            status: 200,
            status_is_assumed: true,
            earlier,
            with_remarks,
            has_unread_text,
            fields,
            is_authorized,
            is_from_browser,
        }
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

fn is_directive(member: &str) -> bool {
    let (name, argument) =
        member.split_once('=').map_or((member, None), |(name, argument)| (name, Some(argument)));
    let name = name.trim_end().to_ascii_lowercase();
    let letters = |name: &str| name.replace(['-', '_'], "");
    let is_misspelt =
        TIMED.iter().chain(&UNTIMED).any(|known| *known != name && letters(known) == letters(&name));
    let is_argument =
        |text: &str| is_token(text) || text.len() > 1 && text.starts_with('"') && text.ends_with('"');
    let fits = if TIMED.contains(&name.as_str()) {
        argument.and_then(seconds).is_some()
    } else {
        argument.is_none_or(is_argument)
    };
    is_token(&name) && !is_misspelt && fits
}

impl Response {
    pub(super) fn is_unreadable(&self, name: &str) -> bool {
        self.members(name).filter(|member| !member.is_empty()).any(|member| match name {
            "age" => seconds(member).is_none(),
            "vary" => !is_token(member) && member != "*",
            _ => !is_directive(member),
        })
    }

    /// By RFC 9213, a CDN that has rules of its own ignores `Cache-Control` and `Expires`.
    pub(super) fn seen_by(&self, holder: Holder) -> Cow<'_, Self> {
        const TARGETED: &str = "cdn-cache-control";
        if holder == Holder::Browser || !self.has(TARGETED) || self.is_unreadable(TARGETED) {
            return Cow::Borrowed(self);
        }
        let mut seen = self.clone();
        seen.fields.retain(|field| field.0 != "cache-control" && field.0 != "expires");
        seen.fields
            .iter_mut()
            .filter(|field| field.0 == TARGETED)
            .for_each(|field| field.0 = "cache-control".into());
        Cow::Owned(seen)
    }

    /// `Expires` is then measured from the time of receipt, which a paste does not have.
    pub(super) fn needs_the_time(&self, holder: Holder) -> bool {
        let has_seconds =
            self.span("max-age").or(self.span("s-maxage").filter(|_| holder == Holder::Shared)).is_some();
        !has_seconds
            && self.time("expires").is_some()
            && self.time("date").is_none()
            && !self.must_always_ask()
    }

    pub(super) fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.fields.iter().filter(move |field| field.0 == name).map(|field| field.1.as_str())
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.values(name).next().is_some()
    }

    /// The members of all its lines. A comma in quotes separates nothing.
    pub(super) fn members<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.values(name).flat_map(|value| {
            let mut is_quoted = false;
            let members = value.split(move |sign| {
                is_quoted ^= sign == '"';
                sign == ',' && !is_quoted
            });
            members.map(str::trim)
        })
    }

    pub(super) fn arguments<'a>(&'a self, directive: &'a str) -> impl Iterator<Item = &'a str> {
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
        names.sort_unstable();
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
            || NEVER_STORED.contains(&self.status)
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
        self.seen_by(holder).reuse_by_its_rules(holder)
    }

    fn reuse_by_its_rules(&self, holder: Holder) -> Reuse {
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
