use oddsmith::balance::roster::{Power, Report, Request, Source};
use oddsmith::{Reply, battle, duel};

use crate::assert_near;
use crate::support::on_workers;

const TABLE: &str = "Name,Attack,Defense,Speed,HP\nWarrior,80,20,50,120\nGuardian,60,60,60,100\nSquire,20.5,5,1,1000\nRat,5,0,9,10\n";

fn roster(table: &str) -> Result<Report, String> {
    Request::new(Source::Table(table.into())).run().map_err(|problems| problems.to_string())
}

#[test]
fn each_cell_is_that_duel_and_the_ranking_names_the_hopeless() {
    let report = roster(TABLE).unwrap();
    let exact = duel::Request::default().run().unwrap().exact.unwrap();
    assert_near(report.win[0][1].unwrap(), exact.a.win, 1e-6);
    assert_near(report.win[1][0].unwrap(), exact.b.win, 1e-6);
    assert_near(report.win[0][0].unwrap(), 0.5, 1e-6);
    let last = report.ranking.last().unwrap();
    assert_eq!((&*last.name, last.power, last.beaten_by_all), ("Rat", Power::Under, true));
    assert_eq!(report.ranking[0].power, Power::Over);
}

#[test]
fn a_roster_reads_the_same_however_it_was_saved() {
    let saved = "\u{feff}My fighters;;;;;\r\n\r\nHealth;name;ATK;Lore;DEF;spd\r\n120;Warrior;80;old;20;50\r\n;;;;;\r\n100;Guardian;60;;60;60\r\n1.000;Squire;20,5;;5;1\r\n10;Rat;5;;0;9\r\n";
    for text in [saved.to_owned(), saved.replace(';', "\t")] {
        let report = roster(&text).unwrap();
        assert_eq!(
            (&report.win, &*report.notes[0]),
            (&roster(TABLE).unwrap().win, "Left out: “Lore”.")
        );
    }
}

#[test]
fn every_bad_cell_is_listed_by_row_and_column() {
    let refusal = roster("Name,ATK,DEF,SPD,HP\nA,lots,1,1,1\nB,1,1,1,0\na,1,1,1,1").unwrap_err();
    let places: Vec<&str> = refusal.lines().map(|line| line.split(" (").next().unwrap()).collect();
    assert_eq!(places, ["Row 2, column B", "Row 3, column E", "Row 4, column A"]);
}

#[test]
fn a_scenarios_units_meet_one_against_one_on_any_number_of_workers() {
    let request = Request::new(Source::Scenario(battle::preset("dragon").unwrap().into()));
    let report = request.run().unwrap();
    assert_eq!((&*report.ranking[0].name, report.ranking[0].beats), ("Dragon", 4));
    assert_eq!(on_workers(request, 3), Reply::Roster(report));
}
