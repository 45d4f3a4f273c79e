//! The chapters, which must give every piece one place.

use super::structure::Outline;
use super::text::{Form, Texts};
use crate::lesson::{Chapter, Piece};
use crate::wire::Problem;

fn from_parts(pieces: &[Piece], texts: &mut Texts) -> Vec<Chapter> {
    let chapter = |part: &[Piece]| {
        let ids =
            |main| part.iter().filter(|piece| piece.main == main).map(|piece| piece.id.clone()).collect();
        let chapter = Chapter { id: part[0].part.clone(), main: ids(true), deeper: ids(false), extra: false };
        for name in ["title", "intro"] {
            let text = texts.words.0.get(&part[0].part_key(name)).cloned();
            texts.words.0.extend(text.map(|text| (chapter.key(name), text)));
        }
        chapter
    };
    pieces.chunk_by(|one, other| one.part == other.part).map(chapter).collect()
}

pub fn compile(outline: &Outline, pieces: &[Piece], texts: &mut Texts) -> Vec<Chapter> {
    let report =
        |code, id: &str| texts.source.report(&("lesson.toml".into(), 1), Problem::new(code).with("id", id));
    let placed = || outline.chapter.iter().flat_map(Chapter::ids);
    let named =
        placed().chain(outline.routes.values().flatten()).chain(pieces.iter().flat_map(|piece| &piece.needs));
    named
        .filter(|id| pieces.iter().all(|piece| piece.id != **id))
        .for_each(|id| report("content.unknown-piece", id));
    if outline.chapter.is_empty() {
        return from_parts(pieces, texts);
    }
    for piece in pieces.iter().filter(|piece| placed().filter(|id| **id == piece.id).count() != 1) {
        report("content.no-chapter", &piece.id);
    }
    texts.enter_file("chapters");
    for chapter in &outline.chapter {
        texts.take(&chapter.key("title"), Form::Plain, None);
        texts.take_if_present(&chapter.key("intro"), Form::Block, None);
    }
    outline.chapter.clone()
}
