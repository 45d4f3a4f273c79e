//! Limits on what is handed to the browser's XPath engine, which cannot be interrupted.

use crate::wire::Problem;

const MOST_XML_CHARACTERS: usize = 10_000;
const MOST_EXPRESSION_CHARACTERS: usize = 400;
const MOST_VISITS: u64 = 20_000_000;

/// Refuses whatever could run for long. The estimate errs on the side of refusing.
pub fn admit(xml: &str, expression: &str) -> Result<(), Problem> {
    for (name, text, most) in
        [("XML", xml, MOST_XML_CHARACTERS), ("XPath", expression, MOST_EXPRESSION_CHARACTERS)]
    {
        if text.chars().count() > most {
            return Err(Problem::new("too-long").with("field", name).with("most", most));
        }
    }
    // A DOCTYPE is the only way to declare entities, which can multiply text or name other files.
    if xml.contains("<!DOCTYPE") {
        return Err(Problem::new("doctype"));
    }
    let nodes = xml.bytes().filter(|byte| b"<=".contains(byte)).count() + xml.len() / 64;
    let visits = (nodes.max(2) as u64).saturating_pow(1 + depth(expression));
    if visits > MOST_VISITS { Err(Problem::new("xpath-costly")) } else { Ok(()) }
}

/// How many times the work can be multiplied by the number of nodes.
///
/// From one node, a path of child, parent and attribute steps meets each node once, since every step's
/// result is a set. A step along another axis can meet them all again from each node reached so far.
/// A predicate does all of its own work again for each visit.
fn depth(expression: &str) -> u32 {
    #[derive(Default)]
    struct Level {
        passes: u32,
        deepest_predicate: u32,
    }
    let total = |level: Level| level.passes + level.deepest_predicate;
    let (mut level, mut outer, mut quote) = (Level::default(), Vec::new(), None);
    let characters: Vec<_> = expression.chars().collect();
    for (at, &character) in characters.iter().enumerate() {
        let is_doubled = characters.get(at + 1) == Some(&character);
        match (quote, character) {
            (Some(open), _) => quote = quote.filter(|_| character != open),
            (_, '"' | '\'') => quote = Some(character),
            (_, '/' | ':') if is_doubled => level.passes = (level.passes + 1).min(2),
            (_, '/' | '*') => level.passes = level.passes.max(1),
            (_, '[') => outer.push(std::mem::take(&mut level)),
            (_, ']') => {
                let inner = total(std::mem::replace(&mut level, outer.pop().unwrap_or_default()));
                level.deepest_predicate = level.deepest_predicate.max(inner);
            }
            _ => {}
        }
    }
    // `translate` compares every character of one text with every character of another.
    total(level) + if expression.contains("translate") { 2 } else { 0 }
}
