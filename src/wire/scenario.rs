//! A scenario, to and from JSON.

use super::{Document, Field, Problem, Switch};
use crate::model::{Goals, Named, Node, Policy, Site, StepName, Who};
use crate::run::{Action, Context, Limit, Limits, MAX_ACTIONS, Record, Run, Scenario, Text};
use serde_json::{Map, Value};

/// Each action's name, and the fields that it takes.
const ACTIONS: [(&str, &[&str]); 16] = [
    ("read", &["do", "context", "node", "slow"]),
    ("write", &["do", "title", "node", "slow", "direct"]),
    ("visibility", &["do", "to", "node", "slow", "direct"]),
    ("step", &["do", "who", "until"]),
    ("finish", &["do", "who"]),
    ("abort", &["do", "who"]),
    ("deliver", &["do", "event"]),
    ("drop", &["do", "event"]),
    ("duplicate", &["do", "event"]),
    ("tick", &["do"]),
    ("replicate", &["do"]),
    ("evict", &["do", "context", "node"]),
    ("purge", &["do", "node"]),
    ("outage", &["do", "of"]),
    ("recover", &["do", "of"]),
    ("mutate", &["do", "title"]),
];

/// Parses and plays a scenario, refusing it if any action cannot happen.
pub fn play_text(text: &str) -> Result<Run, Problem> {
    Run::play(read_scenario(&Field::root(&Document::Scenario.parse(text)?))?).refuse_skips()
}

impl Run {
    pub fn refuse_skips(self) -> Result<Self, Problem> {
        let Some(&(index, refusal)) = self.skipped.first() else { return Ok(self) };
        let action = &self.scenario.actions[index];
        Err(Problem::new(&["refused.", refusal.name()].concat())
            .with("field", format!("actions[{index}]"))
            .with("number", index + 1)
            .with("value", super::clip(&action_json(action).to_string())))
    }
}

pub fn read_scenario(field: &Field) -> Result<Scenario, Problem> {
    Document::Scenario.expect(field.value)?;
    field.only(&["record", "policy", "actions", "limits", "goals"])?;
    Ok(Scenario {
        actions: field.or("actions", Vec::new(), |actions| {
            actions.items(MAX_ACTIONS)?.iter().map(read_action).collect()
        })?,
        record: field.or("record", Record::default(), read_record)?,
        policy: field.or("policy", Policy::default(), |policy| Switch::patch(Policy::default(), policy))?,
        limits: field.or("limits", Limits::default(), read_limits)?,
        goals: field.or("goals", Goals::default(), read_goals)?,
    })
}

fn read_goals(field: &Field) -> Result<Goals, Problem> {
    const MOST_STALE_TICKS: u64 = 100;
    field.only(&["maxStaleTicks", "oneLoad"])?;
    let ticks = field.get("maxStaleTicks").filter(|ticks| !ticks.value.is_null());
    Ok(Goals {
        max_stale_ticks: ticks
            .map(|ticks| ticks.whole(1, MOST_STALE_TICKS))
            .transpose()?
            .map(|ticks| ticks as u32),
        one_load: field.or("oneLoad", false, Field::flag)?,
    })
}

fn read_text(field: &Field) -> Result<Text, Problem> {
    field.text().map(Text::from)
}

fn read_record(field: &Field) -> Result<Record, Problem> {
    field.only(&["id", "title", "summary", "editorNote", "visibility"])?;
    let usual = Record::default();
    Ok(Record {
        id: field.or("id", usual.id, read_text)?,
        title: field.or("title", usual.title, read_text)?,
        summary: field.or("summary", usual.summary, read_text)?,
        editor_note: field.or("editorNote", usual.editor_note, read_text)?,
        visibility: field.or("visibility", usual.visibility, Field::named)?,
    })
}

fn read_context(field: &Field) -> Result<Context, Problem> {
    field.only(&["role", "language", "tenant", "view"])?;
    let usual = Context::default();
    Ok(Context {
        role: field.or("role", usual.role, Field::named)?,
        language: field.or("language", usual.language, read_text)?,
        tenant: field.or("tenant", usual.tenant, read_text)?,
        view: field.or("view", usual.view, Field::named)?,
    })
}

fn read_limits(field: &Field) -> Result<Limits, Problem> {
    field.only(&[Limit::NAMES, &["contexts"]].concat())?;
    let mut limits = Limits::default();
    for (name, count) in Limit::NAMES.iter().zip(&mut limits.counts) {
        if let Some(given) = field.get(name) {
            *count = given.whole(0, MAX_ACTIONS as u64)? as u32;
        }
    }
    limits.contexts = field.or("contexts", limits.contexts, |contexts| {
        contexts.items(MAX_ACTIONS)?.iter().map(read_context).collect()
    })?;
    Ok(limits)
}

fn read_until(field: &Field) -> Result<Option<StepName>, Problem> {
    let steps = StepName::ALL.iter().filter(|step| step.belongs_to_request());
    let names: Vec<_> = steps.map(|step| step.name()).collect();
    Ok(StepName::from_name(names[field.one_of(&names)?]))
}

