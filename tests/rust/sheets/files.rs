//! The kinds of file, which every reader takes alike.

use oddsmith_base::number::Convention::{Comma, Point};
use oddsmith_engine::balance::roster::FighterReader;
use oddsmith_engine::sheet::Import;

use crate::Subject::{self, *};

const WORKBOOKS: [&[u8]; 2] = [include_bytes!("files/game.xlsx"), include_bytes!("files/game.ods")];

#[test]
fn any_delimiter_and_markdown_read_as_csv_does() {
    for subject in Subject::ALL {
        let clean = subject.sample();
        let mut rows: Vec<String> =
            clean.lines().map(|it| format!("| {} |", it.replace(',', " | "))).collect();
        rows.insert(1, "|:--|--:|---|".into());
        let markdown = format!(
            "# Notes, for later\n\n{}\n\nThat is all.",
            rows.join("\n").replace("Imp", "**Imp**")
        );
        for file in [
            clean.replace(',', ";"),
            clean.replace(',', "\t"),
            format!("Act 1, draft\n\n{clean}"),
            markdown,
        ] {
            subject.reads_alike(file, clean);
        }
    }
}

#[test]
fn json_records_read_as_csv_does() {
    let records = r#"[null, {"name": "Orc", "base": {"HP": 30, "Attack": 8, "Defense": 2}, "tags": ["big", "green"]},
        {"name": "Imp", "base": {"Defense": 1, "Attack": 5, "HP": 7.0}}]"#;
    for subject in [Units, Roster] {
        subject.reads_alike(records, "Name,HP,Attack,Defense\nOrc,30,8,2\nImp,7,5,1");
    }
    Chart.reads_alike(
        r#"[{"attacker": "A", "defender": "B", "multiplier": 2}]"#,
        ",A,B\nA,1,2\nB,1,1",
    );
    Game.reads_alike(
        r#"{"stages": [{"stage": "Cave", "minutes": 2, "Ore": 3}], "upgrades": [{"upgrade": "Axe", "Ore": 9}]}"#,
        "Stage,Minutes,Ore\nCave,2,3\nUpgrade,Ore\nAxe,9",
    );
}

#[test]
fn a_workbook_opens_on_the_sheet_that_has_the_table() {
    for book in WORKBOOKS {
        Roster.reads_alike(book, "Name,HP,Attack,Defense\nOrc,30,7.3,2\nImp,12,5,1.244");
        Units.reads_alike(book, "Name,HP,Attack,Defense,Hit\nOrc,30,7.3,2,0.9\nImp,12,5,1.244,1");
        let mut import = Roster.open(book, Comma).unwrap();
        assert_eq!((import.sheet_names().len(), import.sheet()), (4, Some(1)));
        import.choose_sheet_named("stages").unwrap();
        assert!(Roster.load(&import).unwrap_err().contains("no column for"));
        assert!(import.choose_sheet_named("Monster").unwrap_err().contains("“Monsters”?"));
    }
}

#[test]
fn a_game_takes_its_tables_from_several_sheets() {
    for book in WORKBOOKS {
        Game.reads_alike(book, "Stage,Minutes,Ore\nCave,1.5,1.244\nUpgrade,Ore\nAxe,10");
    }
}

#[test]
fn a_workbooks_percentage_is_a_percentage_in_a_games_stat() {
    let duel = oddsmith::duel::Request::under(oddsmith::duel::Game::named("subtract").unwrap());
    for book in WORKBOOKS {
        let reader = FighterReader::new(&duel);
        let import = Import::of_file(std::sync::Arc::new(reader.clone()), book, Point).unwrap();
        let fighters = reader.fighters(&import.checked().unwrap()[0]).unwrap();
        assert_eq!([fighters[0].stat("hit"), fighters[1].stat("hit")], [Some(90.0), Some(100.0)]);
    }
}

#[test]
fn a_japanese_or_a_western_excels_csv_opens() {
    let clean = "Name,HP,Attack,Defense,Speed\n勇者,120,80,20,50\nスライム,30,9,4,6";
    Roster.reads_alike(include_bytes!("files/shift-jis.csv"), clean);
    for subject in Subject::ALL {
        for name in ["Gobelin é", "Jäger", "Niño", "Élan’s"] {
            let clean = subject.sample().replace("Imp", name);
            let western: Vec<u8> =
                clean.chars().map(|c| if c == '’' { 0x92 } else { c as u8 }).collect();
            subject.reads_alike(western, &clean);
        }
    }
}

#[test]
fn an_accent_reads_alike_however_it_is_stored() {
    Chart.reads_alike(",Fée,Ice\nFe\u{301}e,1,2\nIce,1,1", ",Fée,Ice\nFée,1,2\nIce,1,1");
}

