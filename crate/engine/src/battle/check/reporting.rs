//! Checks the keys that are about the report: the `[report]` section, and what is left out of the game.

use oddsmith_base::text::one_line;
use oddsmith_battle::scenario::{LeftOut, Reporting};

use super::read::MOST_ENTRIES;
use super::{Checker, name_for};
use crate::battle::file::Node;
use crate::battle::file::keys::{self, Kind};

impl Checker {
    pub(super) fn reporting(&mut self, root: &Node) -> Reporting {
        let Some(report) = self.inner(root, "report", keys::REPORT) else {
            return Reporting::default();
        };
        let values = self.ids(Kind::Value, &report, "assumptions");
        Reporting {
            leads_with_risk: self.word(&report, "lead", &keys::LEADS) == Some("risk"),
            expects_unused: self.flag(&report, "expect_unused").unwrap_or(false),
            left_out: self.left_out(&report),
            assumptions: (values.into_iter())
                .map(|at| (name_for(&self.ids[Kind::Value as usize][at]), at))
                .collect(),
        }
    }

    pub(super) fn left_out(&mut self, owner: &Node) -> LeftOut {
        let Some(table) = self.inner(owner, "left_out", keys::LEFT_OUT) else {
            return LeftOut::default();
        };
        let [major, minor] = ["major", "minor"].map(|key| {
            let names = self.list(&table, key, MOST_ENTRIES);
            names.iter().filter_map(|name| self.text(name)).map(one_line).collect()
        });
        LeftOut { major, minor }
    }
}
