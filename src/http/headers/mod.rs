//! A response's headers in plain words. No cookie or credential that was pasted is ever repeated.

pub mod figure;
#[cfg(feature = "app")]
pub mod view;

mod caches;
mod findings;
mod json;
mod lines;
mod paste;
mod rules;

pub use rules::{Holder, Response, Reuse};

use crate::model::Named;
use crate::wire::{Problem, clip};
use crate::words::Words;
use caches::{Did, REPORTS};
use serde_json::{Value, json};

pub const MOST_BYTES: usize = 1 << 20;
/// The fields that say how a response may be cached.
const RULES: [&str; 7] =
    ["cache-control", "cdn-cache-control", "age", "vary", "date", "expires", "last-modified"];
const OTHERS_USED: [&str; 3] = ["access-control-allow-origin", "surrogate-control", "x-served-by"];

fn is_used(name: &str) -> bool {
    RULES.contains(&name)
        || OTHERS_USED.contains(&name)
        || name.ends_with("-cdn-cache-control")
        || REPORTS.iter().any(|report| report.0 == name)
}

pub const EXAMPLE: &str = "HTTP/2 200
cache-control: public, max-age=60, s-maxage=3600
age: 120
vary: Accept-Language
set-cookie: session=example";

pub fn read(text: &str) -> Result<Response, Problem> {
    if text.len() > MOST_BYTES {
        return Err(Problem::new("headers.too-large"));
    }
    paste::read(json::as_lines(text).transpose()?.as_deref().unwrap_or(text))
}

/// In seconds, and in the largest unit that fits twice.
pub fn duration(words: &Words, seconds: u64) -> String {
    let exact = words.fill("headers.seconds", &[("count", &seconds)]);
    match [("days", 86_400), ("hours", 3600), ("minutes", 60)].into_iter().find(|unit| seconds >= 2 * unit.1)
    {
        Some((unit, size)) => words.fill(
            &["headers.", unit].concat(),
            &[("exact", &exact), ("count", &((seconds + size / 2) / size))],
        ),
        None => exact,
    }
}

impl Response {
    pub fn fresh_for(&self, holder: Holder) -> u64 {
        self.reuse(holder).lifetime.saturating_sub(self.age())
    }

    /// The fields that were used, with no cookie in them.
    pub fn used_lines(&self) -> Vec<String> {
        let line = |(name, value): &(String, String)| {
            [name.as_str(), ": ", if is_used(name) { value.as_str() } else { "…" }].concat()
        };
        self.fields.iter().map(line).chain(self.is_authorized.then(|| "authorization: …".into())).collect()
    }

    /// Text that reads the same, with no cookie or credential in it.
    pub fn without_secrets(&self) -> String {
        let mut lines = Vec::from_iter(self.earlier.iter().map(|status| format!("HTTP/1.1 {status}")));
        lines.extend((!self.status_is_assumed).then(|| format!("HTTP/1.1 {}", self.status)));
        lines.extend(self.is_from_browser.then(|| "source: Disk Cache".into()));
        let has_remark =
            |line: &str| self.with_remarks.iter().any(|name| line.starts_with(&[name, ":"].concat()));
        lines.extend(
            self.used_lines().into_iter().map(|line| if has_remark(&line) { line + " # …" } else { line }),
        );
        lines.push(if self.has_unread_text { "server: …\n\n…\nage: 0" } else { "server: …" }.into());
        lines.join("\n")
    }

    /// Each assumption, and each thing that was left out, as a sentence.
    pub fn reservations(&self, words: &Words) -> Vec<String> {
        let earlier = Vec::from_iter(self.earlier.iter().take(20).map(u16::to_string)).join(", ");
        let notes = [
            ("assumed", self.status_is_assumed, String::new()),
            ("earlier", !earlier.is_empty(), earlier),
            ("remark", !self.with_remarks.is_empty(), clip(&self.with_remarks.join(", "))),
            ("body", self.has_unread_text, String::new()),
        ];
        let said = notes.into_iter().filter(|note| note.1);
        said.map(|(name, _, names)| words.fill(&["headers.read.", name].concat(), &[("names", &names)]))
            .collect()
    }

    /// Whether the paste does not settle how long this cache may reuse the response.
    fn is_unknown_for(&self, holder: Holder) -> bool {
        let seen = self.seen_by(holder);
        seen.is_unreadable("cache-control") || self.reuse(holder).stores && seen.needs_the_time(holder)
    }

    fn depends_on_what_is_stored(&self) -> bool {
        self.status == 304 && !self.has("cache-control") && !self.has("expires")
    }

    fn has_rules_for_a_cdn(&self) -> bool {
        self.fields
            .iter()
            .any(|field| field.0.ends_with("cdn-cache-control") || field.0 == "surrogate-control")
    }

