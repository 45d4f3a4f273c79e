//! Paints traffic's moving frames, which would be too slow as new markup. Their look is that of the still beneath.

use super::figure::{CELL, Layer, SIZE};
use crate::host::dom;
use leptos::prelude::window;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

pub fn paint(piece: &str, layers: &[Layer]) -> Option<()> {
    let rain = dom::by_id(piece)?.query_selector(".rain").ok()??;
    let canvas: HtmlCanvasElement = rain.query_selector("canvas").ok()??.unchecked_into();
    let pen: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    let (density, room) = (window().device_pixel_ratio(), rain.get_bounding_client_rect());
    let (width, height) = ((room.width() * density).round(), (room.height() * density).round());
    if (canvas.width(), canvas.height()) != (width as u32, height as u32) {
        canvas.set_width(width as u32);
        canvas.set_height(height as u32);
    }
    pen.clear_rect(0.0, 0.0, width, height);
    let scaled =
        |(x, y): (usize, u32)| (x as f64 * width / SIZE.0 as f64, f64::from(y) * height / f64::from(SIZE.1));
    let stills = rain.query_selector("svg").ok()??.children();
    for (index, layer) in (0..).zip(layers) {
        let style = window().get_computed_style(&stills.item(index)?).ok()??;
        let look = |name| style.get_property_value(name).unwrap_or_default();
        // Rust's own parser of decimals would add 12 kB to the download.
        let side = js_sys::parse_float(&look("stroke-width")) * density;
        let (is_round, cell) = (look("stroke-linecap") == "round", scaled(CELL));
        pen.set_fill_style_str(&look("color"));
        pen.begin_path();
        for (x, y) in layer.points.iter().copied().map(scaled) {
            if layer.is_cells {
                pen.rect(x, y, cell.0, cell.1);
            } else if is_round {
                pen.move_to(x, y);
                pen.arc(x, y, side / 2.0, 0.0, std::f64::consts::TAU).ok()?;
            } else {
                pen.rect(x - side / 2.0, y - side / 2.0, side, side);
            }
        }
        pen.fill();
    }
    Some(())
}
