//! What the page's scripts know of the lesson before anything is fetched. `outline.js` declares the same shape.

use super::views;
use crate::lesson::Lesson;
use crate::model::Named;
use serde_json::{Value, json};

pub fn outline(lesson: &Lesson) -> Value {
    let mut pieces = Vec::new();
    for chapter in &lesson.chapters {
        for piece in lesson.listed(chapter.ids()) {
            let is_deeper = chapter.deeper.contains(&piece.id);
            let mut entry = json!({
                "id": piece.id,
                "kind": piece.kind().name(),
                "chapter": chapter.anchor(),
                "task": piece.can_be_done().then_some(&piece.id),
                "graded": piece.is_graded(),
                "deeper": is_deeper,
                "path": !is_deeper && !chapter.extra,
                "partsPath": piece.main && !piece.added,
                "earlierPath": lesson.earlier_path.contains(&piece.id),
                "since": piece.since.or(piece.added.then_some(2)),
                "needs": (!piece.needs.is_empty()).then_some(&piece.needs),
            });
            entry
                .as_object_mut()
                .into_iter()
                .for_each(|fields| fields.retain(|_, value| !value.is_null() && *value != false));
            pieces.push(entry);
        }
    }
    let lists = lesson
        .lists()
        .into_iter()
        .map(|(name, list)| (name, Value::from_iter(list.iter().map(|piece| piece.id.clone()))));
    let tasks = |ids| {
        Vec::from_iter(lesson.listed(ids).filter(|piece| piece.can_be_done()).map(|piece| piece.id.as_str()))
    };
    let earlier = Value::from_iter(lesson.earlier_lists.iter().map(|(name, ids)| (name, tasks(ids))));
    json!({ "earlierLists": earlier, "pieces": pieces, "lists": Value::from_iter(lists), "views": views::names(lesson) })
}
