//! The living figure. The whole run is worked out when a setting changes, and playing only reveals it.

use super::Traffic;
use super::canvas;
use super::figure as markup;
use super::figure::{END, MOMENTS_A_TICK};
use crate::host::{dom, drafts, location};
use crate::lesson::traffic::{LIFETIMES, Settings, TICKS};
use crate::lesson::{Piece, address::Address};
use crate::ui::widgets::*;
use crate::ui::{context, on_arrival, share, t, words};
use leptos::prelude::*;
use std::sync::Arc;

/// After a pause longer than this, as in a hidden tab, the run goes on from where it was.
const LONGEST_FRAME_MILLISECONDS: f64 = 100.0;

#[derive(Clone, Copy)]
struct Player {
    piece: &'static Piece,
    settings: RwSignal<Settings>,
    traffic: Memo<Traffic>,
    /// A moment lasts a millisecond.
    now: RwSignal<u32>,
    /// The frame that has been asked for, while it plays.
    frame: RwSignal<Option<AnimationFrameRequestHandle>>,
    is_playing: Memo<bool>,
    /// A run that started by itself must not interrupt a screen reader.
    was_touched: StoredValue<bool>,
}

impl Player {
    fn address(self) -> Address {
        Address::carrying(&self.piece.id, &self.settings.get().json()).unwrap_or_default()
    }

    fn change(self, edit: impl FnOnce(&mut Settings)) {
        self.settings.update(edit);
        location::record(&self.address());
        self.announce();
    }

    fn announce(self) {
        self.was_touched.set_value(true);
        let meters =
            self.traffic.with(|traffic| markup::meters(words(), traffic, self.now.get() / MOMENTS_A_TICK));
        dom::announce_markup(&maud::PreEscaped(meters.0.replace("</p>", ".</p>")));
    }

    fn pause(self) {
        self.frame.try_get_untracked().flatten().inspect(|frame| frame.cancel());
        self.frame.set(None);
    }

    fn play_from(self, last: f64) {
        let frame = request_animation_frame_with_handle(move || {
            let time = js_sys::Date::now();
            self.now
                .update(|now| *now = END.min(*now + (time - last).min(LONGEST_FRAME_MILLISECONDS) as u32));
            if self.now.get_untracked() < END {
                let layers =
                    self.traffic.with_untracked(|traffic| markup::layers(traffic, self.now.get_untracked()));
                canvas::paint(&self.piece.id, &layers);
                return self.play_from(time);
            }
            self.pause();
            if self.was_touched.get_value() {
                self.announce();
            }
        });
        self.frame.set(frame.ok());
    }

    fn play_button(self) -> AnyView {
        let label = move || match self.is_playing.get() {
            true => t("traffic.pause").into(),
            false => t(if self.now.get() == END { "traffic.play" } else { "traffic.go-on" }).into(),
        };
        Button::labelled(label).primary().on(move || {
            if self.is_playing.get() {
                self.pause();
                return self.announce();
            }
            self.was_touched.set_value(true);
            self.now.update(|now| *now %= END);
            self.play_from(js_sys::Date::now());
        })
    }

    /// Under way, it purges at the next tick. With the whole run on show, it purges early on.
    fn purge_button(self, status: Status) -> AnyView {
        let next_tick =
            Memo::new(move |_| Some(self.now.get() / MOMENTS_A_TICK + 1).filter(|tick| *tick < TICKS));
        let undoes = move || next_tick.get().is_none() && !self.settings.get().purges.is_empty();
        Button::labelled(move || t(if undoes() { "traffic.unpurge" } else { "traffic.purge" }).into())
            .unless(move || (!self.settings.get().has_cache()).then(|| t("traffic.nothing-to-purge")))
            .explaining(status)
            .on(move || match undoes() {
                true => self.change(|settings| settings.purges.clear()),
                false => {
                    self.change(|settings| {
                        _ = settings.purges.insert(next_tick.get().unwrap_or(super::USUAL_PURGE))
                    });
                    if next_tick.get().is_some() && !self.is_playing.get() {
                        status.say(t("traffic.purge-waits"));
                    }
                }
            })
    }

