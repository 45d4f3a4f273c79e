//! The `cache-lesson` command.

use crate::artifact;
use crate::check::{Cap, check};
use crate::code;
use crate::diagnosis::diagnose_text;
use crate::http::headers;
use crate::lesson::Lesson;
use crate::run::Run;
use crate::site::content::{self, Fault, labels};
use crate::site::{self, Engine, package};
use crate::wire::{Document, MAX_BYTES, Problem, Report, decode, play_text};
use crate::words::Words;
use clap::{Arg, ArgMatches, Command, value_parser};
use serde::Serialize;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const BAD_INPUT: u8 = 2;

macro_rules! built_in_runs {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../www/lesson/runs/", $name, ".json")))),+] };
}
const ARTIFACT_RUNS: [(&str, &str); 6] = built_in_runs!(
    "miss-then-hit",
    "update",
    "late-fill",
    "late-fill-unguarded",
    "cache-error",
    "both-unavailable"
);

fn interface(words: &Words) -> Command {
    let help = |name: &str| words.of("help", name).to_owned();
    let command = |name: &'static str| Command::new(name).about(help(name));
    let path = |name: &'static str| Arg::new(name).help(help(name)).value_parser(value_parser!(PathBuf));
    let folder = |name: &'static str| path(name).long(name).value_name("FOLDER").required(true);
    let max_states = |cap: Cap| {
        let count = Arg::new("max-states").long("max-states").value_name("COUNT").help(help("max-states"));
        count.value_parser(value_parser!(u64).range(1..)).default_value(cap.states.to_string())
    };
    command("cache-lesson")
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(help("exit-status"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(command("play").arg(path("FILE").required(true)))
        .subcommand(command("check").args([path("FILE").required(true), max_states(Cap::COMMAND)]))
        .subcommand(command("check-code").args([
            path("PROGRAM").required(true),
            path("TRIALS").required(true),
            path("reference").long("reference").value_name("PROGRAM"),
            max_states(code::Options::COMMAND.cap),
        ]))
        .subcommand(command("diagnose").arg(path("FILE").required(true)))
        .subcommand(command("headers").arg(path("FILE").help(help("headers-file")).required(true)))
        .subcommand(command("artifact"))
        .subcommands(
            ["site", "package"].map(|name| command(name).args(["lesson", "engine", "out"].map(folder))),
        )
}

pub fn main() -> ExitCode {
    let words = labels::of_command();
    let matches = interface(&words).get_matches();
    let outcome = match matches.subcommand() {
        Some(("play", args)) => input(args).and_then(|text| print(&Report::of(&play_text(&text)?))),
        Some(("check", args)) => print_verdicts(args, &words),
        Some(("check-code", args)) => print_code_verdicts(args),
        Some(("diagnose", args)) => input(args)
            .and_then(|text| print(&diagnose_text(&text, &|group, name| words.of(group, name).into())?)),
        Some(("headers", args)) => print_headers(args, &words),
        Some(("site", args)) => build(args, &words, site::files),
        Some(("package", args)) => build(args, &words, packages),
        _ => print(&built_in_artifact(&words)),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            eprintln!("cache-lesson: {}", code::present::worded(&words, &problem));
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn path<'a>(args: &'a ArgMatches, name: &str) -> &'a Path {
    args.get_one::<PathBuf>(name).expect("clap requires it")
}

fn io_problem(code: &str, path: &Path, error: io::Error) -> Problem {
    Problem::new(code).with("file", path.display()).with("reason", error)
}

fn input(args: &ArgMatches) -> Result<String, Problem> {
    read_within(path(args, "FILE"), MAX_BYTES, Problem::new("too-large"))
}

/// Reads no further than the limit, so an endless input is refused too.
fn read_within(file: &Path, most: usize, refusal: Problem) -> Result<String, Problem> {
    decode(&bytes_within(file, most, refusal)?)
}

fn bytes_within(file: &Path, most: usize, refusal: Problem) -> Result<Vec<u8>, Problem> {
    let unreadable = |error| io_problem("unreadable", file, error);
    let reader: Box<dyn Read> = match file.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(std::fs::File::open(file).map_err(unreadable)?),
    };
    let mut bytes = Vec::new();
    reader.take(most as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() > most {
        return Err(refusal);
    }
    Ok(bytes)
}

fn print(value: &impl Serialize) -> Result<(), Problem> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let written = serde_json::to_writer_pretty(&mut out, value).map_err(io::Error::from);
    match written.and_then(|()| writeln!(out)).and_then(|()| out.flush()) {
        // A reader such as `head` that has seen enough is no failure.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(io_problem("unwritable", "-".as_ref(), error))
        }
        _ => Ok(()),
    }
}

