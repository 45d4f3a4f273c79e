//! A trial: some tables, and the requests that run before, together and after.

use super::store::{RowId, Tables};
use crate::model::{Named, named};
use crate::wire::{Field, Problem, clip};
use serde_json::{Value, json};

const MOST_TRIALS: usize = 1_000;
const MOST_TOGETHER: usize = 8;
const MOST_IN_TURN: usize = 30;
pub const MOST_EXAMPLES: usize = 12;
const MOST_ROWS: usize = 200;
const MOST_FAULTS: u64 = 100;

named! { Kind { Read = "read", Write = "write" } }
named! { Fault { CacheError = "cacheErrors", DbError = "dbErrors", Eviction = "evictions" } }

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    pub call: String,
    pub args: Vec<Value>,
    /// Requests that name the same server share one copy of the program.
    pub server: Option<String>,
    /// None leaves it to what the reference does.
    pub kind: Option<Kind>,
}

#[derive(Clone, Debug, Default)]
pub struct Trial {
    pub tables: Tables,
    pub before: Vec<Request>,
    pub together: Vec<Request>,
    pub after: Vec<Request>,
    /// How many of each [`Fault`] may happen.
    pub faults: [u8; 3],
}

pub enum Trials {
    Named(Vec<(String, Trial)>),
    /// Example calls, from which the checker makes trials once it knows which are writes.
    Examples(Tables, Vec<Request>),
}

/// JSON may write the number 2 as 2.0, and the program cannot tell those apart.
fn as_program_sees(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(as_program_sees).collect(),
        Value::Object(fields) => fields.iter().map(|(name, value)| (name, as_program_sees(value))).collect(),
        _ => value
            .as_f64()
            .filter(|number| number.fract() == 0.0 && number.abs() < 9e15)
            .map_or(value.clone(), |whole| (whole as i64).into()),
    }
}

fn read_tables(owner: &Field) -> Result<Tables, Problem> {
    let usual = json!({ "notes": [{ "id": "tea", "title": "Tea note", "version": 1 }] });
    let mut tables = Tables::default();
    for (name, table) in owner.get("tables").unwrap_or(Field::root(&usual)).members()? {
        for row in table.items(MOST_ROWS)? {
            let id = row.required("id")?;
            let place = (name.to_owned(), RowId::of(&as_program_sees(id.value)));
            let fields = as_program_sees(row.value).as_object().cloned().unwrap_or_default();
            if !(id.value.is_string() || id.value.is_number()) || tables.0.insert(place, fields).is_some() {
                return Err(id.problem("code.row-id"));
            }
        }
    }
    Ok(tables)
}

fn read_request(field: &Field) -> Result<Request, Problem> {
    field.only(&["call", "args", "server", "kind"])?;
    let call = field.required("call")?;
    // The name is evaluated inside the interpreter, so it must be nothing but a name.
    let is_name = |part: &str| {
        part.chars().next().is_some_and(|first| !first.is_numeric())
            && part.chars().all(|sign| sign.is_alphanumeric() || "_$".contains(sign))
    };
    if !call.text()?.split('.').all(is_name) {
        return Err(call.problem("code.not-name"));
    }
    Ok(Request {
        call: call.text()?.into(),
        args: field.or("args", Vec::new(), |args| {
            Ok(args.items(MOST_IN_TURN)?.iter().map(|arg| as_program_sees(arg.value)).collect())
        })?,
        server: field.or("server", None, |name| Ok(Some(name.text()?.into())))?,
        kind: field.or("kind", None, |kind| kind.named().map(Some))?,
    })
}

fn read_requests(owner: &Field, name: &str, most: usize) -> Result<Vec<Request>, Problem> {
    owner.get(name).map_or(Ok(Vec::new()), |list| list.items(most)?.iter().map(read_request).collect())
}

