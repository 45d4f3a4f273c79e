//! The text in a piece's editors. The learner's own is kept in their notes, and a link's is kept apart from it.

use crate::host::{drafts, location, shell::shell};
use crate::lesson::address::Address;
use crate::ui::widgets::*;
use crate::ui::{on_arrival, progress, share, t};
use crate::wire::{Field, Problem};
use leptos::html;
use leptos::prelude::*;
use serde_json::Value;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

/// An empty note means that nothing was typed, so an emptied editor is stored as this.
const EMPTIED: &str = " ";

#[derive(Clone, Copy)]
pub struct Work {
    id: &'static str,
    /// Each part's name and its starting text.
    parts: StoredValue<Vec<(&'static str, &'static str)>>,
    /// While a link's code is open, its parts are here and the notes stay untouched.
    pub linked: RwSignal<Option<Value>>,
    status: Status,
}

impl Work {
    pub fn new(id: &'static str, parts: Vec<(&'static str, &'static str)>) -> Self {
        let work = Self {
            id,
            parts: StoredValue::new(parts),
            linked: RwSignal::new(None),
            status: Status::default(),
        };
        work.linked.set(Some(drafts::keep(id, move || work.linked.get().into())).filter(Value::is_object));
        let opened = StoredValue::new(drafts::keep(&[id, "/link"].concat(), move || {
            shell().last_fragment_of(id).into()
        }));
        on_arrival(id, move |address| match work.read_link(address) {
            // A reload must not bring the link's code back over the changes that were made to it.
            _ if address.detail.is_empty()
                || work.linked.get().is_some() && opened.get_value() == address.fragment() => {}
            Ok(linked) => work.linked.set(Some(linked).filter(|linked| *linked != work.json(false))),
            Err(problem) => work.status.fail(&problem),
        });
        share::offer_address(id, move || work.address());
        work
    }

    fn read_link(self, address: &Address) -> Result<Value, Problem> {
        let json = address.data()?;
        self.parts
            .get_value()
            .iter()
            .map(|(name, _)| Ok((*name, Field::root(&json).required(name)?.text()?)))
            .collect()
    }

    fn own(self, part: &str) -> String {
        match progress::note(&[self.id, "/", part].concat()) {
            note if note.is_empty() => self.start(part).into(),
            note if note == EMPTIED => String::new(),
            note => note,
        }
    }

    fn start(self, part: &str) -> &'static str {
        self.parts.with_value(|parts| parts.iter().find(|each| each.0 == part).map_or("", |each| each.1))
    }

    pub fn text(self, part: &str) -> String {
        self.linked
            .with(|linked| Some(linked.as_ref()?[part].as_str()?.into()))
            .unwrap_or_else(|| self.own(part))
    }

    pub fn set(self, part: &str, text: &str) {
        match self.linked.with_untracked(Option::is_some) {
            true => {
                self.linked.update(|linked| linked.iter_mut().for_each(|linked| linked[part] = text.into()))
            }
            false if text == self.start(part) => progress::write(&[self.id, "/", part].concat(), ""),
            false => {
                progress::write(&[self.id, "/", part].concat(), if text.is_empty() { EMPTIED } else { text })
            }
        }
    }

    fn json(self, as_shown: bool) -> Value {
        self.parts
            .get_value()
            .iter()
            .map(|(name, _)| (*name, if as_shown { self.text(name) } else { self.own(name) }))
            .collect()
    }

    /// It is None for code that is too long for a link.
    fn address(self) -> Option<Address> {
        let is_untouched = self.parts.get_value().iter().all(|(name, start)| self.text(name) == *start);
        if is_untouched {
            Some(Address::new(self.id, ""))
        } else {
            Address::carrying(self.id, &self.json(true))
        }
    }

    fn close_link(self, keeps_it: bool) {
        let linked = self.json(true);
        self.linked.set(None);
        for (name, _) in self.parts.get_value().into_iter().filter(|_| keeps_it) {
            self.set(name, linked[name].as_str().unwrap_or_default());
        }
        location::record(&Address::new(self.id, ""));
    }

    /// Says so while a link's code is open, and offers the two ways out of it.
    pub fn link_notice(self) -> AnyView {
        let notice = move || {
            let buttons = vec![
                button(t("exercise.back-to-own")).on(move || self.close_link(false)),
                button(t("exercise.keep-linked")).on(move || self.close_link(true)),
            ];
            group("status linked", vec![note("", t("exercise.linked")), group("buttons quiet", buttons)])
        };
        group("", vec![self.status.view(), when(move || self.linked.with(Option::is_some), notice)])
    }

    pub fn copy_link(self) -> AnyView {
        let fits = Memo::new(move |_| self.address().is_some());
        let link = move || self.address().map(|address| location::link(&address)).unwrap_or_default();
        fold(t("exercise.share"), move || {
            swap(
                move || fits.get().into(),
                move |fits| match fits {
                    0 => note("meta", t("exercise.too-long")),
                    _ => share::copyable(t("exercise.link"), t("share.copy-link"), Arc::new(link)),
                },
            )
        })
    }

    /// `marked` gives the line to mark, or 0, with a short label and whether it is at fault.
    pub fn editor(
        self,
        part: &'static str,
        label: &'static str,
        marked: Live<(u32, String, bool)>,
    ) -> AnyView {
        let (holder, text) = (NodeRef::<html::Div>::new(), Memo::new(move |_| self.text(part)));
        let editor = StoredValue::new_local(None);
        effect(move || {
            let (Some(holder), text, (line, who, is_at_fault)) = (holder.get(), text.get(), marked()) else {
                return;
            };
            editor.update_value(|editor| {
                let on_change = || {
                    Closure::<dyn Fn(String)>::new(move |typed: String| self.set(part, &typed))
                        .into_js_value()
                };
                editor.get_or_insert_with(|| shell().attach_editor(&holder, label, &on_change())).show(
                    &text,
                    line,
                    &who,
                    is_at_fault,
                );
            });
        });
        on_cleanup(move || {
            _ = editor.try_with_value(|editor| editor.iter().for_each(|editor| editor.destroy()))
        });
        view! { <div class="code-editor" lang="en" node_ref=holder></div> }.into_any()
    }
}
