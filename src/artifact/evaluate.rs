//! The browser's XPath 1.0 engine. A parsed document is inert: it runs nothing and fetches nothing.

use super::audit::{COMPLETE, Conclusion, ELEMENTS, SELECTOR, STALE};
use super::xpath::admit;
use crate::wire::{Problem, clip};
use web_sys::{Document, DomParser, Node, SupportedType, XPathResult};

const MOST_NODES_SHOWN: usize = 8;

pub struct Evaluation {
    /// `number`, `string`, `boolean` or `nodes`.
    pub kind: &'static str,
    pub value: String,
    pub nodes: Vec<String>,
    /// What the lesson's own selector finds in the same record.
    pub matches: usize,
    pub conclusion: Conclusion,
}

fn parse(xml: &str) -> Result<Document, Problem> {
    let xml = xml.trim_start_matches(|character: char| character == '\u{feff}' || character.is_whitespace());
    let parsed =
        DomParser::new().and_then(|parser| parser.parse_from_string(xml, SupportedType::ApplicationXml));
    let document = parsed.map_err(|_| Problem::new("xml"))?;
    match document.query_selector("parsererror") {
        Ok(None) => Ok(document),
        _ => Err(Problem::new("xml")),
    }
}

fn describe(node: &Node) -> String {
    match wasm_bindgen::JsCast::dyn_ref::<web_sys::Element>(node) {
        Some(element) => clip(&element.outer_html()),
        None => clip(&[&node.node_name(), " = ", &node.text_content().unwrap_or_default()].concat()),
    }
}

pub fn evaluate(xml: &str, expression: &str) -> Result<Evaluation, Problem> {
    admit(xml, expression)?;
    let document = parse(xml)?;
    let run = |expression| document.evaluate(expression, &document).map_err(|_| Problem::new("xpath"));
    let count = |expression| Ok(run(expression)?.number_value().unwrap_or(0.0) as usize);

    let result = run(expression)?;
    let mut nodes = Vec::new();
    let (kind, value) = match result.result_type() {
        XPathResult::NUMBER_TYPE => {
            let number = js_sys::Number::from(result.number_value().unwrap_or(f64::NAN));
            ("number", js_sys::Array::of1(&number).join("").into())
        }
        XPathResult::STRING_TYPE => ("string", clip(&result.string_value().unwrap_or_default())),
        XPathResult::BOOLEAN_TYPE => ("boolean", result.boolean_value().unwrap_or(false).to_string()),
        _ => {
            let found: Vec<_> = std::iter::from_fn(|| result.iterate_next().ok()?).collect();
            nodes.extend(found.iter().take(MOST_NODES_SHOWN).map(describe));
            ("nodes", found.len().to_string())
        }
    };
    let matches = count(SELECTOR)?;
    Ok(Evaluation {
        kind,
        value,
        nodes,
        matches,
        conclusion: Conclusion::of(count(STALE)?, count(COMPLETE)?, count(ELEMENTS)?),
    })
}
