//! A response's headers in plain words. Of what was pasted, only numbers and the names in `Vary` are repeated.

pub mod figure;
#[cfg(feature = "app")]
pub mod view;

mod paste;
mod rules;

pub use rules::{Holder, Response, Reuse};

use crate::model::Named;
use crate::wire::{Problem, clip};
use crate::words::Words;
use serde_json::{Value, json};

pub const MOST_BYTES: usize = 1 << 20;
/// Fields in which CDNs say "hit".
const CACHE_REPORTS: [&str; 5] =
    ["cache-status", "cf-cache-status", "x-cache", "x-cache-status", "x-vercel-cache"];
const DATES: [&str; 3] = ["date", "expires", "last-modified"];
const OTHERS_USED: [&str; 4] = ["access-control-allow-origin", "age", "cache-control", "vary"];

pub const EXAMPLE: &str = "HTTP/2 200
cache-control: public, max-age=60, s-maxage=3600
age: 120
vary: Accept-Language
set-cookie: session=example";

pub fn read(text: &str) -> Result<Response, Problem> {
    if text.len() > MOST_BYTES {
        return Err(Problem::new("headers.too-large"));
    }
    paste::read(text).ok_or_else(|| Problem::new("headers.none"))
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

    /// Text that reads the same, with no cookie or credential in it.
    pub fn without_secrets(&self) -> String {
        let is_used = |name: &str| [&CACHE_REPORTS[..], &DATES, &OTHERS_USED].concat().contains(&name);
        let fields = self.fields.iter().map(|(name, value)| {
            [name.as_str(), ": ", if is_used(name) { value.as_str() } else { "…" }].concat()
        });
        let status = match self.is_from_browser {
            true => format!("Status Code: {} (from disk cache)", self.status),
            false => format!("HTTP/1.1 {}", self.status),
        };
        let authorization =
            (self.is_authorized && !self.has("authorization")).then(|| "authorization: …".into());
        Vec::from_iter([status].into_iter().chain(fields).chain(authorization)).join("\n")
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
        let reuse = self.reuse(holder);
        reuse.stores
            && !reuse.heuristic
            && self.allows_a_guess()
            && !self.must_always_ask()
            && self.stated_lifetime(holder).is_none()
    }

    pub fn said_of(&self, words: &Words, holder: Holder) -> String {
        let (reuse, left) = (self.reuse(holder), self.fresh_for(holder));
        let key = match reuse.lifetime {
            _ if self.depends_on_what_is_stored() => "headers.may.depend",
            _ if !reuse.stores => "headers.may.not-store",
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
        let is_hit = |value: &str| {
            value
                .split(|sign: char| !sign.is_alphabetic() && sign != '=')
                .any(|word| ["hit", "stale", "updating"].iter().any(|sign| word.eq_ignore_ascii_case(sign)))
        };
        let answered = match self.age() {
            _ if self.is_from_browser => "browser",
            1.. => "aged",
            0 if CACHE_REPORTS.iter().any(|name| self.values(name).any(is_hit)) => "hit",
            0 => "unknown",
        };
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
        } else if self.has_no_lifetime(Holder::Browser) {
            "unknown"
        } else {
            "asks"
        };
        let say = |group: &str, name: &str| {
            let (age, kept) = (duration(words, self.age()), duration(words, kept));
            words.fill(
                &["headers.", group, ".", name].concat(),
                &[("age", &age), ("names", &clip(&vary.join(", "))), ("time", &kept)],
            )
        };
        let purge = match self.depends_on_what_is_stored() {
            true => say("may", "depend"),
            false => [
                say("purge", if shared.stores || self.has_rules_for_a_cdn() { "shared" } else { "nothing" }),
                say("purge", reach),
            ]
            .join(" "),
        };
        [("answered", say("answered", answered)), ("vary", say("vary", varies)), ("purge", purge)]
    }

    /// Each is a code and its sentence.
    pub fn findings(&self, words: &Words) -> Vec<(&'static str, String)> {
        let [browser, shared] = [Holder::Browser, Holder::Shared].map(|holder| self.reuse(holder));
        let is_stored = browser.stores || shared.stores;
        let offers_stale = self.span("stale-while-revalidate").or(self.span("stale-if-error")).is_some();
        let names_one_origin = self.values("access-control-allow-origin").any(|origin| origin != "*");
        let keeps_accounts_apart = self.must_always_ask()
            || self.vary().iter().any(|name| name == "cookie" || name == "authorization");
        let lacks_date = self.has("expires") && !self.has("date") && self.span("max-age").is_none();
        let is_garbled = |name: &&str| {
            self.time(name).is_none() && self.values(name).any(|value| !["0", "-1"].contains(&value))
        };
        let most = |of: fn(Reuse) -> u64| of(browser).max(of(shared));
        let found = [
            ("shared-cookie", shared.stores && self.has("set-cookie"), 0),
            ("stored-error", is_stored && self.status >= 400, 0),
            (
                "cors-vary",
                is_stored
                    && names_one_origin
                    && !self.vary().iter().any(|name| name == "origin" || name == "*"),
                0,
            ),
            ("cdn-rules", self.has_rules_for_a_cdn(), 0),
            ("private", browser.stores && self.says("private") && !keeps_accounts_apart, 0),
            ("authorized-shared", self.is_authorized && shared.stores, 0),
            ("guessed-lifetime", browser.heuristic || shared.heuristic, browser.lifetime),
            ("no-lifetime", Holder::ALL.iter().any(|holder| self.has_no_lifetime(*holder)), 0),
            (
                "stale-while-revalidate",
                most(|reuse| reuse.while_revalidating) > 0,
                most(|reuse| reuse.while_revalidating),
            ),
            ("stale-if-error", most(|reuse| reuse.on_error) > 0, most(|reuse| reuse.on_error)),
            ("stale-forbidden", offers_stale && shared.stores && self.forbids_stale(Holder::Shared), 0),
            ("missing-date", lacks_date, 0),
            ("unreadable-date", DATES.iter().any(is_garbled), 0),
            ("not-modified", self.status == 304, 0),
        ];
        let worded = |(code, _, seconds)| {
            (
                code,
                words.fill(
                    &["headers.finding.", code].concat(),
                    &[("time", &duration(words, seconds)), ("status", &self.status)],
                ),
            )
        };
        found.into_iter().filter(|each| each.1).map(worded).collect()
    }

    pub fn report(&self, words: &Words) -> Value {
        let of = |holder| {
            let Reuse { stores, lifetime, heuristic, .. } = self.reuse(holder);
            json!({ "stores": stores, "lifetime": lifetime, "heuristic": heuristic, "freshFor": self.fresh_for(holder) })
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
        })
    }
}
