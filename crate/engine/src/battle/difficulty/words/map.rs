//! The heat map: as shades, as a chart, as text for a terminal, and one cell at a time.

use oddsmith_base::Side;
use oddsmith_base::number::{counted, fixed, percent};
use unicode_width::UnicodeWidthStr;

use super::fight_name;
use super::table::resource_label;
use crate::battle::difficulty::{Encounter, Fight, Report};
use crate::battle::words::not_played;
use crate::summary::{Axis, Cell, Chart, Ink, Label, Layer, Map, Wording};

/// The figure that colours the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shading {
    Wins,
    HpCost,
    ResourceCost,
}

/// One cell in words.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadOut {
    pub title: String,
    /// Each with its label. Empty if the fight has no figures.
    pub figures: Vec<(String, Cell)>,
    /// How the figures were found, or why there are none.
    pub remark: String,
    pub is_a_gap: bool,
}

impl Shading {
    fn shade(self, fight: &Fight) -> u8 {
        // A cost runs from the middle shade, which is clear, to side B's colour.
        Map::shade(match self {
            Shading::Wins => fight.win.value,
            Shading::HpCost => (1.0 - fight.hp_cost.value) / 2.0,
            Shading::ResourceCost => (1.0 - fight.resource_cost.value) / 2.0,
        })
    }
}

/// The marks of a terminal's map, each with the share of the target from which it is used.
const MARKS: [(char, f64); 5] =
    [('█', 1.0), ('▓', 2.0 / 3.0), ('▒', 1.0 / 3.0), ('░', 1.0 / 9.0), ('·', 0.0)];
const LABELLED_EVERY: u32 = 5;