pub fn read_action(field: &Field) -> Result<Action, Problem> {
    let (name, fields) = ACTIONS[field.required("do")?.one_of(&ACTIONS.map(|action| action.0))?];
    field.only(fields)?;

    let node = || field.or("node", Node::A, Field::named);
    let site = || field.or("node", Site::A, Field::named);
    let direct = field.or("direct", false, Field::flag)?;
    let slow = field.or("slow", false, Field::flag)?;
    let context = || field.or("context", Context::default(), read_context);
    let title = || read_text(&field.required("title")?);
    let of = || field.required("of")?.named();
    let who = || {
        let field = field.required("who")?;
        match Who::from_label(field.text()?) {
            Some(who @ (Who::Read(_) | Who::Refresh(_) | Who::Write(_))) => Ok(who),
            _ => Err(field.problem("not-request")),
        }
    };
    let event = || {
        let field = field.required("event")?;
        match Who::from_label(field.text()?) {
            Some(Who::Event(id)) => Ok(id),
            _ => Err(field.problem("not-event")),
        }
    };

    Ok(match name {
        "read" => Action::Read { context: context()?, node: node()?, slow },
        "write" => Action::Write { title: title()?, node: node()?, slow, direct },
        "visibility" => {
            Action::Visibility { to: field.required("to")?.named()?, node: node()?, slow, direct }
        }
        "step" => Action::Step { who: who()?, until: field.or("until", None, read_until)? },
        "abort" => Action::Abort { who: who()? },
        "finish" => Action::Finish { who: who()? },
        "deliver" => Action::Deliver { event: event()? },
        "drop" => Action::Drop { event: event()? },
        "duplicate" => Action::Duplicate { event: event()? },
        "tick" => Action::Tick,
        "replicate" => Action::Replicate,
        "evict" => Action::Evict { context: context()?, node: site()? },
        "purge" => Action::Purge { node: site()? },
        "outage" => Action::Outage { of: of()? },
        "recover" => Action::Recover { of: of()? },
        _ => Action::Mutate { title: title()? },
    })
}

/// An object that leaves out whatever has its default value.
#[derive(Default)]
struct Sparse(Map<String, Value>);

impl Sparse {
    fn put(self, name: &str, value: impl Into<Value>) -> Self {
        self.unless(name, value.into(), Value::Null)
    }

    fn unless(mut self, name: &str, value: Value, usual: Value) -> Self {
        if value != usual {
            self.0.insert(name.into(), value);
        }
        self
    }

    fn text(self, name: &str, value: &str, usual: &str) -> Self {
        if value == usual { self } else { self.put(name, value) }
    }

    fn nest(self, name: &str, inner: Self) -> Self {
        if inner.0.is_empty() { self } else { self.put(name, inner.0) }
    }

    fn flag(self, name: &str, is_set: bool) -> Self {
        self.unless(name, is_set.into(), false.into())
    }

    fn request(self, node: impl Named, slow: bool) -> Self {
        self.text("node", node.name(), Node::A.name()).flag("slow", slow)
    }
}

fn context_json(context: &Context) -> Sparse {
    let usual = Context::default();
    Sparse::default()
        .text("role", context.role.name(), usual.role.name())
        .text("language", &context.language, &usual.language)
        .text("tenant", &context.tenant, &usual.tenant)
        .text("view", context.view.name(), usual.view.name())
}

pub fn action_json(action: &Action) -> Value {
    let named = |name: &str| Sparse::default().put("do", name);
    let aimed = |name, field| named(name).put(field, action.target().label());
    let json = match action {
        Action::Read { context, node, slow } => {
            named("read").nest("context", context_json(context)).request(*node, *slow)
        }
        Action::Write { title, node, slow, direct } => {
            named("write").put("title", &**title).request(*node, *slow).flag("direct", *direct)
        }
        Action::Visibility { to, node, slow, direct } => {
            named("visibility").put("to", to.name()).request(*node, *slow).flag("direct", *direct)
        }
        Action::Step { until, .. } => aimed("step", "who").put("until", until.map(Named::name)),
        Action::Abort { .. } => aimed("abort", "who"),
        Action::Finish { .. } => aimed("finish", "who"),
        Action::Deliver { .. } => aimed("deliver", "event"),
        Action::Drop { .. } => aimed("drop", "event"),
        Action::Duplicate { .. } => aimed("duplicate", "event"),
        Action::Tick => named("tick"),
        Action::Replicate => named("replicate"),
        Action::Evict { context, node } => {
            named("evict").nest("context", context_json(context)).request(*node, false)
        }
        Action::Purge { node } => named("purge").request(*node, false),
        Action::Outage { of } => named("outage").put("of", of.name()),
        Action::Recover { of } => named("recover").put("of", of.name()),
        Action::Mutate { title } => named("mutate").put("title", &**title),
    };
    json.0.into()
}

pub fn scenario_json(scenario: &Scenario) -> Value {
    let usual = Scenario::default();
    let record = Sparse::default()
        .text("id", &scenario.record.id, &usual.record.id)
        .text("title", &scenario.record.title, &usual.record.title)
        .text("summary", &scenario.record.summary, &usual.record.summary)
        .text("editorNote", &scenario.record.editor_note, &usual.record.editor_note)
        .text("visibility", scenario.record.visibility.name(), usual.record.visibility.name());
    let policy = Switch::ALL.iter().fold(Sparse::default(), |json, switch| {
        json.unless(switch.name(), switch.value(scenario.policy), switch.value(usual.policy))
    });
    let contexts = |limits: &Limits| {
        limits.contexts.iter().map(|context| Value::from(context_json(context).0)).collect()
    };
    let limits = Limit::ALL
        .iter()
        .fold(Sparse::default(), |json, limit| {
            let count = |limits: &Limits| limits.counts[limit.index()].into();
            json.unless(limit.name(), count(&scenario.limits), count(&usual.limits))
        })
        .unless("contexts", contexts(&scenario.limits), contexts(&usual.limits));

    let actions: Value = scenario.actions.iter().map(action_json).collect();
    let json = Sparse::default().nest("record", record).nest("policy", policy);
    let goals = Sparse::default()
        .put("maxStaleTicks", scenario.goals.max_stale_ticks)
        .flag("oneLoad", scenario.goals.one_load);
    json.put("actions", actions).nest("limits", limits).nest("goals", goals).0.into()
}
