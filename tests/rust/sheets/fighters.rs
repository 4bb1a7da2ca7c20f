//! Units, actions and a roster's fighters.

use oddsmith::Side;
use oddsmith_base::number::Convention::Point;
use oddsmith_engine::sheet::Import;
use oddsmith_forms::party::Editor;

use crate::Subject::{Roster, Units};
use crate::blank_fight;

fn load(editor: &mut Editor, text: &str) -> String {
    let table = Import::table_in(editor.table_reader(), text, Point).expect("a table");
    editor.load_table(&table, Some(Side::B)).expect("a sound table")
}

fn text_with(table: &str) -> String {
    let mut editor = blank_fight();
    load(&mut editor, table);
    editor.work().text.clone()
}

#[test]
fn hp_that_is_left_and_full_is_no_fraction() {
    for subject in [Units, Roster] {
        subject.reads_alike(
            subject.sample().replace("30", "30/30").replace('7', "7 / 7"),
            subject.sample(),
        );
    }
    let text = text_with("Name,HP,Attack,CR\nOrc,12/30,8,1/2");
    assert!(
        ["hp = 30", "start = { hp = 12 }", "cr = \"1/2\""].iter().all(|it| text.contains(it)),
        "{text}"
    );
}

#[test]
fn the_parts_of_a_stat_blocks_damage_are_added_up() {
    for cell in [
        "10 (2d6 + 3) plus 3 (1d6)",
        "10 (2d6+3) slashing damage plus 3 (1d6) fire damage",
        "10 (2d6 + 3) + 3 (1d6)",
    ] {
        for subject in [Units, Roster] {
            subject.reads_alike(
                subject.sample().replace('8', cell),
                &subject.sample().replace('8', "13"),
            );
        }
        assert!(
            text_with(&format!("Action,Damage\nBite,{cell}"))
                .contains("[actions.bite]\ndamage = 13\n")
        );
    }
    assert!(
        text_with("Action,Damage\nBite,2d6 + 3 slashing plus 1d6 fire")
            .contains("\"2d6 + 3 + 1d6\"")
    );
    assert!(
        Units
            .read("Action,Damage\nBite,7 (2d6) or 10 (3d6)")
            .unwrap_err()
            .starts_with("Row 2, column B")
    );
}

#[test]
fn the_names_are_in_the_column_whose_cells_differ() {
    for subject in [Units, Roster] {
        let clean = "Name,HP,ATK,DEF\nOrc,30,8,2\nImp,7,5,1";
        subject.reads_alike("class,species,HP,ATK,DEF\nBrute,Orc,30,8,2\nBrute,Imp,7,5,1", clean);
        subject.reads_alike("species,class,HP,ATK,DEF\nElf,Orc,30,8,2\nElf,Imp,7,5,1", clean);
    }
}

#[test]
fn headings_are_understood_however_they_are_spelled() {
    let clean = "Name,HP,Attack,Defense\nMonster,30,8,2\nImp,7,5,1";
    for header in
        ["ClassName,Max HP,Lv50 Atk,BaseDef", "Pokémon,hit_points,ATK (Lv. 50),base_defence"]
    {
        for subject in [Units, Roster] {
            subject.reads_alike(clean.replace("Name,HP,Attack,Defense", header), clean);
        }
    }
    let dex = "#,Name,Type 1,Type 2,Total,HP,Attack,Defense,Sp. Atk\n1,Sprout,Grass,Poison,318,45,49,48,65\n4,Ember,Fire,,309,39,52,43,60";
    let text = text_with(dex);
    assert!(text.contains("[units.sprout]\ntypes = [\"grass\", \"poison\"]\nhp = 45\nattack = 49\ndefense = 48\nsp_atk = 65\n"), "{text}");
    Roster.reads_alike(dex, "Name,HP,Attack,Defense\nSprout,45,49,48\nEmber,39,52,43");
    assert!(Roster.notes(dex).contains("“Sp. Atk”"));
}

#[test]
fn between_two_columns_that_are_as_likely_the_user_is_asked() {
    let table = "Name,HP,Lv1 Atk,Lv50 Atk,DEF\nOrc,30,1,8,2\nImp,7,1,5,1";
    assert!(
        Roster
            .read(table)
            .unwrap_err()
            .starts_with("Attack could be “Lv1 Atk” in column C or “Lv50 Atk”")
    );
    assert!(Units.notes(table).contains("Attack could be “Lv1 Atk” or “Lv50 Atk”"));
}

