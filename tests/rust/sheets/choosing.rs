//! Correcting columns, ticking rows, and what is said of mistakes.

use oddsmith_base::number::Convention::Point;

use crate::Subject::{self, *};

fn many(rows: usize, hp: &str) -> String {
    let rows = (1..=rows).map(|at| format!("Imp {at},{hp}{at},5,1\n"));
    format!("Name,HP,Attack,Defense\n{}", rows.collect::<String>())
}

#[test]
fn a_columns_meaning_can_be_corrected() {
    for subject in [Units, Roster] {
        let mut import = subject
            .open("Who,Vigor,Attack,Magic,Defense\nOrc,30,1,8,2\nImp,7,1,5,1", Point)
            .unwrap();
        assert!(subject.load(&import).unwrap_err().contains("HP"));
        for (heading, meaning) in [("vigor", "HP"), ("D", "attack"), ("Attack", "none")] {
            assert_eq!(import.set_meaning_named(heading, meaning), Ok(true));
        }
        assert_eq!(
            subject.load(&import),
            subject.read("Name,HP,Attack,Defense\nOrc,30,8,2\nImp,7,5,1")
        );
    }
}

#[test]
fn too_many_rows_are_refused_with_the_offer_to_choose_and_twelve_can_be_taken() {
    for subject in [Units, Roster] {
        let mut import = subject.open(many(5200, ""), Point).unwrap();
        let refusal = subject.load(&import).unwrap_err();
        assert!(
            refusal.starts_with("There are 5,200 rows, and at most")
                && refusal.ends_with("Choose which.")
        );
        import.tick_only("2-12, imp 12").unwrap();
        assert_eq!(subject.load(&import), subject.read(many(12, "")));
        assert!(import.tick_only("Dragon").unwrap_err().contains("“Dragon”"));
        assert_eq!(import.tables()[0].rows_with("IMP 1199, imp 1200"), [1198, 1199]);
    }
}

#[test]
fn one_cause_gets_one_message() {
    for subject in [Units, Roster] {
        let refusal = subject.read(many(60, "-")).unwrap_err();
        assert!(
            refusal.starts_with("Row 2, column B")
                && refusal.ends_with("The same goes for 59 more cells."),
            "{refusal}"
        );
    }
    let refusal = Chart.read(Chart.sample().replace('1', "one")).unwrap_err();
    assert!(refusal.lines().count() == 1 && refusal.ends_with("10 more cells."), "{refusal}");
}

#[test]
fn a_long_list_of_mistakes_stops_with_a_count() {
    let (materials, cells): (String, String) =
        (1..=30).map(|at| (format!(",Ore{at}"), format!(",-{at}"))).unzip();
    let refusal =
        Subject::Game.read(format!("Stage,Minutes{materials}\nCave,1{cells}")).unwrap_err();
    assert_eq!(
        (refusal.lines().count(), refusal.lines().last()),
        (9, Some("And 22 more mistakes."))
    );
}

#[test]
fn corrections_and_ticks_outlast_an_edit_of_the_cells() {
    let text = "Who,Vigor,Attack,Defense\nOrc,3o,8,2\nElf,9,9,9\nImp,7,5,1";
    let mut before = Units.open(text, Point).unwrap();
    before.set_meaning_named("Vigor", "HP").unwrap();
    before.tick_only("2,4").unwrap();
    let mut import = Units.open(text.replace("3o", "30"), Point).unwrap();
    import.keep_choices_of(&before);
    assert_eq!(Units.load(&import), Units.read("Name,HP,Attack,Defense\nOrc,30,8,2\nImp,7,5,1"));

    let mut other = Units.open(many(3, ""), Point).unwrap();
    other.keep_choices_of(&before);
    assert_eq!(Units.load(&other), Units.read(many(3, "")));
}

#[test]
fn corrections_and_ticks_outlast_a_column_that_is_added_moved_or_removed() {
    let mut before = Units.open("Name,Vigor,Attack\nOrc,30,8\nElf,9,9\nImp,7,5", Point).unwrap();
    before.set_meaning_named("Vigor", "HP").unwrap();
    before.tick_only("Imp").unwrap();
    for (edited, clean) in [
        (
            "Name,Vigor,Attack,Def\nOrc,30,8,1\nElf,9,9,2\nImp,7,5,3",
            "Name,HP,Attack,Def\nImp,7,5,3",
        ),
        ("Name,Attack,Vigor\nOrc,8,30\nElf,9,9\nImp,5,7", "Name,Attack,HP\nImp,5,7"),
        ("Name,Vigor\nOrc,30\nElf,9\nImp,7", "Name,HP\nImp,7"),
    ] {
        let mut import = Units.open(edited, Point).unwrap();
        import.keep_choices_of(&before);
        assert_eq!(Units.load(&import).unwrap(), Units.read(clean).unwrap());
    }

    let mut before = Subject::Chart.open(",Fire,Ice\nFire,1,2\nIce,0.5,1", Point).unwrap();
    before.turn();
    let mut import =
        Subject::Chart.open(",Fire,Ice,Sky\nFire,1,2,1\nIce,0.5,1,1\nSky,1,1,1", Point).unwrap();
    import.keep_choices_of(&before);
    assert!(import.in_words().concat().contains("Ice attacks Fire for ×2"));
}
