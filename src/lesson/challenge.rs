//! A challenge as versioned JSON, for files and links.

use crate::model::{Named, Policy, Promise};
use crate::run::{Run, Scenario};
use crate::wire::{
    Document, Field, Problem, Switch, fingerprint, read_scenario, scenario_json, serde_as_json,
};
use serde_json::{Value, json};

const FORMAT: u64 = 1;
const MOST_TITLE: usize = 200;
const MOST_TEXT: usize = 4_000;
const MOST_VALUES: usize = 8;
/// Each reader has a button for each node.
const MOST_READERS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Challenge {
    /// Plain text. The lesson's own challenges have theirs in each language instead.
    pub title: String,
    pub text: String,
    pub scenario: Scenario,
    pub promise: Promise,
    /// The values on offer for each switch that the learner may change.
    pub unlock: Vec<(Switch, Vec<Value>)>,
}

serde_as_json!(Challenge, Challenge::json, Challenge::read);

fn text_of(document: &Field, name: &str, most: usize) -> Result<String, Problem> {
    let Some(field) = document.get(name) else { return Ok(String::new()) };
    match field.text()?.trim() {
        text if text.chars().count() > most => Err(field.problem("too-long").with("most", most)),
        text => Ok(text.replace("\r\n", "\n")),
    }
}

/// The starting value is always on offer, and each value once.
fn values_of(switch: Switch, start: Policy, listed: &Field) -> Result<Vec<Value>, Problem> {
    let mut values = Vec::new();
    for field in listed.items(MOST_VALUES)? {
        let mut policy = start;
        switch.set(&mut policy, &field)?;
        if !values.contains(&switch.value(policy)) {
            values.push(switch.value(policy));
        }
    }
    if !values.contains(&switch.value(start)) {
        values.insert(0, switch.value(start));
    }
    Ok(values)
}

impl Challenge {
    pub fn read(json: &Value) -> Result<Self, Problem> {
        Document::Challenge.expect(json)?;
        let document = Field::root(json);
        let format = document.required("format")?;
        if format.whole(1, u32::MAX.into())? > FORMAT {
            return Err(format.problem("newer-format"));
        }
        document.only(&["format", "title", "text", "scenario", "promise", "unlock"])?;
        let setup = document.required("scenario")?;
        let scenario = Run::play(read_scenario(&setup)?).refuse_skips()?.scenario;
        if let Some(readers) = setup.get("limits").and_then(|limits| limits.get("contexts")) {
            readers.items(MOST_READERS)?;
        }
        let switches = document.required("unlock")?;
        switches.only(Switch::NAMES)?;
        let mut unlock = Vec::new();
        for &switch in Switch::ALL {
            if let Some(listed) = switches.get(switch.name()) {
                unlock.push((switch, values_of(switch, scenario.policy, &listed)?));
            }
        }
        let (named, goals) = (document.required("promise")?, scenario.goals);
        let promise = Some(named.named()?).filter(|promise| goals.promises().has(*promise));
        let promise = promise.ok_or_else(|| named.problem("challenge.no-goal"))?;
        Ok(Self {
            title: text_of(&document, "title", MOST_TITLE)?,
            text: text_of(&document, "text", MOST_TEXT)?,
            promise,
            scenario,
            unlock,
        })
    }

    /// What a teacher's challenge is known by in a learner's progress.
    pub fn own_id(&self) -> String {
        ["own-", &fingerprint([self.json().to_string().as_bytes()])].concat()
    }

    pub fn json(&self) -> Value {
        let unlock: Value =
            self.unlock.iter().map(|(switch, values)| (switch.name(), values.clone())).collect();
        let mut json = json!({
            "format": FORMAT,
            "title": self.title,
            "text": self.text,
            "scenario": scenario_json(&self.scenario),
            "promise": self.promise.name(),
            "unlock": unlock,
        });
        json.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| value != ""));
        json
    }
}
