//! The CDN console. Its state is a list of commands, which follows a guided run for as long as it matches one.

use super::figure as markup;
use super::{Control, Network, Toggle};
use crate::host::{dom, drafts};
use crate::lesson::Piece;
use crate::lesson::Tour;
use crate::model::Named;
use crate::ui::widgets::*;
use crate::ui::{t, words};
use leptos::prelude::*;
use maud::html;
use serde_json::json;

const COMMANDS: [&str; 7] = ["fetch public", "fetch editor", "write", "clear", "purge", "wait", "visibility"];

#[derive(Clone, Copy)]
struct Console {
    piece: &'static Piece,
    tours: &'static [Tour],
    chosen: RwSignal<usize>,
    /// Since the chosen run's set-up.
    commands: RwSignal<Vec<String>>,
    network: Memo<Network>,
}

impl Console {
    fn tour(self) -> Option<&'static Tour> {
        self.tours.get(self.chosen.get())
    }

    /// The steps of the guided run that are still to come. None once the learner has left it.
    fn rest(self) -> Option<&'static [String]> {
        let (done, rest) = self.tour()?.steps.split_at_checked(self.commands.with(Vec::len))?;
        self.commands.with(|commands| done == &commands[..]).then_some(rest)
    }

    fn said(self) -> String {
        let is_started = self.commands.with(|commands| !commands.is_empty());
        let last = self.network.with(|network| {
            network.log.last().filter(|_| is_started).map(|event| markup::sentence(words(), event))
        });
        last.unwrap_or_else(|| t("http.says.start").into())
    }

    fn send(self, command: &str) {
        self.commands.update(|commands| commands.push(command.into()));
        dom::announce_markup(&html! { (self.said()) " " (self.conclusion()) });
    }

    fn start(self, tour: usize) {
        self.chosen.set(tour);
        self.commands.set(Vec::new());
        dom::announce_markup(&self.text("intro"));
    }

    fn text(self, name: &str) -> maud::Markup {
        html! { @if let Some(tour) = self.tour() { (words().html(&tour.key(self.piece, name))) } }
    }

    fn conclusion(self) -> maud::Markup {
        html! { @if self.rest().is_some_and(<[_]>::is_empty) { div.verdict.right { (self.text("proves")) } } }
    }

    fn transport(self) -> AnyView {
        let next = move || self.rest().and_then(<[_]>::first);
        let label = move || {
            next().map_or_else(
                || t(if self.rest().is_some() { "cdn.end" } else { "cdn.left" }).into(),
                |command| markup::label(words(), command),
            )
        };
        let forward =
            Button::labelled(label).primary().unless(move || next().is_none().then(|| t("cdn.no-step")));
        let undo = button(t("lab.undo"))
            .unless(move || self.commands.with(Vec::is_empty).then(|| t("lab.no-undo")))
            .on(move || {
                self.commands.update(|commands| _ = commands.pop());
                dom::announce(&self.said());
            });
        group(
            "buttons stepping",
            vec![undo, forward.on(move || _ = next().inspect(|command| self.send(command)))],
        )
    }

    fn controls(self) -> AnyView {
        let settings = move || self.network.with(|network| network.settings);
        let act = |command: &'static str| {
            Button::labelled(move || markup::label(words(), command)).on(move || self.send(command))
        };
        let options = Control::NAMES.iter().map(|name| name.to_string()).collect();
        let choose = move |index: usize| self.send(&["control ", Control::NAMES[index]].concat());
        let mut form = vec![select("Cache-Control", options, move || settings().control.index(), choose)];
        form.extend(Toggle::ALL.iter().map(|&toggle| {
            let set = move |on| self.send(&[toggle.name(), if on { " on" } else { " off" }].concat());
            checkbox(words().of("cdn.toggle", toggle.name()), move || settings().is_on(toggle), set)
        }));
        group("stack", vec![group("buttons", COMMANDS.map(act).into()), group("choices", form)])
    }
}

pub fn console(piece: &'static Piece, tours: &'static [Tour]) -> AnyView {
    let (chosen, commands) = (RwSignal::new(0), RwSignal::new(Vec::<String>::new()));
    let earlier = drafts::keep(&piece.id, move || json!([chosen.get(), commands.get()]));
    chosen.set(earlier[0].as_u64().unwrap_or(0) as usize);
    commands.set(drafts::strings(&earlier[1]).map(String::from).collect());
    let network = Memo::new(move |_| {
        let setup = tours.get(chosen.get()).map_or(&[][..], |tour: &Tour| &tour.setup);
        commands.with(|commands| markup::played(words(), setup.iter().chain(commands)))
    });
    let console = Console { piece, tours, chosen, commands, network };

    let tab = |(index, tour): (usize, &Tour)| {
        button(t(&tour.key(piece, "title")))
            .pressed(move || chosen.get() == index)
            .on(move || console.start(index))
    };
    let draw = move |markup: fn(&crate::words::Words, &Network) -> maud::Markup| {
        move || network.with(|network| markup(words(), network))
    };
    let parts = vec![
        group("buttons chooser", tours.iter().enumerate().map(tab).collect()),
        figure("", move || console.text("intro")),
        figure("", draw(markup::map)),
        text("heading said", move || console.said()),
        console.transport(),
        figure("", move || console.conclusion()),
        fold(t("cdn.own"), move || console.controls()),
        figure("wires", draw(markup::wire)),
    ];
    group("card stack", parts)
}
