//! Named lists of pieces: chapters, parts and routes. Embeds, playlists and homework are made from them.

use super::{Kind, Lesson, Piece};
use serde::Serialize;

/// Its text is in the words, under `chapter.ID`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub id: String,
    pub main: Vec<String>,
    #[serde(default)]
    pub deeper: Vec<String>,
    /// It comes after the lesson's finish.
    #[serde(default)]
    pub extra: bool,
}

impl Chapter {
    pub fn key(&self, path: &str) -> String {
        ["chapter.", &self.id, ".", path].concat()
    }

    pub fn anchor(&self) -> String {
        ["chapter-", &self.id].concat()
    }

    pub fn ids(&self) -> impl Iterator<Item = &String> {
        self.main.iter().chain(&self.deeper)
    }
}

impl Lesson {
    pub fn listed<'a>(
        &'a self,
        ids: impl IntoIterator<Item = &'a String>,
    ) -> impl Iterator<Item = &'a Piece> {
        ids.into_iter().filter_map(|id| self.piece(id))
    }

    pub fn in_reading_order(&self) -> impl Iterator<Item = &Piece> {
        self.listed(self.chapters.iter().flat_map(Chapter::ids))
    }

    pub fn levels(&self) -> Vec<&Piece> {
        self.in_reading_order().filter(|piece| piece.kind == Kind::Challenge).collect()
    }

    /// The practice part without its notes, and with the other parts' questions before its summary.
    pub fn questions(&self) -> Vec<&Piece> {
        let (mut list, others): (Vec<_>, Vec<_>) =
            self.pieces.iter().partition(|piece| piece.part == "practice");
        list.retain(|piece| piece.kind != Kind::Notes);
        let end = list.iter().position(|piece| piece.kind == Kind::Summary).unwrap_or(list.len());
        list.splice(
            end..end,
            others.into_iter().filter(|piece| matches!(piece.kind, Kind::Choice | Kind::Open)),
        );
        list
    }

    /// The names of the lists that a piece is in.
    pub fn lists_of(&self, piece: &Piece) -> Vec<String> {
        let chapter = self.chapters.iter().filter(|chapter| chapter.ids().any(|id| *id == piece.id));
        let routes = self.routes.iter().filter(|route| route.1.contains(&piece.id));
        let is_question = self.questions().contains(&piece);
        let lists =
            [["part-", &piece.part].concat()].into_iter().chain(is_question.then(|| "questions".into()));
        lists
            .chain(chapter.map(Chapter::anchor))
            .chain(routes.map(|route| ["route-", &route.0].concat()))
            .collect()
    }

    /// Reading, at a learner's pace, and then doing.
    pub fn minutes(&self, ids: &[String]) -> usize {
        const WORDS_A_MINUTE: usize = 200;
        const SECONDS_A_STEP: usize = 8;
        let seconds = |piece: &Piece| {
            let prefix = piece.key("");
            let is_read = |key: &str| {
                key.starts_with(&prefix)
                    && ![".field.", ".hint.", ".evidence"].iter().any(|name| key.contains(name))
            };
            let texts = self.words.0.keys().filter(|key| is_read(key)).map(|key| self.words.get(key));
            let words: usize = texts.map(|text| text.split(' ').count()).sum();
            let doing = match piece.kind {
                Kind::Prose | Kind::Checklist | Kind::Summary | Kind::Notes => 0,
                Kind::Scenario => SECONDS_A_STEP * piece.steps.len(),
                Kind::Choice => 20,
                Kind::Traffic | Kind::Recipes | Kind::Headers => 60,
                _ => 150,
            };
            words * 60 / WORDS_A_MINUTE + doing
        };
        self.listed(ids).map(seconds).sum::<usize>().div_ceil(60)
    }
}
