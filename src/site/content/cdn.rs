//! The CDN console's guided runs, played and held to their claims.

use super::structure::PieceSpec;
use super::text::{Form, Texts};
use crate::evidence::cdn::Network;
use crate::figure::{cdn::played, diagnosis::typed};
use crate::lesson::Piece;
use crate::wire::Problem;
use serde_json::json;

pub fn compile(piece: &mut Piece, spec: &PieceSpec, texts: &mut Texts) {
    for spanned in &spec.fields.tour {
        let (tour, place) = (spanned.get_ref(), spec.place_of(spanned));
        let commands = || tour.setup.iter().chain(&tour.steps).map(String::as_str);
        for unknown in commands().filter(|command| Network::about("").command(command, "").is_none()) {
            texts.source.report(&place, Problem::new("content.unknown-key").with("key", unknown));
        }
        let network = played(&texts.words, commands());
        for (fact, claimed) in &tour.expect {
            let actual = network.fact(fact).unwrap_or("none".into());
            if actual != typed(claimed) {
                let problem =
                    Problem::new("content.disagrees").with("fact", fact).with("claimed", typed(claimed));
                texts.source.report(&place, problem.with("actual", actual));
            }
        }
        for (name, form) in [("title", Form::Plain), ("intro", Form::Block), ("proves", Form::Block)] {
            texts.take(&piece.key(&format!("tour.{}.{name}", tour.id)), form, None);
        }
        piece.data[&tour.id] = json!({ "setup": tour.setup, "steps": tour.steps });
    }
}