#[test]
fn a_quote_that_is_never_closed_is_an_error_at_its_row() {
    for subject in Subject::ALL {
        let open = subject.sample().replace("\nImp", "\n\"Imp");
        for file in [open.clone(), open.replace("\nRat", "\n\"Rat\"").replace("Axe", "\"Axe\"")] {
            assert!(subject.read(&file).unwrap_err().starts_with("Row 3 has a quote"), "{file}");
        }
    }
    Roster.reads_alike(
        "Name,Notes,HP,ATK,DEF\nA,\"two\nlines, \"\"quoted\"\"\",1,2,3\nB,6\" tall,4,5,6",
        "Name,HP,ATK,DEF\nA,1,2,3\nB,4,5,6",
    );
}

#[test]
fn a_point_groups_thousands_in_what_is_pasted_in_a_german_browser() {
    for subject in [Units, Roster, Game] {
        let pasted = subject.sample().replace(',', "\t").replace('7', "25.000");
        let import = subject.open(&pasted, Comma).unwrap();
        assert_eq!(
            subject.load(&import),
            Ok(subject.read(subject.sample().replace('7', "25000")).unwrap())
        );
        assert!(import.in_words().concat().contains("“25.000” is read as 25000"));
    }
}

#[test]
fn a_total_row_and_remarks_are_left_out_with_a_note() {
    for subject in Subject::ALL {
        let clean = subject.sample();
        let with_remarks = |(at, line): (usize, &str)| {
            format!("{line},{}\n", ["Remarks", "see the wiki", "2nd try"].get(at).unwrap_or(&""))
        };
        let file = clean.lines().enumerate().map(with_remarks).collect::<String>() + "Total,60,\n";
        subject.reads_alike(&file, clean);
        let notes = subject.notes(&file);
        assert!(
            notes.contains("Left out: “Remarks”") && notes.contains("row 6 (“Total”)"),
            "{notes}"
        );
    }
}

#[test]
fn a_dash_or_not_available_is_an_empty_cell() {
    let tables = [
        (Units, "Name,HP,Attack,Luck\nOrc,30,8,?\nImp,7,5,1"),
        (Roster, "Name,HP,ATK,DEF,SPD\nOrc,30,8,1,?\nImp,7,5,1,4"),
        (Chart, ",A,B\nA,?,2\nB,0.5,?"),
        (Game, "Stage,Minutes,Win,Ore,Gem\nCave,2,?,3,?\nUpgrade,Ore,Gem\nAxe,9,?"),
    ];
    for (subject, table) in tables {
        for blank in ["—", "-", "N/A", "n/a", "#N/A"] {
            subject.reads_alike(table.replace('?', blank), &table.replace('?', ""));
        }
    }
}

#[test]
fn a_file_of_another_kind_is_named_as_such() {
    let files: [(&[u8], &str); 7] = [
        (b"%PDF-1.7", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"\xd0\xcf\x11\xe0", "an old Office file"),
        (b"PK\x03\x04nothing", "a zip archive"),
        (b"<!DOCTYPE html><table>", "a web page"),
        (b"# mine\n[units.rat]\nhp = 1", "a TOML file"),
        (b"[{\"name\": }]", "not valid JSON"),
    ];
    for subject in Subject::ALL {
        for (file, kind) in files {
            assert!(subject.read(file).unwrap_err().contains(kind), "{kind}");
        }
    }
    for (text, kind) in [("[{\"name\": \"Orc\"}]", "a JSON list"), (Units.sample(), "a table")] {
        let refusal = oddsmith::battle::Request::new(text).run().unwrap_err().to_string();
        assert!(refusal.starts_with(&format!("This is {kind}")), "{refusal}");
    }
}

#[test]
fn a_damaged_file_is_loaded_or_refused() {
    for subject in Subject::ALL {
        let sample = subject.sample();
        for at in 0..sample.len() {
            for splinter in ["", "\"", "\n", ",", "é", "|", "\n\n,,\n"] {
                let file = format!("{}{splinter}{}", &sample[..at], &sample[at + 1..]);
                assert!(!subject.read(&file).unwrap_or_else(|why| why).is_empty(), "{file}");
                assert!(!subject.read(&file[..at]).unwrap_or_else(|why| why).is_empty(), "{file}");
            }
        }
    }
    assert!(Units.read(&WORKBOOKS[0][..2000]).unwrap_err().contains("damaged workbook"));
}

#[test]
fn a_merged_cell_counts_in_each_of_its_rows_and_a_formula_without_a_result_is_not_empty() {
    let file = include_bytes!("files/merged.xlsx");
    Units.reads_alike(file, "Name,Side,HP,Attack\nOrc,a,30,7\nImp,a,9,7\nElf,b,20,6");
    let mut import = Units.open(file, Point).unwrap();
    import.choose_sheet_named("Unsaved").unwrap();
    let refusal = Units.load(&import).unwrap_err();
    assert!(
        refusal.contains("row 3, column C") && refusal.contains("no saved result"),
        "{refusal}"
    );
}
