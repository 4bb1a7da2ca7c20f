//! The picture: a summary and its chart, drawn as a card.

mod multipliers;

use leptos::prelude::document;
use oddsmith_engine::summary::{Chart, Headline, Ink, Input, Label, Summary, Table};
use oddsmith_forms::snippets::PICTURE_WIDTH;
use plotters::prelude::{IntoDrawingArea, RGBColor};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::chart::{Palette, Pen};

const DENSITY: f64 = 2.0;
const WIDTH: f64 = PICTURE_WIDTH as f64;
const MARGIN: f64 = 28.0;
const INNER: f64 = WIDTH - 2.0 * MARGIN;
const CHART_HEIGHT: f64 = 210.0;
const SWATCH: f64 = 16.0;

/// Weight, and size in CSS pixels.
type Font = (u32, f64);
const VERDICT: Font = (600, 26.0);
const STRONG: Font = (600, 14.0);
const BODY: Font = (400, 14.0);
const SMALL: Font = (400, 12.0);

pub fn draw(
    summary: &Summary,
    chart: Option<&Chart>,
    palette: &Palette,
) -> Option<HtmlCanvasElement> {
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    // The first pass only finds the height.
    let mut height = 1.0;
    for _ in 0..2 {
        canvas.set_width((WIDTH * DENSITY) as u32);
        canvas.set_height((height * DENSITY) as u32);
        let mut card = Card { canvas: &canvas, context: &context, palette, y: MARGIN };
        card.fill(palette.panel, [0.0, 0.0, WIDTH, height]);
        card.all(summary, chart)?;
        height = (card.y + MARGIN - 6.0).ceil();
    }
    Some(canvas)
}

struct Card<'a> {
    canvas: &'a HtmlCanvasElement,
    context: &'a CanvasRenderingContext2d,
    palette: &'a Palette,
    /// The top of what comes next, in CSS pixels like every length here.
    y: f64,
}