    fn slider(self) -> AnyView {
        let said = move || markup::lifetime(words(), &self.settings.get());
        let slide = move |event| {
            self.change(|settings| settings.lifetime = event_target_value(&event).parse().unwrap_or(0))
        };
        view! {
            <label class="lifetime">
                <span>{t("traffic.ttl")}": "<b aria-hidden="true">{said}</b></span>
                <input type="range" min="0" max=LIFETIMES.len() - 1 aria-valuetext=said
                    prop:value=move || self.settings.get().lifetime.to_string() on:input=slide />
            </label>
        }
        .into_any()
    }
}

pub fn traffic(piece: &'static Piece, start: &'static Settings) -> AnyView {
    let (settings, frame, status) = (RwSignal::new(start.clone()), RwSignal::new(None), Status::default());
    let player = Player {
        piece,
        settings,
        traffic: Memo::new(move |_| Traffic::under(settings.get())),
        now: RwSignal::new(END),
        frame,
        is_playing: Memo::new(move |_| frame.with(Option::is_some)),
        was_touched: StoredValue::new(false),
    };
    on_cleanup(move || player.pause());
    // The piece's text says whether loads take time, so a link cannot.
    let slow_loads = start.slow_loads;
    let take = move |given: Settings| {
        settings.set(Settings {
            slow_loads,
            single_flight: slow_loads && given.single_flight,
            jitter: slow_loads && given.jitter,
            ..given
        })
    };
    _ = Settings::read(&drafts::keep(&piece.id, move || settings.get().json())).map(take);
    on_arrival(&piece.id, move |address| match address.data().and_then(|json| Settings::read(&json)) {
        _ if address.detail.is_empty() => {}
        Ok(given) => take(given),
        Err(problem) => status.fail(&problem),
    });
    share::offer_address(&piece.id, move || {
        Some(if settings.get() == *start { Address::default() } else { player.address() })
    });
    effect(move || {
        if context().calm.get() {
            player.pause();
            player.now.set(END);
        }
    });
    let (is_on_screen, has_been_seen) = (RwSignal::new(false), StoredValue::new(false));
    let shows_rain = RwSignal::new(false);
    effect(move || {
        if !is_on_screen.get() {
            player.pause();
        } else if shows_rain.get() && !has_been_seen.get_value() {
            has_been_seen.set_value(true);
            if !player.was_touched.get_value() && !context().calm.get_untracked() {
                player.now.set(0);
                player.play_from(js_sys::Date::now());
            }
        }
    });

    let mut choices = vec![player.slider()];
    choices.push(checkbox(
        t("traffic.invalidate"),
        move || settings.get().invalidates,
        move |on| player.change(|settings| settings.invalidates = on),
    ));
    if slow_loads {
        choices.push(checkbox(
            t("traffic.single-flight"),
            move || settings.get().single_flight,
            move |on| player.change(|settings| settings.single_flight = on),
        ));
        choices.push(checkbox(
            t("traffic.jitter"),
            move || settings.get().jitter,
            move |on| player.change(|settings| settings.jitter = on),
        ));
    }
    let buttons = vec![
        when(|| !context().calm.get(), move || player.play_button()),
        player.purge_button(status),
        share::copy(t("traffic.link"), status, Arc::new(move || location::link(&player.address()))),
    ];
    let ticks = Memo::new(move |_| player.now.get() / MOMENTS_A_TICK);
    let sky = vec![
        fixed("sides", markup::rain_labels(words())),
        figure("rain", move || {
            let is_playing = player.is_playing.get();
            let now = if is_playing { player.now.get_untracked() } else { player.now.get() };
            maud::html! { @if is_playing { canvas {} } (player.traffic.with(|traffic| markup::rain(traffic, now))) }
        }),
        fixed("", markup::legend(words())),
    ];
    let meters = figure("meters", move || {
        player.traffic.with(|traffic| markup::meters(words(), traffic, ticks.get()))
    });
    let controls = group("dials", vec![group("choices", choices), group("buttons", buttons), status.view()]);
    group(
        "card",
        vec![watched("traffic", is_on_screen, vec![watched("sky", shows_rain, sky), meters, controls])],
    )
}