fn cap(args: &ArgMatches) -> Cap {
    let most = *args.get_one::<u64>("max-states").expect("it has a default");
    Cap { states: most.try_into().unwrap_or(usize::MAX), ..Cap::COMMAND }
}

fn print_verdicts(args: &ArgMatches, words: &Words) -> Result<(), Problem> {
    print(&check(&play_text(&input(args)?)?, cap(args), words.samples()).json())
}

fn print_code_verdicts(args: &ArgMatches) -> Result<(), Problem> {
    // UTF-16 takes up to twice the bytes. The checker measures the text itself.
    let too_large = || Problem::new("code.too-large").with("most", code::MOST_SOURCE_BYTES / 1_000);
    let program = |file: &Path| read_within(file, 2 * code::MOST_SOURCE_BYTES + 2, too_large());
    let (source, reference) = (
        program(path(args, "PROGRAM"))?,
        args.get_one::<PathBuf>("reference").map(|file| program(file)).transpose()?,
    );
    let trials =
        Document::Trials.parse(&read_within(path(args, "TRIALS"), MAX_BYTES, Problem::new("too-large"))?)?;
    let options = code::Options { cap: cap(args), ..code::Options::COMMAND };
    print(&code::Check::new(&source, reference.as_deref(), &trials, options)?.finish()?.json())
}

fn print_headers(args: &ArgMatches, words: &Words) -> Result<(), Problem> {
    let bytes = bytes_within(path(args, "FILE"), headers::MOST_BYTES, Problem::new("headers.too-large"))?;
    // The body may be in any encoding, or be no text at all. Each of its bad bytes takes one character.
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace('\u{fffd}', "?");
    print(&headers::read(&text)?.report(words))
}

fn built_in_artifact(words: &Words) -> serde_json::Value {
    let play = |name: &str| -> Run {
        let text = ARTIFACT_RUNS.iter().find(|run| run.0 == name).map_or("", |run| run.1);
        play_text(text).expect("the artifact's runs are built in")
    };
    let findings = artifact::findings(&play, &|name| words.of("artifact-text", name).into());
    artifact::document(&findings.expect("the artifact's runs take its steps"))
}

fn packages(lessons: &[Lesson], engine: &Engine) -> Vec<site::File> {
    vec![
        ("cache-lesson-site.zip".into(), package::site(lessons, engine)),
        ("cache-lesson.html".into(), package::one_file(lessons, engine)),
        ("cache-lesson-scorm.zip".into(), package::scorm(lessons, engine)),
    ]
}

fn build(
    args: &ArgMatches,
    words: &Words,
    files: fn(&[Lesson], &Engine) -> Vec<site::File>,
) -> Result<(), Problem> {
    let folder = path(args, "lesson");
    let tell = |Fault { place: (file, line), .. }: &Fault, message: String| {
        eprintln!("{}:{line}: {message}", folder.join(file).display());
    };
    let compiled = content::compile(folder).map_err(|faults| {
        faults.iter().for_each(|fault| tell(fault, words.problem(&fault.problem)));
        Problem::new("content.count").with("count", faults.len())
    })?;
    for warning in &compiled.warnings {
        tell(warning, words.fill("error.content.warning", &[("what", &words.problem(&warning.problem))]));
    }
    write_files(path(args, "out"), files(&compiled.lessons, &Engine::read(path(args, "engine"))?))
}

fn write_files(folder: &Path, files: Vec<site::File>) -> Result<(), Problem> {
    files.into_iter().try_for_each(|(name, bytes)| {
        let file = folder.join(name);
        let written = std::fs::create_dir_all(file.parent().unwrap_or(folder))
            .and_then(|()| std::fs::write(&file, bytes));
        written.map_err(|error| io_problem("unwritable", &file, error))
    })
}
