//! The diagnosis's advice is held to the model like the lesson's text.

use super::mend::CheckedMend;
use super::source::Source;
use super::structure::MendSpec;
use crate::check::Verdict;
use crate::diagnosis::{Cause, Facts, Mechanism, Truth, observe};
use crate::model::Named;
use crate::wire::Problem;
use crate::words::Words;

/// Its run gives its cause and its event, and its remedy keeps the promise in that run and in every order.
pub fn is_proved(mechanism: &Mechanism, words: &Words) -> bool {
    let (run, event) = (mechanism.run(words), mechanism.get("event"));
    let observed = observe(&run, &[]);
    let cause = Cause::from_name(mechanism.get("cause"));
    let is_supported =
        Facts::read(&observed).ok().zip(cause).is_some_and(|(facts, cause)| facts.judge(cause) == Truth::Yes);
    let spec = MendSpec {
        promise: mechanism.get("promise").into(),
        policy: mechanism.0["mend"].clone(),
        reads: None,
    };
    let is_mended = CheckedMend::of(&spec, &run, words.samples())
        .is_ok_and(|mend| mend.verdicts.of(mend.promise) == Verdict::Holds);
    is_supported && is_mended && (event.is_empty() || observed["eventState"] == event)
}

pub(super) fn check(source: &Source, words: &Words) {
    for mechanism in Mechanism::all().iter().filter(|mechanism| !is_proved(mechanism, words)) {
        source.report(
            &("lesson.toml".into(), 1),
            Problem::new("content.advice").with("id", mechanism.get("id")),
        );
    }
}
