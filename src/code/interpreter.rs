//! Runs JavaScript in QuickJS. This file and `prelude.js` are all that the checker knows of the language.

use super::protocol::{Input, Output, Thrown};
use crate::wire::{Problem, clip};
use rquickjs::context::{EvalOptions, intrinsic};
use rquickjs::function::IntoArgs;
use rquickjs::{Context, Ctx, FromJs, Function, Module, Object, Runtime, WriteOptions};
use std::cell::Cell;
use std::rc::Rc;
use std::sync::OnceLock;
use std::time::Duration;

pub const MOST_SOURCE_BYTES: usize = 64_000;
const MOST_MEMORY: usize = 16 << 20;
const MOST_STACK: usize = 192 << 10;
/// QuickJS asks whether to go on after every 10,000 jumps and calls.
const MOST_POLLS: u32 = 200;
/// A few steps can each be slow, such as sorting a long list in a loop.
const MOST_TIME: Duration = Duration::from_millis(1_000);
const MOST_OUTPUT_BYTES: usize = 1 << 20;

/// The language without what could differ between replays, such as `performance` and `WeakRef`.
type Language = (
    intrinsic::Date,
    intrinsic::Eval,
    intrinsic::RegExpCompiler,
    intrinsic::RegExp,
    intrinsic::Json,
    intrinsic::Proxy,
    intrinsic::MapSet,
    intrinsic::TypedArrays,
    intrinsic::Promise,
);

/// What the present step may still spend.
#[derive(Clone, Copy)]
struct Budget {
    polls: u32,
    /// It is set at the first poll, since most steps end before that.
    deadline: Option<web_time::Instant>,
}

const WHOLE_BUDGET: Budget = Budget { polls: MOST_POLLS, deadline: None };

/// One running copy of a program, with its own variables.
pub struct Instance {
    context: Context,
    budget: Rc<Cell<Budget>>,
}

fn call_host<'js, T: FromJs<'js>>(
    js: &Ctx<'js>,
    name: &str,
    args: impl IntoArgs<'js>,
) -> rquickjs::Result<T> {
    js.globals().get::<_, Object>("__host")?.get::<_, Function>(name)?.call(args)
}

fn load_prelude(js: &Ctx) -> rquickjs::Result<()> {
    static BYTECODE: OnceLock<Vec<u8>> = OnceLock::new();
    let bytecode = BYTECODE.get_or_init(|| {
        let compiled = Module::declare(js.clone(), "prelude", include_str!("prelude.js"));
        compiled.and_then(|module| module.write(WriteOptions::default())).expect("the prelude compiles")
    });
    // SAFETY: this same interpreter wrote these bytes, from our own source.
    unsafe { Module::load(js.clone(), bytecode) }?.eval().map(|_| ())
}

fn at_line(code: &str, line: u32) -> Problem {
    Problem::new(code).with("line", line)
}

/// The interpreter's limits reach a program as errors, but they end the check.
pub fn limit_reached(Thrown { name, message, line }: &Thrown) -> Option<Problem> {
    let code = match (name.as_str(), message.as_str()) {
        ("InternalError", "interrupted") => "code.endless",
        ("RangeError" | "InternalError", "Maximum call stack size exceeded" | "stack overflow") => {
            "code.recursion"
        }
        ("InternalError", _) | ("RangeError", "invalid string length" | "list too long") => "code.memory",
        // With no memory left for an error, QuickJS throws null.
        (_, "null") if *line == 0 => "code.memory",
        _ => return None,
    };
    Some(at_line(code, *line))
}

