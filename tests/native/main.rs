//! The tests that need no browser, in one binary so that they link once.

mod cases;
mod challenges;
mod chapters;
mod checker;
mod command;
mod content;
mod evidence;
mod headers;
mod input;
mod lab;
mod languages;
mod layers;
mod mechanisms;
mod moves;
mod packages;
mod peer;
mod picture;
mod progress;
mod properties;
mod release;
mod situations;
mod staleness;
mod support;
mod traffic;
mod untried;
mod verdicts;
