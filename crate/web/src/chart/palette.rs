//! The style sheet's colours and font, for a canvas.

use leptos::prelude::*;
use oddsmith_engine::summary::Ink;
use plotters::style::RGBColor;

pub struct Palette {
    /// Each side's colour, and its tints.
    sides: [[RGBColor; 4]; 2],
    neutral: RGBColor,
    pub panel: RGBColor,
    pub text: RGBColor,
    pub muted: RGBColor,
    pub grid: RGBColor,
    pub font: String,
}

impl Palette {
    /// The page's own, unless light or dark is asked for.
    pub fn of_theme(dark: Option<bool>) -> Palette {
        let sample = dark.and_then(|dark| {
            let sample = document().create_element("div").ok()?;
            sample.set_attribute("data-theme", if dark { "dark" } else { "light" }).ok()?;
            document().body()?.append_child(&sample).ok()?;
            Some(sample)
        });
        let palette = Palette::of(sample.clone().or(document().body().map(Into::into)));
        sample.iter().for_each(web_sys::Element::remove);
        palette
    }

    fn of(element: Option<web_sys::Element>) -> Palette {
        let style = element.and_then(|element| window().get_computed_style(&element).ok()?);
        let property = |name| style.as_ref().and_then(|style| style.get_property_value(name).ok());
        let colour = |name| {
            let hex = property(name)
                .and_then(|hex| u32::from_str_radix(hex.trim().strip_prefix('#')?, 16).ok());
            let [_, red, green, blue] = hex.unwrap_or(0x80_80_80).to_be_bytes();
            RGBColor(red, green, blue)
        };
        Palette {
            sides: [
                ["--a", "--a1", "--a2", "--a3"].map(colour),
                ["--b", "--b1", "--b2", "--b3"].map(colour),
            ],
            neutral: colour("--neutral"),
            panel: colour("--panel"),
            text: colour("--text"),
            muted: colour("--muted"),
            grid: colour("--line"),
            font: property("font-family").unwrap_or_else(|| "sans-serif".into()),
        }
    }

    pub fn ink(&self, ink: Ink) -> RGBColor {
        match ink {
            Ink::Side(side) => side.of(&self.sides)[0],
            Ink::Tint(side, tint) => side.of(&self.sides)[tint % 4],
            Ink::Neutral => self.neutral,
            Ink::Text => self.text,
        }
    }
}
