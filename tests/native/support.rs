use cache_lesson::model::{
    Goals, KeyPart, Named, Node, Part, Policy, Read, Setting, Site, StepName, Who, World, Writer,
};
use cache_lesson::run::{Action, Context, Role, Run, Samples, Scenario, View, Visibility};
use cache_lesson::wire::{Field, Report, Switch, play_text};
use fastrand::Rng;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

pub const SAMPLES: Samples = Samples { titles: "Coffee, Cocoa", edit: "Scribbled" };

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn json_file(path: &Path) -> Value {
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// Each case's name, input and expected result, for the mechanisms too.
pub fn all_cases(kind: &str) -> Vec<(String, Value, Value)> {
    [cases(kind), cases(&["mechanisms/", kind].concat())].concat()
}

pub fn cases(folder: &str) -> Vec<(String, Value, Value)> {
    let folder = project("tests/cases").join(folder);
    let names =
        std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names = names.filter_map(|name| name.strip_suffix(".expected.json").map(String::from));
    let read = |name: &str, ending: &str| json_file(&folder.join([name, ending].concat()));
    names.map(|name| (name.clone(), read(&name, ".json"), read(&name, ".expected.json"))).collect()
}

pub fn run(scenario: &Value) -> Run {
    play_text(&scenario.to_string()).unwrap()
}

pub fn report(run: &Run) -> Value {
    json!(Report::of(run))
}

/// Every field of `expected` must be in `actual`, which may have more.
#[track_caller]
pub fn assert_includes(actual: &Value, expected: &Value, path: &str) {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            for (name, value) in expected {
                let found = actual.get(name).unwrap_or_else(|| panic!("{path}.{name} is missing"));
                assert_includes(found, value, &format!("{path}.{name}"));
            }
        }
        (Value::Array(actual), Value::Array(expected)) if actual.len() == expected.len() => {
            for (index, pair) in actual.iter().zip(expected).enumerate() {
                assert_includes(pair.0, pair.1, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(actual, expected, "{path}"),
    }
}

fn any<T: Named>(rng: &mut Rng) -> T {
    T::ALL[rng.usize(..T::ALL.len())]
}

fn random_steps(rng: &mut Rng) -> Value {
    let early = ["invalidate", "invalidate-local", "update"];
    let mut steps: Vec<_> = (0..rng.usize(..3)).map(|_| early[rng.usize(..3)]).chain(["commit"]).collect();
    let late = ["invalidate", "invalidate-local", "update", "publish"];
    steps.extend((0..rng.usize(..=Writer::MOST_STEPS - steps.len())).map(|_| late[rng.usize(..4)]));
    json!(steps)
}

pub fn random_policy(rng: &mut Rng) -> Policy {
    let value = |switch: &Switch| {
        let value = match switch.setting(&mut Policy::default()) {
            Setting::Ticks(_) => json!(rng.bool().then(|| rng.u8(1..4))),
            Setting::Key(_) => KeyPart::NAMES.iter().copied().filter(|_| rng.bool()).collect(),
            Setting::Steps(_) if rng.bool() => random_steps(rng),
            Setting::Choice(_) | Setting::Steps(_) => json!(rng.choice(switch.names())),
        };
        (switch.name(), value)
    };
    let patch: Value = Switch::ALL.iter().map(value).collect();
    Switch::patch(Policy::default(), &Field::root(&patch)).unwrap()
}

pub fn random_context(rng: &mut Rng) -> Context {
    Context {
        role: any::<Role>(rng),
        language: if rng.u8(..4) == 0 { "tr" } else { "en" }.into(),
        tenant: if rng.u8(..6) == 0 { "other" } else { "main" }.into(),
        view: if rng.u8(..6) == 0 { View::List } else { View::Item },
    }
}

/// Any actions at all, so some will be impossible.
pub fn random_scenario(rng: &mut Rng) -> Scenario {
    let action = |rng: &mut Rng, world: &World| {
        let (node, slow, id) = (any::<Node>(rng), rng.bool(), rng.u32(1..6));
        let context = random_context(rng);
        let in_flight =
            world.reads.iter().map(Read::who).chain(world.writes.iter().map(|write| Who::Write(write.id)));
        let any_who = match rng.u8(..7) {
            0..=1 => Who::Write(rng.u32(1..4)),
            2 => Who::Refresh(rng.u32(1..3)),
            _ => Who::Read(id),
        };
        let who = rng.choice(Vec::from_iter(in_flight)).filter(|_| rng.u8(..4) > 0).unwrap_or(any_who);
        let direct = rng.u8(..6) == 0;
        let title = format!("title {}", rng.u16(..)).into();
        match rng.u8(..38) {
            0..=7 => Action::Read { context, node, slow },
            8..=10 => Action::Write { title, node, slow, direct },
            11 => Action::Visibility { to: any::<Visibility>(rng), node, slow, direct },
            12..=17 => Action::Step { who, until: None },
            18 => Action::Step { who, until: Some(StepName::Fill) },
            19 | 34..=36 => Action::Finish { who },
            20..=21 => Action::Deliver { event: id },
            22 => Action::Drop { event: id },
            23 => Action::Duplicate { event: id },
            24 => Action::Tick,
            25 => Action::Replicate,
            26 => Action::Evict { context, node: any::<Site>(rng) },
            27 => Action::Purge { node: any::<Site>(rng) },
            28 => Action::Outage { of: any::<Part>(rng) },
            29..=30 => Action::Recover { of: any::<Part>(rng) },
            31 => Action::Abort { who },
            32..=33 => Action::Tick,
            _ => Action::Mutate { title },
        }
    };
    let goals = Goals { max_stale_ticks: rng.bool().then(|| rng.u32(1..3)), one_load: rng.bool() };
    let mut run = Run::play(Scenario { policy: random_policy(rng), goals, ..Scenario::default() });
    for _ in 0..40 {
        run.append(action(rng, &run.end));
    }
    run.scenario
}

/// Runs a property on seeded scenarios, naming the seed if it fails.
pub fn for_random_scenarios(count: u64, property: impl Fn(Scenario, &mut Rng)) {
    for seed in 0..count {
        let mut rng = Rng::with_seed(seed);
        let attempt = std::panic::AssertUnwindSafe(|| property(random_scenario(&mut rng), &mut rng));
        assert!(std::panic::catch_unwind(attempt).is_ok(), "seed {seed}");
    }
}
