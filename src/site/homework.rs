//! A shorter lesson, made of the pieces that a teacher picked and challenges of their own.

use super::fingerprint;
use crate::challenge::Challenge;
use crate::lesson::{Kind, Lesson, Piece};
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

    fn keeps(&self, key: &str) -> bool {
        match *key.split('.').collect::<Vec<_>>() {
            ["piece", _, "hint", ..] if !self.hints => false,
            ["piece", id, ..] => self.pieces.iter().any(|picked| picked == id),
            _ => true,
        }
    }

    /// In every language, with the one that it opens in first.
    pub fn in_languages(&self, whole: &[Lesson]) -> Vec<Lesson> {
        let mut lessons: Vec<_> = whole.iter().map(|lesson| self.from(lesson)).collect();
        lessons.sort_by_key(|lesson| !lesson.pins_language);
        lessons
    }

    /// One part, with every piece on its main path. Its id keeps its progress apart from the lesson's.
    pub fn from(&self, whole: &Lesson) -> Lesson {
        let pins_language = self.language == whole.language;
        let mut lesson =
            Lesson { hints: self.hints, solutions: self.solutions, pins_language, ..whole.clone() };
        lesson.pieces.retain(|piece| self.pieces.contains(&piece.id));
        lesson.words.0.retain(|key, _| self.keeps(key));
        let mut say = |key: String, text: &str| lesson.words.0.insert(key, text.into());
        let title = Some(self.title.trim())
            .filter(|title| !title.is_empty())
            .unwrap_or(whole.words.get("site.title"));
        say("site.title".into(), title);
        say(["part.", PART, ".title"].concat(), title);
        for own in &self.own {
            let piece =
                Piece { id: own_id(own), kind: Kind::Challenge, challenge: own.json(), ..Piece::default() };
            say(piece.key("title"), crate::figure::challenge::own_title(&whole.words, own));
            say(piece.key("intro"), &crate::figure::challenge::own_text(own).0);
            lesson.pieces.push(piece);
        }
        for piece in &mut lesson.pieces {
            (piece.part, piece.main) = (PART.into(), true);
        }
        let ids = lesson.pieces.iter().map(|piece| piece.id.as_bytes());
        lesson.id = [&whole.id, "-", &fingerprint(ids.chain([self.title.as_bytes()]))].concat();
        lesson
    }
}