impl Instance {
    /// Runs the program's top level. Copies with the same seed get the same random values.
    pub fn new(source: &str, seed: u32) -> Result<Self, Problem> {
        if source.len() > MOST_SOURCE_BYTES {
            return Err(Problem::new("code.too-large").with("most", MOST_SOURCE_BYTES / 1_000));
        }
        let no_memory = |_| at_line("code.memory", 0);
        let (runtime, budget) = (Runtime::new().map_err(no_memory)?, Rc::new(Cell::new(WHOLE_BUDGET)));
        runtime.set_memory_limit(MOST_MEMORY);
        runtime.set_max_stack_size(MOST_STACK);
        let left = budget.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || {
            let (Budget { polls, deadline }, now) = (left.get(), web_time::Instant::now());
            let deadline = deadline.unwrap_or(now + MOST_TIME);
            left.set(Budget {
                polls: if now > deadline { 0 } else { polls.saturating_sub(1) },
                deadline: Some(deadline),
            });
            left.get().polls == 0
        })));
        runtime.set_host_promise_rejection_tracker(Some(Box::new(|js, promise, reason, is_handled| {
            _ = call_host::<()>(&js, "rejected", (promise, reason, is_handled));
        })));
        let instance = Self { context: Context::custom::<Language>(&runtime).map_err(no_memory)?, budget };
        instance.run(
            |js| {
                load_prelude(js)?;
                call_host::<()>(js, "seed", (seed,))?;
                let mut options = EvalOptions::default();
                (options.strict, options.filename) = (false, Some("program.js".into()));
                js.eval_with_options::<(), _>(source, options)
            },
            source,
        )?;
        Ok(instance)
    }

    /// Tells the program one thing, and gives all that it does until it waits again.
    pub fn receive(&self, input: &Input) -> Result<Vec<Output>, Problem> {
        let json = serde_json::to_string(input).expect("an input is plain data");
        self.run(|js| call_host::<()>(js, "receive", (json,)), "")?;
        let done: String = self.run(|js| call_host(js, "drain", ()), "")?;
        if done.len() > MOST_OUTPUT_BYTES {
            return Err(at_line("code.memory", 0));
        }
        serde_json::from_str(&done).map_err(|error| Problem::new("code.unreadable").with("reason", error))
    }

    /// Runs `act` and then every promise callback that is due.
    fn run<T>(&self, act: impl FnOnce(&Ctx) -> rquickjs::Result<T>, source: &str) -> Result<T, Problem> {
        self.budget.set(WHOLE_BUDGET);
        self.context.with(|js| {
            let result = act(&js).map_err(|error| self.problem(&js, &error, source))?;
            let jobs = js.drain_jobs().map_err(|failed| {
                failed.into_value(&js).map_or_else(|error| error, |thrown| js.throw(thrown))
            });
            jobs.map_err(|error| self.problem(&js, &error, source))?;
            if self.budget.get().polls == 0 { Err(at_line("code.endless", 0)) } else { Ok(result) }
        })
    }

    fn problem(&self, js: &Ctx, error: &rquickjs::Error, source: &str) -> Problem {
        let is_spent = self.budget.replace(WHOLE_BUDGET).polls == 0;
        let described =
            error.is_exception().then(|| call_host::<String>(js, "describe", (js.catch(),)).ok()).flatten();
        let Some(thrown) = described.and_then(|json| serde_json::from_str::<Thrown>(&json).ok()) else {
            return match error {
                rquickjs::Error::Exception => {
                    at_line(if is_spent { "code.endless" } else { "code.memory" }, 0)
                }
                _ => Problem::new("code.unreadable").with("reason", error),
            };
        };
        let line =
            source.lines().nth((thrown.line as usize).saturating_sub(1)).unwrap_or_default().trim_start();
        let is_module_line =
            ["import ", "export ", "module.exports"].iter().any(|start| line.starts_with(start))
                || line.contains("require(");
        let code = match thrown.name.as_str() {
            _ if is_module_line => "code.module",
            "SyntaxError" => "code.syntax",
            _ => "code.at-top",
        };
        limit_reached(&thrown)
            .unwrap_or_else(|| at_line(code, thrown.line).with("reason", clip(&thrown.message)))
    }
}

/// QuickJS asks its host for the time. The prelude's clock stands still, and so does this one.
#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
extern "C" fn __rquickjs_host_now_us() -> f64 {
    0.0
}