impl Card<'_> {
    fn all(&mut self, summary: &Summary, chart: Option<&Chart>) -> Option<()> {
        if let Some(headline) = &summary.headline {
            self.headline(headline);
        }
        for sentence in &summary.why {
            self.paragraph(sentence, BODY, self.palette.text, MARGIN);
        }
        for input in &summary.inputs {
            self.input(input);
        }
        self.y += 12.0;
        if !summary.figures.rows.is_empty() {
            self.table(summary);
        } else if let Some(table) = summary.multipliers() {
            self.multipliers(table)?;
        } else if let Some(table) = summary.tables.first().filter(|_| chart.is_none()) {
            self.grid(table);
        }
        if let Some(chart) = chart {
            self.chart(chart)?;
        }
        for note in summary.notes.iter().chain(&summary.source) {
            self.paragraph(note, SMALL, self.palette.muted, MARGIN);
        }
        self.paragraph("Oddsmith", STRONG, self.palette.text, MARGIN);
        Some(())
    }

    /// A long name gets lines of its own, so that it is whole in one place.
    fn input(&mut self, input: &Input) {
        const NAME_WIDTH: f64 = 150.0;
        if self.width(&input.label.text, STRONG) <= NAME_WIDTH - SWATCH - 8.0 {
            self.label(&input.label, STRONG, MARGIN, NAME_WIDTH);
            return self.paragraph(&input.text, BODY, self.palette.muted, MARGIN + NAME_WIDTH);
        }
        self.label(
            &Label { text: String::new(), ink: input.label.ink },
            STRONG,
            MARGIN,
            NAME_WIDTH,
        );
        self.paragraph(&input.label.text, STRONG, self.palette.text, MARGIN + SWATCH);
        self.paragraph(&input.text, BODY, self.palette.muted, MARGIN + SWATCH);
    }

    fn headline(&mut self, headline: &Headline) {
        self.paragraph(&headline.text, VERDICT, self.palette.text, MARGIN);
        let mut x = MARGIN;
        for &(ink, share) in &headline.bar {
            self.fill(self.palette.ink(ink), [x, self.y + 4.0, share * INNER, 12.0]);
            x += share * INNER;
        }
        self.y += if headline.bar.is_empty() { 6.0 } else { 32.0 };
    }

    fn table(&mut self, summary: &Summary) {
        // Four columns leave no room to say how each row was found, and the foot says it.
        let is_crowded = summary.figures.heads.len() > 2;
        let (heads, font) = match summary.figures.heads.len() {
            _ if is_crowded => (160.0, SMALL),
            1 => (INNER / 2.0, BODY),
            _ => (190.0, BODY),
        };
        let (left, width) = (MARGIN + heads, (INNER - heads) / summary.figures.heads.len() as f64);
        for (at, column) in summary.figures.heads.iter().enumerate() {
            self.label(
                column,
                STRONG,
                left + at as f64 * width,
                if is_crowded { width } else { width - 12.0 },
            );
        }
        for row in summary.figures.rows.iter().filter(|row| !row.is_empty()) {
            self.fill(self.palette.grid, [MARGIN, self.y + 21.0, INNER, 1.0]);
            self.y += 26.0;
            self.write(
                &if is_crowded { row.label.text.clone() } else { row.head() },
                font,
                self.palette.muted,
                MARGIN,
            );
            let (top, mut bottom) = (self.y, self.y);
            for (at, cell) in row.cells.iter().enumerate() {
                // A figure that belongs to all stands between the columns.
                let at = at as f64 + (summary.figures.heads.len() - row.cells.len()) as f64 / 2.0;
                for line in self.lines(&cell.with_margin(), font, width - SWATCH) {
                    self.write(line, font, self.palette.text, left + at * width + SWATCH);
                    (bottom, self.y) = (bottom.max(self.y), self.y + font.1 * 1.3);
                }
                self.y = top;
            }
            self.y = bottom;
        }
        self.y += 38.0;
    }

    /// Its first rows.
    fn grid(&mut self, table: &Table) {
        const MOST_ROWS: usize = 14;
        let first = if table.heads.len() > 3 { 170.0 } else { 250.0 };
        let width = (INNER - first) / table.heads.len() as f64;
        for (number, row) in table.grid().iter().take(MOST_ROWS + 1).enumerate() {
            let font = if number == 0 { (STRONG.0, SMALL.1) } else { BODY };
            for (at, text) in row.iter().enumerate() {
                let (x, room) =
                    if at == 0 { (0.0, first) } else { (first + (at - 1) as f64 * width, width) };
                self.write(&self.cut(text, font, room - 4.0), font, self.palette.text, MARGIN + x);
            }
            self.fill(self.palette.grid, [MARGIN, self.y + 21.0, INNER, 1.0]);
            self.y += 26.0;
        }
        if table.rows.len() > MOST_ROWS {
            self.paragraph(
                &format!("And {} more rows.", table.rows.len() - MOST_ROWS),
                SMALL,
                self.palette.muted,
                MARGIN,
            );
        }
        self.y += 8.0;
    }

    fn chart(&mut self, chart: &Chart) -> Option<()> {
        self.paragraph(
            &format!("{}, {}", chart.title, chart.method),
            STRONG,
            self.palette.text,
            MARGIN,
        );
        let pixels = |[x, y]: [f64; 2]| ((x * DENSITY) as u32, (y * DENSITY) as u32);
        if self.canvas.height() > pixels([0.0, self.y]).1 {
            let whole = CanvasBackend::with_canvas_object(self.canvas.clone())?.into_drawing_area();
            let area = whole.shrink(pixels([MARGIN, self.y]), pixels([INNER + 14.0, CHART_HEIGHT]));
            Pen { palette: self.palette, density: DENSITY, canvas: self.canvas }
                .chart(&area, chart)?;
        }
        self.y += CHART_HEIGHT + 4.0;
        let mut x = MARGIN;
        for series in chart.legend() {
            if x > MARGIN && x + SWATCH + self.width(&series.text, SMALL) > WIDTH - MARGIN {
                (x, self.y) = (MARGIN, self.y + 18.0);
            }
            x += self.label(series, SMALL, x, INNER) + 16.0;
        }
        self.y += 30.0;
        Some(())
    }

    /// Gives the width that it took.
    fn label(&self, label: &Label, font: Font, x: f64, room: f64) -> f64 {
        if label.ink != Ink::Text || font == SMALL {
            self.fill(self.palette.ink(label.ink), [x, self.y + font.1 * 0.7 - 5.0, 10.0, 10.0]);
        }
        let text = self.cut(&label.text, font, room - SWATCH);
        // A name alone keeps its own direction; the legend's are inside English sentences.
        let isolated =
            if font == STRONG { format!("\u{2068}{text}\u{2069}") } else { text.clone() };
        self.write(&isolated, font, self.palette.text, x + SWATCH);
        SWATCH + self.width(&text, font)
    }

    /// Wraps at spaces, or anywhere in a script that has none.
    fn lines<'t>(&self, mut text: &'t str, font: Font, room: f64) -> Vec<&'t str> {
        let mut lines = Vec::new();
        while !text.is_empty() {
            let fits = self.fitting(text, font, room);
            let space = text[..fits].rfind(' ').filter(|&end| end > 0 && fits < text.len());
            let (line, rest) = text.split_at(space.unwrap_or(fits));
            lines.push(line);
            text = rest.trim_start();
        }
        lines
    }

    fn paragraph(&mut self, text: &str, font: Font, colour: RGBColor, x: f64) {
        for line in self.lines(text, font, WIDTH - MARGIN - x) {
            self.write(line, font, colour, x);
            self.y += font.1 * 1.45;
        }
        self.y += 3.0;
    }

    fn cut(&self, text: &str, font: Font, room: f64) -> String {
        if self.width(text, font) <= room {
            text.into()
        } else {
            format!("{}…", &text[..self.fitting(text, font, room - font.1)])
        }
    }

    /// The bytes of `text` that fit, and at least its first character.
    fn fitting(&self, text: &str, font: Font, room: f64) -> usize {
        let mut ends = text.char_indices().map(|(at, c)| at + c.len_utf8());
        let first = ends.next().unwrap_or(0);
        ends.take_while(|&end| self.width(&text[..end], font) <= room).last().unwrap_or(first)
    }

    fn set_font(&self, (weight, size): Font) {
        self.context.set_font(&format!("{weight} {}px {}", size * DENSITY, self.palette.font));
    }

    fn width(&self, text: &str, font: Font) -> f64 {
        self.set_font(font);
        self.context.measure_text(text).map_or(0.0, |measures| measures.width() / DENSITY)
    }

    fn write(&self, text: &str, font: Font, colour: RGBColor, x: f64) {
        self.set_font(font);
        self.set_colour(colour);
        self.context.set_text_align("left");
        self.context.set_text_baseline("alphabetic");
        self.context.fill_text(text, x * DENSITY, (self.y + font.1 * 1.05) * DENSITY).ok();
    }

    fn fill(&self, colour: RGBColor, place: [f64; 4]) {
        let [x, y, width, height] = place.map(|length| length * DENSITY);
        self.set_colour(colour);
        self.context.fill_rect(x, y.round(), width, height);
    }

    fn set_colour(&self, RGBColor(red, green, blue): RGBColor) {
        self.context.set_fill_style_str(&format!("rgb({red},{green},{blue})"));
    }
}
