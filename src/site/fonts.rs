//! The site's typeface, Onest. A browser fetches only the files whose letters are on the page.

use maud::{Markup, PreEscaped, html};

const SUBSETS: [(&str, &str); 3] = [
    ("font-latin-ext.woff2", "U+100-130,U+132-151,U+154-2BA"),
    ("font-cyrillic.woff2", "U+301,U+400-45F,U+490-491,U+2116"),
    ("font-latin.woff2", "U+0-FF,U+131,U+152-153,U+2000-206F,U+20AC,U+2212"),
];

/// Text shows in a system font until the file has come.
pub fn faces(address_of: &dyn Fn(&str) -> String) -> Markup {
    let face = |(file, letters): (&str, &str)| {
        let address = address_of(file);
        format!(
            "@font-face{{font-family:Onest;font-weight:400 800;font-display:swap;src:url({address});unicode-range:{letters}}}"
        )
    };
    html! { style { (PreEscaped(SUBSETS.map(face).concat())) } }
}
