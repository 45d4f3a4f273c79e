//! Reads JSON strictly, with errors that name the field and the value.

use super::{Problem, clip};
use crate::model::Named;
use serde_json::Value;

pub const MAX_BYTES: usize = 16 << 20;

/// A parsed value takes far more memory than its text. The largest scenario has about a third of these.
const MAX_VALUES: usize = 400_000;

/// This is the parser's own limit.
const MAX_DEPTH: usize = 127;

/// Every value but the outermost follows a bracket or a comma.
fn count_values(text: &str) -> usize {
    let (mut count, mut quoted, mut escaped) = (0, false, false);
    for byte in text.bytes() {
        match byte {
            _ if std::mem::take(&mut escaped) => {}
            b'\\' => escaped = true,
            b'"' => quoted = !quoted,
            b'{' | b'[' | b',' if !quoted => count += 1,
            _ => {}
        }
    }
    count
}

/// The curly quote that a parser stumbled on at this offset, or that should have closed a text on that line.
pub fn curly_quote(text: &str, offset: usize) -> Option<char> {
    let is_curly = |character: &char| "“”„‘’«»".contains(*character);
    let (before, after) = (0..=offset.min(text.len())).rev().find_map(|at| text.split_at_checked(at))?;
    let (line_start, line_end) = (before.rsplit('\n').next()?, after.lines().next().unwrap_or_default());
    let is_unclosed = [line_start, line_end].concat().matches('"').count() % 2 == 1;
    let last = [line_start, line_end].concat().trim_end_matches([',', ' ', '\r']).chars().last();
    line_end.chars().next().filter(is_curly).or(last.filter(is_curly).filter(|_| is_unclosed))
}

pub fn parse(text: &str) -> Result<Value, Problem> {
    if text.len() > MAX_BYTES {
        return Err(Problem::new("too-large"));
    }
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(Problem::new("empty"));
    }
    if count_values(text) > MAX_VALUES {
        return Err(Problem::new("too-many-values").with("most", MAX_VALUES));
    }
    serde_json::from_str(text).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let (before, near) = (0..error.column().min(line.len()))
            .rev()
            .find_map(|at| line.split_at_checked(at))
            .unwrap_or_default();
        // The parser has no other way to tell this error from bad syntax.
        if error.to_string().starts_with("recursion limit") {
            return Problem::new("json-too-deep").with("most", MAX_DEPTH);
        }
        let code = match curly_quote(line, before.len()) {
            Some(_) => "json-curly-quote",
            None if error.is_eof() => "json-cut-short",
            None => "json",
        };
        let column = before.chars().count() + 1;
        Problem::new(code).with("line", error.line()).with("column", column).with("near", clip(near))
    })
}

/// A value and where it stands in its document.
#[derive(Clone)]
pub struct Field<'a> {
    pub value: &'a Value,
    path: String,
}

impl<'a> Field<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self { value, path: String::new() }
    }

    pub fn problem(&self, code: &str) -> Problem {
        let path = if self.path.is_empty() { "JSON" } else { &self.path };
        Problem::new(code).with("field", path).with("value", clip(&self.value.to_string()))
    }

    fn child(&self, name: &str, value: &'a Value) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self { value, path: [&self.path, dot, &clip(name)].concat() }
    }

    /// Insists on an object with no other fields than these.
    pub fn only(&self, allowed: &[&str]) -> Result<(), Problem> {
        match self.members()?.into_iter().find(|(name, _)| !allowed.contains(name)) {
            Some((_, field)) => Err(field.problem("unknown-field").with("allowed", allowed.join(", "))),
            None => Ok(()),
        }
    }

    pub fn members(&self) -> Result<Vec<(&'a str, Self)>, Problem> {
        let object = self.value.as_object().ok_or_else(|| self.problem("not-object"))?;
        Ok(object.iter().map(|(name, value)| (name.as_str(), self.child(name, value))).collect())
    }

    pub fn get(&self, name: &str) -> Option<Self> {
        self.value.get(name).map(|value| self.child(name, value))
    }

    pub fn required(&self, name: &str) -> Result<Self, Problem> {
        if !self.value.is_object() {
            return Err(self.problem("not-object"));
        }
        self.get(name).ok_or_else(|| self.child(name, &Value::Null).problem("missing-field"))
    }

    /// Reads a field that may be absent.
    pub fn or<T>(&self, name: &str, absent: T, read: fn(&Self) -> Result<T, Problem>) -> Result<T, Problem> {
        self.get(name).map_or(Ok(absent), |field| read(&field))
    }

    pub fn items(&self, most: usize) -> Result<Vec<Self>, Problem> {
        let items = self.value.as_array().ok_or_else(|| self.problem("not-list"))?;
        if items.len() > most {
            let problem = Problem::new("too-many").with("field", &self.path);
            return Err(problem.with("count", items.len()).with("most", most));
        }
        let item = |(index, value)| Self { value, path: format!("{}[{index}]", self.path) };
        Ok(items.iter().enumerate().map(item).collect())
    }

    pub fn text(&self) -> Result<&'a str, Problem> {
        self.value.as_str().ok_or_else(|| self.problem("not-text"))
    }

    pub fn flag(&self) -> Result<bool, Problem> {
        self.value.as_bool().ok_or_else(|| self.problem("not-flag"))
    }

    pub fn whole(&self, least: u64, most: u64) -> Result<u64, Problem> {
        let whole = |number: &f64| number.fract() == 0.0 && (least as f64..=most as f64).contains(number);
        let number = self.value.as_f64().filter(whole).map(|number| number as u64);
        number.ok_or_else(|| self.problem("not-whole").with("least", least).with("most", most))
    }

    /// The index of this text among `names`.
    pub fn one_of(&self, names: &[&str]) -> Result<usize, Problem> {
        let index = names.iter().position(|name| self.value.as_str() == Some(name));
        index.ok_or_else(|| self.problem("not-one-of").with("allowed", names.join(", ")))
    }

    pub fn named<T: Named>(&self) -> Result<T, Problem> {
        Ok(T::ALL[self.one_of(T::NAMES)?])
    }
}
