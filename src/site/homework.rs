//! A shorter lesson, made of the pieces that a teacher picked and challenges of their own.

use super::fingerprint;
use crate::challenge::Challenge;
use crate::lesson::{Chapter, Kind, Lesson, Piece};
use serde_json::{Value, json};

const PART: &str = "homework";
/// With every piece of the lesson, this many still fit in the 4,096 characters that an LMS stores.
pub const MOST_OWN: usize = 40;

#[derive(Clone, Debug, Default, PartialEq)]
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

/// What a teacher's challenge is known by in a learner's progress.
pub fn own_id(challenge: &Challenge) -> String {
    ["own-", &fingerprint([challenge.json().to_string().as_bytes()])].concat()
}

impl Homework {
    /// What the teacher has picked so far.
    pub fn draft(&self) -> Value {
        let own: Value = self.own.iter().map(Challenge::json).collect();
        json!({ "title": self.title, "pieces": self.pieces, "own": own, "hints": self.hints, "solutions": self.solutions })
    }

    /// Null gives an empty one.
    pub fn from_draft(draft: &Value) -> Self {
        let items = |name: &str| draft[name].as_array().into_iter().flatten();
        Self {
            title: draft["title"].as_str().unwrap_or_default().into(),
            pieces: items("pieces").filter_map(Value::as_str).map(String::from).collect(),
            own: items("own").filter_map(|json| Challenge::read(json).ok()).collect(),
            hints: draft["hints"] != false,
            solutions: draft["solutions"] != false,
            language: String::new(),
        }
    }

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
        lessons.sort_by_key(|lesson| !lesson.pins_language);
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
        path.extend(self.own.iter().map(own_id));
        lesson.chapters = vec![Chapter { id: PART.into(), main: path, ..Chapter::default() }];
        lesson.routes.clear();
        let mut say = |key: String, text: &str| lesson.words.0.insert(key, text.into());
        let title = Some(self.title.trim())
            .filter(|title| !title.is_empty())
            .unwrap_or(whole.words.get("site.title"));
        say("site.title".into(), title);
        say(["part.", PART, ".title"].concat(), title);
        say(["chapter.", PART, ".title"].concat(), title);
        for own in &self.own {
            let piece =
                Piece { id: own_id(own), kind: Kind::Challenge, challenge: own.json(), ..Piece::default() };
            say(piece.key("title"), crate::figure::challenge::own_title(&whole.words, own));
            say(piece.key("intro"), &crate::figure::challenge::own_text(own).0);
            lesson.pieces.push(piece);
        }
        for piece in &mut lesson.pieces {
            (piece.part, piece.main, piece.added) = (PART.into(), true, false);
        }
        // Only what was ticked names it, so a piece that comes along changes nothing.
        let ids: Vec<_> = picked().map(|piece| piece.id.clone()).chain(self.own.iter().map(own_id)).collect();
        lesson.id =
            [&whole.id, "-", &fingerprint(ids.iter().chain([&self.title]).map(String::as_bytes))].concat();
        lesson
    }
}