impl Wording<'_, Report> {
    pub fn columns(&self) -> usize {
        self.levels.len().max(1)
    }

    /// Whether every fight has figures, or is a gap.
    pub fn is_roughly_done(&self) -> bool {
        self.0.is_roughly_done
    }

    /// While a fight is pending it has the shade of the nearest level that is known.
    fn shades_of(&self, encounter: &Encounter, shading: Shading) -> Vec<u8> {
        let mut nearest = vec![(usize::MAX, Map::UNKNOWN); self.columns()];
        for is_upwards in [true, false] {
            let mut last = None;
            for step in 0..self.columns() {
                let column = if is_upwards { step } else { self.columns() - 1 - step };
                last =
                    encounter.fights[column].as_ref().map(|it| (step, shading.shade(it))).or(last);
                if let Some((known, shade)) = last.filter(|it| step - it.0 < nearest[column].0) {
                    nearest[column] = (step - known, shade);
                }
            }
        }
        for gap in &encounter.gaps {
            nearest[self.column_of(gap.level)].1 = Map::GAP;
        }
        nearest.into_iter().map(|(_, shade)| shade).collect()
    }

    pub fn column_of(&self, level: Option<u32>) -> usize {
        level
            .zip(self.levels.first())
            .map_or(0, |(level, lowest)| level.saturating_sub(*lowest) as usize)
    }

    /// The first encounter is the top row. It has no contour.
    pub fn map(&self, shading: Shading) -> Map {
        let rows = self.encounters.iter().rev();
        let shades: Vec<u8> =
            rows.flat_map(|encounter| self.shades_of(encounter, shading)).collect();
        let [a, b] = Side::BOTH.map(Ink::Side);
        let mut legend = match shading {
            Shading::Wins => vec![Label::new("Wins over 50%", a), Label::new("Wins under 50%", b)],
            Shading::HpCost => vec![Label::new("Costs all the HP", b)],
            Shading::ResourceCost => vec![Label::new("Costs all the resources", b)],
        };
        legend.extend(shades.contains(&Map::GAP).then(|| Label::new("No figures", Ink::Neutral)));
        Map { columns: self.columns(), shades, contour: Vec::new(), legend }
    }

    /// The map for a picture, which has no room for names. `None` for a single column.
    pub fn chart(&self, shading: Shading) -> Option<Chart> {
        let [lowest, .., highest] = self.levels[..] else { return None };
        let (columns, rows) = (self.columns() as f32, self.encounters.len() as f32);
        let line = |(row, encounter): (usize, &Encounter)| {
            let x = self.column_of(Some(encounter.first_level?)) as f32 / columns;
            Some([x, 1.0 - row as f32 / rows, x, 1.0 - (row + 1) as f32 / rows])
        };
        let contour = self.encounters.iter().enumerate().filter_map(line).collect();
        Some(Chart {
            title: "Every encounter at every level".into(),
            caption: format!("A line marks the first level that wins {}.", percent(self.target)),
            method: self.method(),
            x: Axis::linear("Level", f64::from(lowest) - 0.5, f64::from(highest) + 0.5),
            y: Axis::plain("Encounter", f64::from(rows) + 0.5, 0.5),
            layers: vec![Layer::Map(Map { contour, ..self.map(shading) })],
            series: Vec::new(),
            points: Vec::new(),
        })
    }

    pub fn map_caption(&self) -> String {
        match self.levels.is_empty() {
            true => String::new(),
            false => format!(
                "A line marks the first level that wins {}, and “?” one that is in doubt.",
                percent(self.target)
            ),
        }
    }

    /// A heading, and a short figure for each row: its first level, or its wins for a party without levels.
    pub fn beside_the_map(&self) -> (&'static str, Vec<String>) {
        let figure = |encounter: &Encounter| match encounter.key_fight() {
            Some(fight) if self.levels.is_empty() => fight.chance_cell(fight.win).text,
            _ => {
                let Cell { text, margin, .. } = self.first_level_cell(encounter);
                if margin.is_empty() { text } else { text + "?" }
            }
        };
        let heading = if self.levels.is_empty() { "Wins" } else { "First" };
        (heading, self.encounters.iter().map(figure).collect())
    }

    /// What each row is called. A mark comes first, since a long name is cut short.
    pub fn row_names(&self) -> Vec<String> {
        let name = |it: &Encounter| format!("{} {}", not_played::mark(&it.not_played), it.name);
        self.encounters.iter().map(|it| name(it).trim().into()).collect()
    }

    /// `None` outside the map.
    pub fn read_out(&self, row: usize, column: usize) -> Option<ReadOut> {
        let (encounter, level) = (self.encounters.get(row)?, self.levels.get(column).copied());
        let (title, gap) = (fight_name(&encounter.name, level), encounter.gap_at(level));
        let Some(fight) = encounter.fights.get(column)? else {
            let remark = gap.unwrap_or("Not played yet.").into();
            return Some(ReadOut { title, figures: Vec::new(), remark, is_a_gap: gap.is_some() });
        };
        let mut figures = vec![("Wins".to_owned(), fight.chance_cell(fight.win))];
        figures.extend(
            (fight.draw.value > 0.0).then(|| ("Draws".into(), fight.chance_cell(fight.draw))),
        );
        figures.push(("HP cost".into(), fight.hp_cost.share_cell()));
        figures.extend(
            fight.resources.iter().map(|(id, cost)| (resource_label(id), cost.share_cell())),
        );
        let items = fight.items_used;
        figures.extend((items.value > 0.0).then(|| ("Items used".into(), items.count_cell())));
        figures.push(("Rounds".into(), fight.rounds.count_cell()));
        let remark = match fight.battles {
            0 => "Exact, since nothing is rolled.".into(),
            battles => format!("Simulated over {}.", counted(battles as f64, "battle")),
        };
        let remark = match not_played::sentence(&encounter.not_played) {
            Some(sentence) => format!("{remark} † {sentence}"),
            None => remark,
        };
        Some(ReadOut { title, figures, remark, is_a_gap: false })
    }

    /// The columns that have their level written over them: the first, and the round numbers that leave it room.
    pub fn labelled_columns(&self) -> Vec<(usize, u32)> {
        let every = match self.levels.len() {
            ..=12 => 1,
            13..=100 => LABELLED_EVERY,
            _ => 2 * LABELLED_EVERY,
        };
        let is_labelled = |&(column, level): &(usize, u32)| {
            column == 0 || level % every == 0 && 2 * column >= every as usize
        };
        self.levels.iter().copied().enumerate().filter(is_labelled).collect()
    }

    /// The wins as shaded blocks. Empty for a single column, which the table already shows.
    pub fn map_in_text(&self) -> String {
        let [_, .., highest] = self.levels[..] else { return String::new() };
        let width = if self.levels.len() <= 12 {
            highest.to_string().len().max(2) + 1
        } else if self.levels.len() <= 40 {
            2
        } else {
            1
        };
        let names = self
            .encounters
            .iter()
            .map(|it| it.marked_name().width())
            .fold("Level".len(), usize::max)
            + 3;
        let mut text = format!("{:names$}", "Level");
        for (column, level) in self.labelled_columns() {
            let place = names + column * width;
            if column == 0 || place > text.len() {
                text += &format!("{}{level}", " ".repeat(place - text.len()));
            }
        }
        for encounter in &self.encounters {
            let name = encounter.marked_name();
            text += &format!("\n{name}{}", " ".repeat(names - name.width()));
            for (fight, &level) in encounter.fights.iter().zip(&self.levels) {
                let wins = fight.as_ref().map(|fight| fight.win.value);
                let mark =
                    MARKS.iter().find(|mark| wins.is_some_and(|it| it >= mark.1 * self.target));
                let missing = if encounter.gap_at(Some(level)).is_some() { 'x' } else { '?' };
                text.extend(std::iter::repeat_n(mark.map_or(missing, |mark| mark.0), width));
            }
        }
        let key = MARKS.map(|(mark, share)| match share {
            1.0 => format!("{mark} {} or more", percent(self.target)),
            0.0 => format!("{mark} less"),
            _ => format!(
                "{mark} from {}%",
                fixed(100.0 * share * self.target, usize::from(self.target < 0.5))
            ),
        });
        let has_gaps = self.encounters.iter().any(|encounter| !encounter.gaps.is_empty());
        let gaps = if has_gaps { "   x no figures" } else { "" };
        let pending = if self.is_roughly_done { "" } else { "   ? not played" };
        format!("{text}\nWins: {}{gaps}{pending}\n", key.join("   "))
    }
}