#[test]
fn regen_is_that_of_hp() {
    assert!(text_with("Name,HP,Regen\nTroll,84,10").contains("hp = 84\nregen = { hp = 10 }"));
}

#[test]
fn units_wait_for_the_actions_that_are_pasted_next() {
    let mut editor = blank_fight();
    let rows: String = (1..=20).map(|at| format!("Imp {at},7,5,\"Stab, Fire ball\"\n")).collect();
    let said = load(&mut editor, &format!("Name,HP,Attack,Actions\n{rows}"));
    assert_eq!((said.lines().count(), editor.problems().len()), (2, 1), "{said}");
    assert!(said.contains("Units wait for 2 actions"), "{said}");
    load(&mut editor, "Name,Damage\nStab,attack\nFire ball,2d6");
    assert!(editor.is_sound());
}

#[test]
fn units_that_their_side_has_no_room_for_join_neither() {
    let mut editor = blank_fight();
    let rows: String = (1..=500).map(|at| format!("Imp {at},7,5,1\n")).collect();
    assert!(load(&mut editor, &format!("Name,HP,Attack,Defense\n{rows}")).contains("on neither"));
    assert!(editor.is_sound() && editor.work().text.contains("[units.imp_500]"));
}

#[test]
fn a_formula_finds_its_abbreviated_stats_whichever_table_comes_first() {
    let tables = [
        "Name,HP,ATK,DEF,Actions\nHero,9,5,1,Stab\nMonster,9,5,1,Stab",
        "Name,Damage\nStab,atk - target.def",
    ];
    for order in [[0, 1], [1, 0]] {
        let mut editor = blank_fight();
        order.iter().for_each(|&at| _ = load(&mut editor, tables[at]));
        assert!(editor.is_sound(), "{}", editor.work().text);
    }
}

#[test]
fn a_range_is_rolled_and_of_alternatives_the_first_counts() {
    let text = text_with(
        "Name,HP,Attack,Speed\nWolf,20,3-6,\"30 ft., fly 60 ft.\"\nOrc,9,\"7 (1d8 + 3) damage, or 8 (1d10 + 3)\",1",
    );
    assert!(
        ["attack = \"between(3, 6)\"", "speed = 30", "attack = 7"]
            .iter()
            .all(|it| text.contains(it)),
        "{text}"
    );
}

#[test]
fn a_column_of_chances_such_as_100_and_70_is_in_percent() {
    assert_eq!(
        text_with("Name,Damage,Acc.\nEmber,4,100\nThunder,9,70"),
        text_with("Name,Damage,Hit chance\nEmber,4,100%\nThunder,9,70%")
    );
}

#[test]
fn a_stat_under_another_name_is_pointed_out() {
    assert!(Units.notes("Name,HP,Str\nOrc,9,3").contains("stats that have no column: Attack"));
    assert!(
        Units.notes("Name,Power,Accuracy\nEmber,40,100").contains("No column is Damage or Heal")
    );
}

#[test]
fn values_between_slashes_are_not_divided() {
    let units = ["35/30,8", "3/2,8", "10/20/30,8", "30,120/560", "30,5 / 10"]
        .map(|it| format!("Name,HP,Attack\nOrc,{it}"));
    let actions = ["10/20/30,5", "1d8/1d10,5", "1d8+2/1d10+2,5", "9,5/10/15"]
        .map(|it| format!("Name,Damage,MP cost\nZap,{it}"));
    for table in units.iter().chain(&actions) {
        let refusal = Units.read(table).expect_err(table);
        assert!(refusal.contains("several values or a division"), "{refusal}");
    }
    for (damage, chance) in [("2d6/2", "15/100"), ("(100/3)", "2/3"), ("3/2", "1/128")] {
        let text = Units.read(format!("Name,Damage,Hit chance\nZap,{damage},{chance}")).unwrap();
        assert!(text.contains(damage) && text.contains(chance), "{text}");
    }
    Units.reads_alike("Name,Damage\nZap,5 (1d6+2) and 3 (1d6)", "Name,Damage\nZap,8");
}
