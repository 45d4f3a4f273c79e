//! Puts wrong and right code under each item of a checklist. Both come from an exercise that the build has checked.

use crate::lesson::{Content, Edit, Exercise, Lesson};
use crate::markup::highlighted;
use maud::{Markup, PreEscaped, html};

/// The lines of `code` that `other` lacks, with one line on each side of them.
fn differing(code: &str, other: &str) -> String {
    let (lines, changed) = (Vec::from_iter(code.lines()), Edit::between("", false, code, other).lines);
    let shown = &lines[changed.start.saturating_sub(1)..lines.len().min(changed.end + 1)];
    shown.join("\n").trim_matches('\n').into()
}

/// A fix is shown against the starting code, and so is a wrong edit.
fn pair(exercise: &Exercise, edit: &str) -> Option<[String; 2]> {
    let bit = exercise.edits.iter().position(|each| each.id == edit)?;
    let (start, edited) = (&exercise.start, &exercise.code_with(1 << bit));
    let (wrong, right) = if exercise.edits[bit].is_fix { (start, edited) } else { (edited, start) };
    Some([differing(wrong, right), differing(right, wrong)])
}

/// An item names its code with a link to an exercise, whose title is the id of an edit.
fn code_for(lesson: &Lesson, item: &str) -> Option<(String, Markup)> {
    let (before, after) = item.split_once("\" title=\"")?;
    let (id, edit) = (before.rsplit_once("href=\"#")?.1, after.split_once('"')?.0);
    let Content::Exercise(exercise) = &lesson.piece(id)?.content else { return None };
    let (words, sides) = (&lesson.words, ["wrong", "right"].into_iter().zip(pair(exercise, edit)?));
    let fold = html! {
        details.fold.example {
            summary { (words.get("review.example")) }
            div.pair {
                @for (side, code) in sides {
                    div class=(side) { p.name { (words.of("review", side)) } pre lang="en" { (highlighted(&code)) } }
                }
            }
        }
    };
    Some((item.replacen(&format!(" title=\"{edit}\""), "", 1), fold))
}

pub fn with_code(lesson: &Lesson, checklist: &str) -> Markup {
    let item = |part: &str| match part.strip_suffix("</li>").and_then(|item| code_for(lesson, item)) {
        Some((item, fold)) if lesson.solutions => [&item, &fold.0, "</li>"].concat(),
        _ => part.into(),
    };
    PreEscaped(checklist.split_inclusive("</li>").map(item).collect())
}
