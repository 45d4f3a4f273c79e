//! The CDN console's guided runs, played and held to their claims.

use super::structure::PieceSpec;
use super::text::{Form, Texts};
use crate::diagnosis::figure::typed;
use crate::http::cdn::Network;
use crate::http::cdn::figure::played;
use crate::lesson::Piece;
use crate::lesson::Tour;
use crate::wire::Problem;

pub fn compile(piece: &Piece, spec: &PieceSpec, texts: &mut Texts) -> Vec<Tour> {
    let mut tours = Vec::new();
    for spanned in &spec.fields.tour {
        let (tour, place) = (spanned.get_ref(), spec.place_of(spanned));
        let commands = || tour.setup.iter().chain(&tour.steps);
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
        tours.push(Tour { id: tour.id.clone(), setup: tour.setup.clone(), steps: tour.steps.clone() });
    }
    tours
}
