//! A shorter lesson, made of the pieces that a teacher picked and challenges of their own.

#[cfg(feature = "app")]
pub mod view;

use crate::lesson::Challenge;
use crate::lesson::{Chapter, Content, Lesson, Piece};
use crate::wire::fingerprint;
use serde::{Deserialize, Serialize};

const PART: &str = "homework";
/// With every piece of the lesson, this many still fit in the 4,096 characters that an LMS stores.
pub const MOST_OWN: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Homework {
    /// Empty for the lesson's own.
    pub title: String,
    pub pieces: Vec<String>,
    pub own: Vec<Challenge>,
    pub hints: bool,
    pub solutions: bool,
    /// The language that it opens in. Empty to follow the learner's browser.
    pub language: String,
}

impl Default for Homework {
    fn default() -> Self {
        Self {
            title: String::new(),
            pieces: Vec::new(),
            own: Vec::new(),
            hints: true,
            solutions: true,
            language: String::new(),
        }
    }
}

impl Homework {
    fn keeps(&self, lesson: &Lesson, key: &str) -> bool {
        match *key.split('.').collect::<Vec<_>>() {
            ["piece", _, "hint", ..] if !self.hints => false,
            ["piece", id, ..] => lesson.piece(id).is_some(),
            _ => true,
        }
    }

    /// In every language, with the one that it opens in first.
    pub fn in_languages(&self, whole: &[Lesson]) -> Vec<Lesson> {
        let mut lessons: Vec<_> = whole.iter().map(|lesson| self.from(lesson)).collect();
        crate::model::sort_few(&mut lessons, |lesson| !lesson.pins_language);
        lessons
    }

    /// One chapter, with every piece on its main path. Its id keeps its progress apart from the lesson's.
    pub fn from(&self, whole: &Lesson) -> Lesson {
        let pins_language = self.language == whole.language;
        let mut lesson =
            Lesson { hints: self.hints, solutions: self.solutions, pins_language, ..whole.clone() };
        let picked = || whole.pieces.iter().filter(|piece| self.pieces.contains(&piece.id));
        lesson
            .pieces
            .retain(|piece| picked().any(|each| each.id == piece.id || each.needs.contains(&piece.id)));
        lesson.words.0 =
            whole.words.0.clone().into_iter().filter(|(key, _)| self.keeps(&lesson, key)).collect();
        let mut path: Vec<_> = lesson.in_reading_order().map(|piece| piece.id.clone()).collect();
        path.extend(self.own.iter().map(Challenge::own_id));
        lesson.chapters = vec![Chapter { id: PART.into(), main: path, ..Chapter::default() }];
        lesson.routes.clear();
        lesson.earlier_path.clear();
        lesson.earlier_lists.clear();
        let mut say = |key: String, text: &str| lesson.words.0.insert(key, text.into());
        let title = Some(self.title.trim())
            .filter(|title| !title.is_empty())
            .unwrap_or(whole.words.get("site.title"));
        say("site.title".into(), title);
        say(["part.", PART, ".title"].concat(), title);
        say(["chapter.", PART, ".title"].concat(), title);
        for own in &self.own {
            let piece =
                Piece { id: own.own_id(), content: Content::Challenge(own.clone()), ..Piece::default() };
            say(piece.key("title"), crate::challenge::figure::own_title(&whole.words, own));
            say(piece.key("intro"), &crate::challenge::figure::own_text(own).0);
            lesson.pieces.push(piece);
        }
        for piece in &mut lesson.pieces {
            (piece.part, piece.main, piece.added, piece.since) = (PART.into(), true, false, None);
        }
        // Only what was ticked names it, so a piece that comes along changes nothing.
        let ids: Vec<_> =
            picked().map(|piece| piece.id.clone()).chain(self.own.iter().map(Challenge::own_id)).collect();
        lesson.id =
            [&whole.id, "-", &fingerprint(ids.iter().chain([&self.title]).map(String::as_bytes))].concat();
        lesson
    }
}
