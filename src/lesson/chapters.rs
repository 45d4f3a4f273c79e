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

    /// The piece to go on to. The main path stays on the main path, from one chapter into the next.
    pub fn piece_after(&self, id: &str) -> Option<&Piece> {
        let main = Vec::from_iter(self.chapters.iter().flat_map(|chapter| &chapter.main));
        let deeper = self.chapters.iter().map(|chapter| Vec::from_iter(&chapter.deeper));
        let next = [main]
            .into_iter()
            .chain(deeper)
            .find_map(|ids| ids.into_iter().skip_while(|each| *each != id).nth(1));
        self.piece(next?)
    }

    pub fn levels(&self) -> Vec<&Piece> {
        self.in_reading_order().filter(|piece| piece.is_level()).collect()
    }

    /// The practice part without its notes, and with the other parts' questions before its summary.
    pub fn questions(&self) -> Vec<&Piece> {
        let (mut list, others): (Vec<_>, Vec<_>) =
            self.pieces.iter().partition(|piece| piece.part == "practice");
        list.retain(|piece| piece.kind() != Kind::Notes);
        let end = list.iter().position(|piece| piece.kind() == Kind::Summary).unwrap_or(list.len());
        list.splice(
            end..end,
            others.into_iter().filter(|piece| matches!(piece.kind(), Kind::Choice | Kind::Open)),
        );
        list
    }

    /// Each list that an address or an embed can name, with its pieces in order.
    pub fn lists<'a>(&'a self) -> Vec<(String, Vec<&'a Piece>)> {
        let parts = self.parts().map(|part| {
            // A part of the first release keeps the order that it had there. Later ones follow the chapters.
            let pieces = match part.iter().all(|piece| piece.added) {
                true => {
                    // Pieces that were on the earlier path keep their order among themselves.
                    let is_own = |piece: &&Piece| piece.part == part[0].part;
                    let mut earlier = self.listed(&self.earlier_path).filter(is_own);
                    let place = |piece: &'a Piece| {
                        self.earlier_path
                            .contains(&piece.id)
                            .then(|| earlier.next())
                            .flatten()
                            .unwrap_or(piece)
                    };
                    self.in_reading_order().filter(is_own).map(place).collect()
                }
                false => part.iter().collect(),
            };
            (["part-", &part[0].part].concat(), pieces)
        });
        let chapters =
            self.chapters.iter().map(|chapter| (chapter.anchor(), self.listed(chapter.ids()).collect()));
        let routes =
            self.routes.iter().map(|(name, ids)| (["route-", name].concat(), self.listed(ids).collect()));
        parts.chain([("questions".into(), self.questions())]).chain(chapters).chain(routes).collect()
    }

    /// Reading, at a learner's pace, and then doing.
    pub fn minutes(&self, ids: &[String]) -> usize {
        const WORDS_A_MINUTE: usize = 150;
        /// Few learners open these.
        const OPTIONAL: [&str; 7] = ["field", "hint", "evidence", "still", "teaser", "also", "recipe"];

        let seconds = |piece: &Piece| {
            let prefix = piece.key("");
            let words = |(key, text): (&String, &serde_json::Value)| {
                let (path, count) = (key.strip_prefix(&prefix)?, text.as_str()?.split(' ').count());
                // A learner picks about every other answer or edit, and reads only the replies to those.
                let share = if path.ends_with(".why") { 2 } else { 1 };
                path.split('.').all(|name| !OPTIONAL.contains(&name)).then_some(count / share)
            };
            self.words.0.iter().filter_map(words).sum::<usize>() * 60 / WORDS_A_MINUTE
                + piece.seconds_of_doing()
        };
        self.listed(ids).map(seconds).sum::<usize>().div_ceil(60)
    }
}
