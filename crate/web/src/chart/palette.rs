//! The style sheet's colours and font, for a canvas.

use leptos::prelude::*;
use oddsmith::Side;
use oddsmith::summary::Ink;
use plotters::style::RGBColor;

pub struct Palette {
    sides: [RGBColor; 2],
    neutral: RGBColor,
    pub text: RGBColor,
    pub muted: RGBColor,
    pub grid: RGBColor,
    pub font: String,
}

impl Palette {
    pub fn of_page() -> Palette {
        let style = document().body().and_then(|body| window().get_computed_style(&body).ok()?);
        let property = |name| style.as_ref().and_then(|style| style.get_property_value(name).ok());
        let colour = |name| {
            let hex = property(name)
                .and_then(|hex| u32::from_str_radix(hex.trim().strip_prefix('#')?, 16).ok());
            let [_, red, green, blue] = hex.unwrap_or(0x80_80_80).to_be_bytes();
            RGBColor(red, green, blue)
        };
        Palette {
            sides: [colour("--a"), colour("--b")],
            neutral: colour("--neutral"),
            text: colour("--text"),
            muted: colour("--muted"),
            grid: colour("--line"),
            font: property("font-family").unwrap_or_else(|| "sans-serif".into()),
        }
    }

    pub fn ink(&self, ink: Ink) -> RGBColor {
        match ink {
            Ink::Side(Side::A) => self.sides[0],
            Ink::Side(Side::B) => self.sides[1],
            Ink::Neutral => self.neutral,
            Ink::Text => self.text,
        }
    }
}
