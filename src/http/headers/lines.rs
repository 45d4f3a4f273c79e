//! Takes away what a terminal, curl or Markdown has put around the lines of a paste.

use super::paste::{field, is_common, status_line};

/// Without a terminal's colours and links, or curl's progress meter.
fn plain(line: &str) -> String {
    let after_meter = line.rfind("--:--").and_then(|at| Some(at + line[at..].find("HTTP/")?));
    let line = after_meter.filter(|_| !line.contains('<')).map_or(line, |at| &line[at..]);
    let mut runs = line.split('\u{1b}');
    let mut text = runs.next().unwrap_or_default().to_owned();
    for run in runs {
        text += match run.split_at_checked(1) {
            Some(("[", rest)) => {
                rest.split_once(|end: char| end.is_ascii_alphabetic()).map_or("", |split| split.1)
            }
            Some(("\\", rest)) => rest,
            _ => "",
        };
    }
    text.trim_matches(|edge: char| edge.is_whitespace() || edge == '\u{feff}').replace('\u{a0}', " ")
}

/// Of `curl -v`, only the marked lines count. Its progress meter can run into the first.
pub fn unmarked(lines: &[String]) -> Vec<&str> {
    let is_answer =
        |line: &str| line.strip_prefix("< ").and_then(field).is_some_and(|field| is_common(field.0));
    let first =
        lines.iter().find(|line| status_line(line).is_some() || line.contains("< HTTP/") || is_answer(line));
    if first.is_none_or(|line| status_line(line).is_some()) {
        return lines.iter().map(|line| line.strip_prefix('>').unwrap_or(line).trim_start()).collect();
    }
    let marked = lines
        .iter()
        .filter_map(|line| line.find("< HTTP/").map(|at| &line[at + 1..]).or(line.strip_prefix(['<', '>'])));
    marked
        .filter(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace))
        .map(str::trim_start)
        .collect()
}

/// Without a quote's marks around curl's own, a list's bullet, a table's bars, bold type or backticks.
fn without_markdown(line: &str) -> String {
    let mut line = line;
    while let Some(quoted) =
        line.strip_prefix('>').map(str::trim_start).filter(|rest| rest.starts_with(['<', '>', '*', '`']))
    {
        line = quoted;
    }
    let cells =
        line.strip_prefix('|').and_then(|row| row.strip_suffix('|')).map(|row| row.replacen('|', "\t", 1));
    let line = cells.as_deref().unwrap_or(line).replace('`', "").replace("**", "");
    line.trim().trim_start_matches("- ").trim_start_matches("• ").to_owned()
}

pub fn is_fence(line: &str) -> bool {
    line.trim_start_matches(['>', ' ']).starts_with("```")
}

pub fn cleaned(text: &str) -> Vec<String> {
    let lines = text.lines().flat_map(|line| line.trim_end().split('\r')).filter(|line| !is_fence(line));
    lines.map(|line| without_markdown(&plain(line))).collect()
}
