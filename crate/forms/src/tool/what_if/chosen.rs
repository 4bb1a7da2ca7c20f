//! The point of a chart that was last tapped. Tapping only shows its figures; a button under the chart acts on it.

use oddsmith_engine::Reply;
use oddsmith_engine::summary::{Chart, InWords};

use crate::part::Exhibit;
use crate::tool::layout::exhibit;
use crate::tool::{Part, State};

/// A point is identified by its content and not its position, since a chart gains and reorders points as its job runs.
pub(in crate::tool) enum Chosen {
    /// The values of a sweep's numbers.
    Point(Vec<f64>),
    /// Two indices in a roster's names.
    Pairing([usize; 2]),
}

impl Chosen {
    pub fn at(reply: &Reply, column: usize, row: usize) -> Option<Chosen> {
        match reply {
            Reply::Balance(report) => report.words().values_at(column, row).map(Chosen::Point),
            Reply::Roster(report) => report.words().pair_at(column, row).map(Chosen::Pairing),
            _ => None,
        }
    }
}

impl State {
    /// The column and the row of the chosen point, while the chart has it.
    pub(in crate::tool) fn chosen_spot(&self) -> Option<(usize, usize)> {
        match (self.chosen.as_ref()?, self.reply.as_ref()?) {
            (Chosen::Point(values), Reply::Balance(report)) => report.words().spot_of(values),
            (Chosen::Pairing(pair), Reply::Roster(report)) => report.words().spot_of(*pair),
            _ => None,
        }
    }

    pub(in crate::tool) fn read_out(&self, column: usize, row: usize) -> Option<Vec<String>> {
        match self.reply.as_ref()? {
            Reply::Balance(report) => report.words().read_out(column, row),
            Reply::Roster(report) => report.words().read_out(column, row),
            _ => None,
        }
    }

    /// A chart with a line for the chosen point under it. The line is always there, so that a tap does not shift the
    /// page.
    pub(in crate::tool) fn live_chart(&self, chart: Chart, button: Part) -> Part {
        let spot = self.chosen_spot();
        let lines = spot.and_then(|(column, row)| self.read_out(column, row));
        let words = match lines.as_deref() {
            Some([figure, rest @ ..]) => {
                vec![Part::words("lead", figure), Part::plain(&rest.join(" · "))]
            }
            _ => vec![Part::words("hint", "Choose a point with a tap, a click or the arrow keys.")],
        };
        let line = group!("chosen", group!("", words), button).named("Chosen point");
        Part { parts: vec![line.into()], ..exhibit(Exhibit::LiveChart(chart, spot)) }
    }
}
