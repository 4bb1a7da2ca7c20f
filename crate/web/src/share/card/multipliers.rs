//! A type chart on a card.

use std::f64::consts::FRAC_PI_2;

use oddsmith_base::Side;
use oddsmith_engine::summary::{Ink, Row, Table};

use super::{Card, DENSITY, INNER, MARGIN, SMALL, STRONG};

/// What a name may take beside its row or over its column, with many types and with few.
const NAME_ROOM: [f64; 2] = [90.0, 220.0];
const GAP: f64 = 8.0;
const WIDEST_CELL: f64 = 46.0;
/// As `www/css/types.css` tints a cell.
const TINT: f64 = 0.35;

impl Card<'_> {
    pub(super) fn multipliers(&mut self, table: &Table) -> Option<()> {
        let count = table.heads.len() as f64;
        let width = ((INNER - NAME_ROOM[0] - GAP) / count).min(WIDEST_CELL);
        let spare = (INNER - GAP - count * width).min(NAME_ROOM[1]);
        let height = width.min(28.0);
        let font = (STRONG.0, SMALL.1.min(0.8 * height));
        let names: Vec<String> =
            table.heads.iter().map(|name| self.cut(&name.text, font, spare)).collect();
        let room = GAP + names.iter().map(|name| self.width(name, font)).fold(0.0, f64::max);
        let (left, inset) = (MARGIN + room, |size: f64| (height - 1.4 * size) / 2.0);

        // Turned a quarter, the columns' names are written as lines.
        let top = self.y + room;
        self.context.rotate(-FRAC_PI_2).ok()?;
        for (column, name) in names.iter().enumerate() {
            self.y = left + (column as f64 + 0.5) * width - 0.7 * font.1;
            self.write(name, font, self.palette.text, GAP - top);
        }
        self.context.reset_transform().ok()?;

        for (row, (name, Row { cells, .. })) in names.iter().zip(&table.rows).enumerate() {
            let y = top + row as f64 * height;
            self.y = y + inset(font.1);
            self.write(name, font, self.palette.text, left - GAP - self.width(name, font));
            for (column, cell) in cells.iter().enumerate() {
                let (palette, x) = (self.palette, left + column as f64 * width);
                let (ground, opacity, ink) = match cell.value? {
                    0.0 => (palette.text, 1.0, palette.panel),
                    ..1.0 => (palette.ink(Ink::Side(Side::B)), TINT, palette.text),
                    1.0 => (palette.grid, TINT, palette.muted),
                    _ => (palette.ink(Ink::Side(Side::A)), TINT, palette.text),
                };
                let edge = (height / 20.0).max(1.0 / DENSITY);
                self.context.set_global_alpha(opacity);
                self.fill(ground, [x + edge, y + edge, width - 2.0 * edge, height - 2.0 * edge]);
                self.context.set_global_alpha(1.0);
                let shrinking = ((width - 4.0 * edge) / self.width(&cell.text, font)).min(1.0);
                let font = (font.0, font.1 * shrinking);
                self.y = y + inset(font.1);
                self.write(&cell.text, font, ink, x + (width - self.width(&cell.text, font)) / 2.0);
            }
        }
        self.y = top + names.len() as f64 * height + GAP;
        self.paragraph("Rows attack, and columns defend.", SMALL, self.palette.muted, MARGIN);
        Some(())
    }
}
