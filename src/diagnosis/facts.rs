//! Reads facts as they come from logs and people.

use crate::model::{Named, named};
use crate::wire::{Field, Problem};
use serde_json::Value;
use time::{OffsetDateTime, format_description::well_known::Rfc3339};

const LARGEST_EXACT: u64 = (1 << 53) - 1;

named! {
    Fact {
        SourceId = "sourceId", SourceVersion = "sourceVersion", Key = "key",
        CacheVersion = "cacheVersion", EventState = "eventState", Visibility = "visibility",
        ExpectedKey = "expectedKey", BuiltFor = "builtFor", Reader = "reader",
        EventVersion = "eventVersion", RemovedVersion = "removedVersion",
        Ttl = "ttl", DeletedKey = "deletedKey",
    }
}

impl Fact {
    /// Those that a run of the model gives.
    pub fn of_a_run() -> &'static [Self] {
        &Self::ALL[..Self::Ttl.index()]
    }

    /// The six to gather first, and those that decide more.
    pub fn groups() -> (&'static [Self], &'static [Self]) {
        Self::ALL.split_at(6)
    }

    /// Empty unless the fact is one of a few fixed words.
    pub fn words(self) -> &'static [&'static str] {
        match self {
            Self::EventState => &["pending", "delivered", "lost", "none"],
            Self::Visibility => &["public", "private"],
            _ => &[],
        }
    }

    fn is_version(self) -> bool {
        matches!(self, Self::SourceVersion | Self::CacheVersion | Self::EventVersion | Self::RemovedVersion)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Observed {
    /// Somebody looked, and there was no entry or event.
    None,
    /// The entry is a stored "not found".
    NotFound,
    Number(u128),
    Time(i128),
    Text(String),
}

#[derive(Clone, Debug, Default)]
pub struct Facts {
    observed: [Option<Observed>; Fact::ALL.len()],
    pub ignored: Vec<String>,
}

impl Facts {
    pub(super) fn get(&self, fact: Fact) -> Option<&Observed> {
        self.observed[fact.index()].as_ref()
    }

    pub fn read(json: &Value) -> Result<Self, Problem> {
        let mut facts = Self::default();
        let (mut number, mut time) = (None, None);
        for (name, field) in Field::root(json).members()? {
            let Some(fact) = Fact::from_name(name) else {
                facts.ignored.push(name.into());
                continue;
            };
            let observed = read_fact(fact, &field)?;
            match observed {
                Some(Observed::Number(_)) => number = Some(name),
                Some(Observed::Time(_)) => time = Some(name),
                _ => {}
            }
            facts.observed[fact.index()] = observed;
        }
        match number.zip(time) {
            Some((number, time)) => {
                Err(Problem::new("mixed-versions").with("number", number).with("time", time))
            }
            None => Ok(facts),
        }
    }
}

/// JavaScript has rounded a larger number before it gets here, and two rounded versions may look equal.
pub fn refuse_rounded(json: &Value) -> Result<(), Problem> {
    let is_rounded = |field: &Field| field.value.as_f64().is_some_and(|number| number > LARGEST_EXACT as f64);
    let mut given = Fact::NAMES.iter().filter_map(|name| Field::root(json).get(name));
    given.find(is_rounded).map_or(Ok(()), |field| Err(field.problem("rounded")))
}

fn read_fact(fact: Fact, field: &Field) -> Result<Option<Observed>, Problem> {
    let text = match field.value {
        Value::Null => return Ok(None),
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) if number.is_u64() || fact == Fact::Ttl => number.to_string(),
        // Such as 2.0. Beyond this, a JSON reader has already lost digits.
        Value::Number(_) if fact.is_version() => {
            field.whole(0, LARGEST_EXACT).map_err(|_| field.problem("not-version"))?.to_string()
        }
        _ => return Err(field.problem(if fact.is_version() { "not-version" } else { "not-text" })),
    };
    if ["", "?", "unknown", "неизвестно", "Неизвестно", "bilinmiyor"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(&text))
    {
        return Ok(None);
    }
    if fact == Fact::Ttl {
        return read_ttl(&text).ok_or_else(|| field.problem("not-ttl"));
    }
    Ok(Some(
        if text.eq_ignore_ascii_case("none")
            && (fact.is_version() || matches!(fact, Fact::BuiltFor | Fact::DeletedKey))
        {
            Observed::None
        } else if text.replace(' ', "-").eq_ignore_ascii_case("not-found") && fact == Fact::CacheVersion {
            Observed::NotFound
        } else if fact.is_version() {
            read_version(&text).ok_or_else(|| field.problem("not-version"))?
        } else if fact.words().is_empty() {
            Observed::Text(text)
        } else {
            let word = fact.words().iter().find(|word| word.eq_ignore_ascii_case(&text));
            let unknown = || field.problem("not-one-of").with("allowed", fact.words().join(", "));
            Observed::Text((*word.ok_or_else(unknown)?).into())
        },
    ))
}

/// Redis answers -1 for a key that has no TTL, and -2 for a key that is gone, whose TTL is unknown.
fn read_ttl(text: &str) -> Option<Option<Observed>> {
    match text.trim_start_matches("(integer)").trim().replace('−', "-").to_ascii_lowercase().as_str() {
        "-1" | "none" => Some(Some(Observed::None)),
        "-2" => Some(None),
        seconds => seconds.parse::<u64>().ok().map(|_| Some(Observed::Text(seconds.into()))),
    }
}

fn read_version(text: &str) -> Option<Observed> {
    const MOST_DIGITS: usize = 20;
    if text.len() <= MOST_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.parse().ok().map(Observed::Number);
    }
    Some(Observed::Time(OffsetDateTime::parse(&as_rfc_3339(text)?, &Rfc3339).ok()?.unix_timestamp_nanos()))
}

/// Databases print a space for the T, and an offset such as +00, +0000 or UTC.
fn as_rfc_3339(text: &str) -> Option<String> {
    let (date, rest) = text.split_once([' ', 'T', 't'])?;
    let (time, zone) = rest.split_at(rest.find(['+', '-', 'Z', 'z', 'U'])?);
    let zone = match zone.len() {
        _ if zone == "UTC" => "Z".into(),
        3 => [zone, ":00"].concat(),
        5 => [zone.get(..3)?, ":", zone.get(3..)?].concat(),
        _ => zone.into(),
    };
    Some([date, "T", time.trim_end(), &zone].concat())
}
