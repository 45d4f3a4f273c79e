//! Redis and the database, as values.

use super::protocol::{Command, Condition, Lifetime, Query, Reply};
use serde_json::{Map, Value};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    pub value: String,
    /// The clock stands still, so only whether there is a TTL matters.
    pub has_ttl: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keys(pub BTreeMap<String, Entry>);

/// Redis takes a whole number only in the form in which it would print it.
fn integer(text: &str) -> Result<i64, String> {
    let parsed = text.parse().ok().filter(|number: &i64| number.to_string() == text);
    parsed.ok_or_else(|| "ERR value is not an integer or out of range".into())
}

const INVALID_TTL: &str = "ERR invalid expire time";

/// Redis refuses a TTL whose end, in milliseconds since 1970, does not fit in 64 bits.
fn milliseconds(count: &str, unit: i64) -> Result<i64, String> {
    const NOW: i64 = 1_767_225_600_000;
    integer(count)?
        .checked_mul(unit)
        .filter(|ttl| ttl.checked_add(NOW).is_some())
        .ok_or_else(|| INVALID_TTL.into())
}

impl Keys {
    fn allows(&self, key: &str, condition: &Condition) -> bool {
        match (condition, self.0.get(key)) {
            (Condition::Always, _) => true,
            (Condition::Absent, entry) => entry.is_none(),
            (Condition::Present, entry) => entry.is_some(),
            (Condition::Equals(wanted), entry) => entry.is_some_and(|entry| entry.value == *wanted),
        }
    }

    pub fn run(&mut self, command: &Command) -> Reply {
        let get = |key: &String| Value::from(self.0.get(key).map(|entry| entry.value.clone()));
        let has_ttl = |key: &String| self.0.get(key).is_some_and(|entry| entry.has_ttl);
        Ok(match command {
            _ if command.keys().is_empty() => return Err("ERR wrong number of arguments".into()),
            Command::Get(key) => get(key),
            Command::MGet(keys) => keys.iter().map(get).collect(),
            Command::Exists(keys) => keys.iter().filter(|key| self.0.contains_key(*key)).count().into(),
            Command::Del(keys) => keys.iter().filter(|key| self.0.remove(*key).is_some()).count().into(),
            Command::DelEx { key, condition } => {
                u8::from(self.allows(key, condition) && self.0.remove(key).is_some()).into()
            }
            Command::Incr(key) => {
                let next = self.0.get(key).map_or(Ok(0), |entry| integer(&entry.value))?.checked_add(1);
                let next = next.ok_or("ERR increment or decrement would overflow")?;
                self.0.insert(key.clone(), Entry { value: next.to_string(), has_ttl: has_ttl(key) });
                next.into()
            }
            Command::Expire { key, seconds } => match milliseconds(seconds, 1_000)? {
                ..=0 => u8::from(self.0.remove(key).is_some()).into(),
                _ => u8::from(self.0.get_mut(key).map(|entry| entry.has_ttl = true).is_some()).into(),
            },
            Command::Set { key, value, lifetime, condition } => {
                let has_ttl = match lifetime {
                    Lifetime::None => false,
                    Lifetime::Keep => has_ttl(key),
                    Lifetime::Seconds(time) if milliseconds(time, 1_000)? > 0 => true,
                    Lifetime::Milliseconds(time) if milliseconds(time, 1)? > 0 => true,
                    _ => return Err(INVALID_TTL.into()),
                };
                if !self.allows(key, condition) {
                    return Ok(Value::Null);
                }
                self.0.insert(key.clone(), Entry { value: value.clone(), has_ttl });
                "OK".into()
            }
        })
    }
}

/// Numbers come first, in their order. As in SQL, the text "7" finds the row 7.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RowId {
    Number(i64),
    Text(String),
}

impl RowId {
    pub fn of(id: &Value) -> Self {
        let text = id.as_str().map_or_else(|| id.to_string(), String::from);
        integer(&text).map_or(Self::Text(text), Self::Number)
    }
}

/// Every row, by its table and its id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tables(pub BTreeMap<(String, RowId), Map<String, Value>>);

impl Tables {
    pub fn load(&self, table: &str, query: &Query) -> Value {
        match query {
            Query::Get(id) | Query::Save(id, _) | Query::Remove(id) => {
                self.0.get(&(table.into(), RowId::of(id))).cloned().into()
            }
            Query::Find(wanted) => {
                let fits = |row: &Map<_, _>| {
                    wanted.iter().all(|(name, value)| row.get(name).unwrap_or(&Value::Null) == value)
                };
                self.0
                    .iter()
                    .filter(|(place, row)| place.0 == table && fits(row))
                    .map(|(_, row)| row.clone())
                    .collect()
            }
        }
    }

    pub fn run(&mut self, table: &str, query: &Query) -> Value {
        match query {
            Query::Get(_) | Query::Find(_) => self.load(table, query),
            Query::Remove(id) => self.0.remove(&(table.into(), RowId::of(id))).into(),
            Query::Save(id, changes) => {
                let row = self
                    .0
                    .entry((table.into(), RowId::of(id)))
                    .or_insert_with(|| Map::from_iter([("id".into(), id.clone())]));
                let version = row.get("version").and_then(Value::as_u64).unwrap_or(0).saturating_add(1);
                row.extend(changes.clone().into_iter().filter(|(name, _)| name != "id"));
                row.insert("version".into(), version.into());
                row.clone().into()
            }
        }
    }
}
