//! What is surprising or risky in a response's headers.

use super::caches::{Did, NEXT_JS};
use super::{Holder, Response, Reuse, duration};
use crate::model::Named;
use crate::words::Words;

const DATES: [&str; 3] = ["date", "expires", "last-modified"];
const REDIRECTS: [u16; 5] = [301, 302, 303, 307, 308];

impl Response {
    /// Whether this cache may ever answer with it, without asking the origin first.
    fn is_reusable(&self, holder: Holder) -> bool {
        let (reuse, seen) = (self.reuse(holder), self.seen_by(holder));
        let is_always_stale = seen.stated_lifetime(holder) == Some(0)
            && !seen.needs_the_time(holder)
            && reuse.while_revalidating == 0;
        reuse.stores && !seen.must_always_ask() && !is_always_stale
    }

    pub(super) fn was_served_against_its_rules(&self) -> bool {
        const SLACK_SECONDS: u64 = 60;
        let reports = Vec::from_iter(self.reports().into_iter().filter(|report| report.cache != NEXT_JS));
        let any = |did| reports.iter().any(|report| report.did == did);
        let was_served = any(Did::Hit) || any(Did::ServeStale) || self.age() > 0 && !any(Did::Revalidate);
        let reuse = self.reuse(Holder::Shared);
        let allowed = reuse.lifetime + reuse.while_revalidating.max(reuse.on_error);
        let has_limit = self.seen_by(Holder::Shared).stated_lifetime(Holder::Shared).is_some();
        let is_long_past = has_limit && self.age() > allowed + SLACK_SECONDS;
        was_served
            && !self.is_unknown_for(Holder::Shared)
            && self.status != 304
            && (!self.is_reusable(Holder::Shared) || is_long_past)
    }

    /// Each is a code and its sentence.
    pub fn findings(&self, words: &Words) -> Vec<(&'static str, String)> {
        let [browser, shared] = [Holder::Browser, Holder::Shared].map(|holder| self.reuse(holder));
        let is_reusable = Holder::ALL.iter().any(|holder| self.is_reusable(*holder));
        let for_cdn = self.seen_by(Holder::Shared);
        let withholds_cookie = ["no-cache", "private"]
            .iter()
            .flat_map(|name| for_cdn.arguments(name))
            .any(|names| names.to_ascii_lowercase().contains("set-cookie"));
        let unreadable = Vec::from_iter(
            ["cache-control", "cdn-cache-control", "age", "vary"]
                .into_iter()
                .filter(|name| self.is_unreadable(name)),
        );
        let reports = self.reports();
        let was_skipped = reports.iter().any(|report| report.did == Did::Skip)
            && reports.iter().all(|report| report.did >= Did::Skip);
        let offers_stale = self.span("stale-while-revalidate").or(self.span("stale-if-error")).is_some();
        let names_one_origin = self.values("access-control-allow-origin").any(|origin| origin != "*");
        let keeps_accounts_apart = self.must_always_ask()
            || self.vary().iter().any(|name| name == "cookie" || name == "authorization");
        let lacks_date = self.needs_the_time(Holder::Browser) && !self.has("date");
        let is_garbled = |name: &&str| {
            self.time(name).is_none() && self.values(name).any(|value| !["0", "-1"].contains(&value))
        };
        let most = |of: fn(Reuse) -> u64| of(browser).max(of(shared));
        let found = [
            ("unreadable-value", !unreadable.is_empty(), 0),
            ("hit-despite-headers", self.was_served_against_its_rules(), 0),
            ("not-cached-by-cdn", was_skipped, 0),
            (
                "shared-cookie",
                self.is_reusable(Holder::Shared) && self.has("set-cookie") && !withholds_cookie,
                0,
            ),
            ("stored-redirect", is_reusable && REDIRECTS.contains(&self.status), 0),
            (
                "vary-may-be-ignored",
                shared.stores && self.vary().iter().any(|name| name != "accept-encoding" && name != "*"),
                0,
            ),
            ("stored-error", is_reusable && self.status >= 400, 0),
            (
                "cors-vary",
                is_reusable
                    && names_one_origin
                    && !self.vary().iter().any(|name| name == "origin" || name == "*"),
                0,
            ),
            ("cdn-rules", self.has_rules_for_a_cdn(), 0),
            (
                "private",
                self.is_reusable(Holder::Browser) && self.says("private") && !keeps_accounts_apart,
                0,
            ),
            ("authorized-shared", self.is_authorized && shared.stores, 0),
            ("guessed-lifetime", browser.heuristic || shared.heuristic, browser.lifetime),
            ("no-lifetime", Holder::ALL.iter().any(|holder| self.has_no_lifetime(*holder)), 0),
            (
                "stale-while-revalidate",
                most(|reuse| reuse.while_revalidating) > 0,
                most(|reuse| reuse.while_revalidating),
            ),
            ("stale-if-error", most(|reuse| reuse.on_error) > 0, most(|reuse| reuse.on_error)),
            ("stale-forbidden", offers_stale && shared.stores && for_cdn.forbids_stale(Holder::Shared), 0),
            ("missing-date", lacks_date, 0),
            ("unreadable-date", DATES.iter().any(is_garbled), 0),
            ("not-modified", self.status == 304, 0),
        ];
        let worded = |(code, _, seconds)| {
            (
                code,
                words.fill(
                    &["headers.finding.", code].concat(),
                    &[
                        ("time", &duration(words, seconds)),
                        ("status", &self.status),
                        ("names", &unreadable.join(", ")),
                    ],
                ),
            )
        };
        found.into_iter().filter(|each| each.1).map(worded).collect()
    }
}
