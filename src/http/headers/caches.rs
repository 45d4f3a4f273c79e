//! What the caches on the way say that they did.

use super::Response;
use crate::wire::clip;

/// Each field in which a cache reports, with the cache that it belongs to. Many caches share some of them.
pub const REPORTS: [(&str, &str); 9] = [
    ("cache-status", ""),
    ("cf-cache-status", "Cloudflare"),
    ("x-vercel-cache", "Vercel"),
    ("akamai-cache-status", "Akamai"),
    ("x-check-cacheable", "Akamai"),
    ("x-cache", ""),
    ("x-cache-remote", "Akamai"),
    ("x-cache-status", ""),
    ("x-nextjs-cache", NEXT_JS),
];
/// Its cache is a part of the application, so the response's headers do not bind it.
pub const NEXT_JS: &str = "Next.js";

/// They are in the order in which they best explain a response.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Did {
    Hit,
    ServeStale,
    Revalidate,
    Skip,
    Miss,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// It is empty where nothing tells which cache this is.
    pub cache: String,
    pub did: Did,
}

/// One member of `Cache-Status`, as in RFC 9211.
fn standard(member: &str) -> Option<Report> {
    let mut parts = member.split(';').map(str::trim);
    let cache = clip(parts.next()?.trim_matches('"'));
    let parameters = Vec::from_iter(parts);
    let has = |parameter: &str| parameters.iter().any(|each| each.starts_with(parameter));
    let did = match () {
        () if has("hit") && !has("hit=?0") => {
            if has("ttl=-") {
                Did::ServeStale
            } else {
                Did::Hit
            }
        }
        () if has("fwd=bypass") || has("fwd=method") => Did::Skip,
        () if has("fwd=stale") && has("fwd-status=304") => Did::Revalidate,
        () if has("fwd=") => Did::Miss,
        () => return None,
    };
    Some(Report { cache, did })
}

/// A vendor's first word, such as `HIT`, `RefreshHit` or `TCP_MEM_HIT`.
fn did(member: &str) -> Option<Did> {
    let word = member.split_whitespace().next()?.to_ascii_lowercase().replace('_', "");
    let has = |parts: &[&str]| parts.iter().any(|part| word.contains(part));
    Some(match () {
        () if has(&["stale", "updating", "failhit"]) => Did::ServeStale,
        () if has(&["refreshhit", "revalidated"]) => Did::Revalidate,
        () if has(&["dynamic", "pass", "nocache", "notcacheable"]) || word == "no" => Did::Skip,
        () if has(&["miss", "expired"]) => Did::Miss,
        () if has(&["hit", "prerender"]) => Did::Hit,
        () => return None,
    })
}

impl Response {
    fn owner_of_x_cache(&self, member: &str) -> &'static str {
        let member = member.to_ascii_lowercase();
        match () {
            () if member.contains("cloudfront") => "CloudFront",
            () if member.contains("akamai") => "Akamai",
            () if self.values("x-served-by").any(|servers| servers.starts_with("cache-")) => "Fastly",
            () => "",
        }
    }

    pub fn reports(&self) -> Vec<Report> {
        let mut reports = Vec::new();
        for (name, owner) in REPORTS {
            for member in self.members(name) {
                let cache = if name == "x-cache" { self.owner_of_x_cache(member) } else { owner }.into();
                // Vercel's word means that it threw its copy away and asked again.
                let is_rebuilt = name == "x-vercel-cache" && member.eq_ignore_ascii_case("revalidated");
                let did = if is_rebuilt { Some(Did::Miss) } else { did(member) };
                reports.extend(if name == "cache-status" {
                    standard(member)
                } else {
                    did.map(|did| Report { cache, did })
                });
            }
        }
        reports
    }
}