fn read_trial(field: &Field) -> Result<Trial, Problem> {
    field.only(&["tables", "before", "together", "after", "faults"])?;
    let mut faults = [0; 3];
    if let Some(given) = field.get("faults") {
        given.only(Fault::NAMES)?;
        for (count, name) in faults.iter_mut().zip(Fault::NAMES) {
            *count = given.or(name, 0, |count| count.whole(0, MOST_FAULTS))? as u8;
        }
    }
    Ok(Trial {
        tables: read_tables(field)?,
        before: read_requests(field, "before", MOST_IN_TURN)?,
        together: read_requests(field, "together", MOST_TOGETHER)?,
        after: read_requests(field, "after", MOST_IN_TURN)?,
        faults,
    })
}

impl Trials {
    pub fn read(json: &Value) -> Result<Self, Problem> {
        let document = Field::root(json);
        if json["calls"].is_array() {
            document.only(&["tables", "calls"])?;
            return Ok(Self::Examples(
                read_tables(&document)?,
                read_requests(&document, "calls", MOST_EXAMPLES)?,
            ));
        }
        let named = document.members()?;
        if named.is_empty() || ["before", "together", "after"].iter().any(|list| json[list].is_array()) {
            return Err(Problem::new("code.no-trials"));
        }
        if named.len() > MOST_TRIALS {
            return Err(Problem::new("too-many")
                .with("field", "JSON")
                .with("count", named.len())
                .with("most", MOST_TRIALS));
        }
        named
            .iter()
            .map(|(name, field)| Ok((name.to_string(), read_trial(field)?)))
            .collect::<Result<_, _>>()
            .map(Self::Named)
    }
}

impl Request {
    /// The call as a programmer would write it.
    pub fn label(&self) -> String {
        let args: Vec<_> = self.args.iter().map(Value::to_string).collect();
        format!("{}({})", self.call, clip(&args.join(", ")))
    }
}

impl Trial {
    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        self.before.iter().chain(&self.together).chain(&self.after)
    }

    /// The trials that example calls stand for. Each has its kind and its server by now.
    pub fn from_examples(tables: &Tables, examples: &[Request]) -> Vec<(String, Self)> {
        let (reads, writes): (Vec<_>, Vec<_>) =
            examples.iter().partition(|request| request.kind == Some(Kind::Read));
        let mut trials: Vec<(String, Self)> = Vec::new();
        let mut add = |before: &[&Request], together: &[&Request], fault: Option<Fault>| {
            let owned =
                |requests: &[&Request]| Vec::from_iter(requests.iter().map(|request| (*request).clone()));
            let mut after = owned(&[before, together].concat());
            after.retain(|request| request.kind == Some(Kind::Read));
            after.dedup();
            let faults = std::array::from_fn(|index| u8::from(fault.map(Named::index) == Some(index)));
            let labels = |requests: &[&Request], between| {
                Vec::from_iter(requests.iter().map(|request| request.label())).join(between)
            };
            let parts = [labels(before, "; "), labels(together, " | "), fault.map_or("", Named::name).into()];
            let name = format!(
                "{}. {}",
                trials.len() + 1,
                Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("; ")
            );
            trials.push((
                name,
                Self {
                    tables: tables.clone(),
                    before: owned(before),
                    together: owned(together),
                    after,
                    faults,
                },
            ));
        };
        // The simplest trials come first, so that each bug is shown in its simplest form.
        for &read in &reads {
            reads.iter().filter(|other| **other != read).for_each(|other| add(&[read, other], &[], None));
            writes.iter().for_each(|write| add(&[read, write], &[], None));
        }
        for &read in &reads {
            for (index, &write) in writes.iter().enumerate() {
                add(&[], &[read, write], None);
                add(&[read], &[read, write], None);
                writes[..index].iter().for_each(|other| add(&[read], &[other, write], None));
                add(&[read], &[write], Some(Fault::CacheError));
            }
            for &fault in Fault::ALL {
                add(&[], &[read], Some(fault));
                add(&[read], &[read], Some(fault));
            }
            add(&[], &[read, read], None);
        }
        for &read in &reads {
            writes.iter().for_each(|write| add(&[], &[read, read, write], None));
        }
        trials
    }
}