    fn has_no_lifetime(&self, holder: Holder) -> bool {
        let (reuse, seen) = (self.reuse(holder), self.seen_by(holder));
        reuse.stores
            && !reuse.heuristic
            && seen.allows_a_guess()
            && !seen.must_always_ask()
            && seen.stated_lifetime(holder).is_none()
            && !self.is_unknown_for(holder)
    }

    pub fn said_of(&self, words: &Words, holder: Holder) -> String {
        let (reuse, left) = (self.reuse(holder), self.fresh_for(holder));
        let key = match reuse.lifetime {
            _ if self.depends_on_what_is_stored() => "headers.may.depend",
            _ if self.seen_by(holder).is_unreadable("cache-control") => "headers.may.unreadable",
            _ if !reuse.stores => "headers.may.not-store",
            _ if self.is_unknown_for(holder) => "headers.may.unknown",
            1.. if self.is_unreadable("age") => "headers.may.unknown-age",
            _ if self.has_no_lifetime(holder) => "headers.may.choose",
            _ if left == 0 && reuse.while_revalidating > self.age() - reuse.lifetime => "headers.may.refresh",
            0 => "headers.may.ask",
            _ if left == 0 => "headers.may.stale",
            _ => "headers.may.reuse",
        };
        words.fill(key, &[("lifetime", &duration(words, reuse.lifetime)), ("left", &duration(words, left))])
    }

    /// Whether a cache answered, what the response varies on, and what a purge would reach.
    pub fn answers(&self, words: &Words) -> [(&'static str, String); 3] {
        let report = self.reports().into_iter().min_by_key(|report| report.did);
        let answered = match report.as_ref().map(|report| report.did) {
            _ if self.is_from_browser => "browser",
            Some(Did::Hit) => "by",
            Some(Did::ServeStale) => "stale",
            Some(Did::Revalidate) => "revalidated",
            _ if self.age() > 0 => "aged",
            Some(Did::Skip | Did::Miss) => "missed",
            None => "unknown",
        };
        let cache = report.map(|report| report.cache).filter(|cache| !cache.is_empty());
        let cache = cache.unwrap_or_else(|| words.get("headers.a-cache").into());
        let vary = self.vary();
        let varies = if vary.is_empty() {
            "nothing"
        } else if vary[0] == "*" {
            "everything"
        } else {
            "names"
        };
        let [browser, shared] = [Holder::Browser, Holder::Shared].map(|holder| self.reuse(holder));
        let kept = browser.lifetime + browser.while_revalidating;
        let reach = if kept > 0 {
            "keeps"
        } else if self.has_no_lifetime(Holder::Browser) || self.is_unknown_for(Holder::Browser) {
            "unknown"
        } else {
            "asks"
        };
        let say = |group: &str, name: &str| {
            let (age, kept) = (duration(words, self.age()), duration(words, kept));
            words.fill(
                &["headers.", group, ".", name].concat(),
                &[("age", &age), ("names", &clip(&vary.join(", "))), ("time", &kept), ("cache", &cache)],
            )
        };
        let purge = match self.depends_on_what_is_stored() {
            true => say("may", "depend"),
            false => [
                say(
                    "purge",
                    if shared.stores || self.has_rules_for_a_cdn() || self.was_served_against_its_rules() {
                        "shared"
                    } else {
                        "nothing"
                    },
                ),
                say("purge", reach),
            ]
            .join(" "),
        };
        [("answered", say("answered", answered)), ("vary", say("vary", varies)), ("purge", purge)]
    }

    pub fn report(&self, words: &Words) -> Value {
        let of = |holder| {
            let Reuse { stores, lifetime, heuristic, .. } = self.reuse(holder);
            json!({ "stores": stores, "lifetime": lifetime, "heuristic": heuristic, "freshFor": self.fresh_for(holder), "known": !self.is_unknown_for(holder) && !self.depends_on_what_is_stored() && !self.is_unreadable("age") })
        };
        let holders = Holder::ALL.iter().map(|holder| (holder.name(), self.said_of(words, *holder)));
        let summary: Value = holders
            .chain(self.answers(words))
            .chain([("scope", words.get("headers.scope").into())])
            .collect();
        let findings: Value = self
            .findings(words)
            .into_iter()
            .map(|(code, text)| json!({ "code": code, "text": text }))
            .collect();
        json!({
            "status": self.status, "age": self.age(), "vary": self.vary(),
            "browser": of(Holder::Browser), "shared": of(Holder::Shared), "findings": findings, "summary": summary,
            "read": { "statusAssumed": self.status_is_assumed, "fields": Vec::from_iter(self.fields.iter().map(|field| field.0.as_str())), "notes": self.reservations(words) },
        })
    }
}
