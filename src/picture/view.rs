//! The live picture. A step adds its row, and the other rows stay as they are.

use super::draw::Drawing;
use crate::ui::widgets::*;
use leptos::prelude::*;

/// `draw` is given the number of rows that the styles show at this size.
pub fn picture(draw: Box<dyn Fn(usize) -> Drawing + Send + Sync>) -> AnyView {
    let lanes = NodeRef::new();
    let visible = number_in_style(lanes, "--most");
    let drawing = Memo::new(move |_| draw(visible.get().unwrap_or(usize::MAX)));
    // Motion explains a step that was just taken, so the first drawing, and any that goes back, is still.
    let last_row = Memo::new(move |before: Option<&(Option<usize>, bool)>| {
        let key = drawing.with(|drawing| drawing.rows.last().map(|row| row.key));
        (key, before.is_some_and(|before| key > before.0))
    });
    let part = move |read: fn(&Drawing) -> &String| {
        Memo::new(move |_| drawing.with(|drawing| read(drawing).clone()))
    };
    let (class, style, legend) =
        (part(|drawing| &drawing.class), part(|drawing| &drawing.style), part(|drawing| &drawing.legend));
    let screen = part(|drawing| &drawing.screen);
    let has_moved = Memo::new(move |_| last_row.get().1);
    view! {
        <div class="scene" class:moved=has_moved>
            <div class=class style=style>
                {figure("screen", move || maud::PreEscaped(screen.get()))}
                <div class="heads">{keyed("div", move || drawing.with(|drawing| drawing.heads.clone()))}</div>
                <div class="lanes" aria-hidden="true" node_ref=lanes>
                    <div>
                        {keyed("i", move || drawing.with(|drawing| drawing.bands.clone()))}
                        {keyed("div", move || drawing.with(|drawing| drawing.rows.clone()))}
                        {text("legend", move || legend.get())}
                    </div>
                </div>
            </div>
        </div>
    }
    .into_any()
}
