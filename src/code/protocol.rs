//! What passes between the checker and a running program. Nothing here belongs to one language.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// A reply's value, or the message of its error.
pub type Reply = Result<Value, String>;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Input<'a> {
    Begin { call: &'a str, args: &'a [Value] },
    Reply(u32, &'a Reply),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Output {
    Call {
        id: u32,
        line: u32,
        operation: Operation,
    },
    /// The program has cleared this timer.
    Cancel(u32),
    /// `request` counts the requests that this copy has begun.
    End {
        request: u32,
        outcome: Outcome,
    },
    Unhandled(Thrown),
    Log(String),
    ReadClock,
    Missing(String),
    Unsupported {
        kind: String,
        name: String,
        line: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    Returned(Value),
    Threw(Thrown),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Thrown {
    pub name: String,
    pub message: String,
    /// It is 0 where the line is not known.
    pub line: u32,
}

impl Outcome {
    /// Whether a reader could not tell the two apart. An error that the language itself raised is never an answer.
    pub fn is_same_answer(&self, right: &Self) -> bool {
        const MISTAKES: [&str; 5] = ["TypeError", "ReferenceError", "SyntaxError", "RangeError", "URIError"];
        match (self, right) {
            (Self::Returned(one), Self::Returned(other)) => one == other,
            (Self::Threw(one), Self::Threw(other)) => {
                one.message == other.message && !MISTAKES.contains(&other.name.as_str())
            }
            _ => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Operation {
    Redis(Command),
    Db { table: String, query: Query },
    Wait,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Command {
    Get(String),
    MGet(Vec<String>),
    Exists(Vec<String>),
    Del(Vec<String>),
    Incr(String),
    Expire { key: String, seconds: String },
    DelEx { key: String, condition: Condition },
    Set { key: String, value: String, lifetime: Lifetime, condition: Condition },
}

impl Command {
    pub fn keys(&self) -> &[String] {
        match self {
            Self::MGet(keys) | Self::Exists(keys) | Self::Del(keys) => keys,
            Self::Get(key) | Self::Incr(key) => std::slice::from_ref(key),
            Self::Expire { key, .. } | Self::DelEx { key, .. } | Self::Set { key, .. } => {
                std::slice::from_ref(key)
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Condition {
    Always,
    Absent,
    Present,
    Equals(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Lifetime {
    None,
    Keep,
    /// The number is text, as it is on the wire, so that Redis is the one to refuse a fraction.
    #[serde(rename = "EX")]
    Seconds(String),
    #[serde(rename = "PX")]
    Milliseconds(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Query {
    Get(Value),
    Find(Map<String, Value>),
    Save(Value, Map<String, Value>),
    Remove(Value),
}

impl Operation {
    pub fn is_load(&self) -> bool {
        matches!(self, Self::Db { query: Query::Get(_) | Query::Find(_), .. })
    }

    pub fn is_change(&self) -> bool {
        matches!(self, Self::Db { query: Query::Save(..) | Query::Remove(_), .. })
    }
}
