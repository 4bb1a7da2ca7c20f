use oddsmith::Side;
use oddsmith_base::number::Convention::Point;
use oddsmith_engine::battle::STARTERS;
use oddsmith_engine::sheet::Import;
use oddsmith_engine::text_file::decode;
use proptest::prelude::*;

use crate::random::seeded;
use crate::user::User;

const TABLE: &str =
    "Name,HP,Attack,Count,Notes\nGobelin é,\"1,200.5\",7.5,3,\"sly, small\"\nHero,80,1d6+2,,\n";

impl User {
    /// Says what was left out, and what was done.
    pub fn loads(&mut self, text: &str, joins: Side) -> Result<String, String> {
        let table =
            Import::table_in(self.0.table_reader(), text, Point).map_err(|why| why.to_string())?;
        Ok([vec![self.0.load_table(&table, Some(joins))?], table.notes()].concat().join("\n"))
    }
}

fn loaded(table: &str) -> Result<String, String> {
    let mut user = User::with(STARTERS[0].text);
    let result = user.loads(table, Side::B);
    assert_eq!(result.is_err(), user.text() == STARTERS[0].text);
    result.map(|_| user.text().into())
}

#[test]
fn a_table_adds_units_and_updates_those_that_it_names_keeping_their_tactics() {
    let text = loaded(TABLE).unwrap();
    assert!(
        text.contains(
            "[units.hero]\nhp = 80\nattack = \"1d6+2\"\ntactics = [{ use = \"attack\" }]"
        ),
        "{text}"
    );
    assert!(
        text.ends_with("\n\n[units.\"gobelin_é\"]\nhp = 1200.5\nattack = 7.5\ncount = 3\n"),
        "{text}"
    );
    let mut user = User::with(&text);
    let said = user.loads(TABLE, Side::A).unwrap();
    assert_eq!((user.text(), &*said), (&*text, "Added 0 units and updated 2.\nLeft out: “Notes”."));
}

#[test]
fn a_table_reads_the_same_whichever_way_it_was_saved() {
    let semicolons =
        "Name;HP;Attack;Count;Notes\r\nGobelin é;1.200,5;7,5;3;sly, small\r\nHero;80;1d6+2;;\r\n";
    let tabs = "\u{feff}Monsters, act 1\n\n NAME \thealth\tattack\tcopies\t\n\t\t\nGobelin é\t1 200.5\t７.５\t3\nHero\t80\t1d6+2";
    let utf16: Vec<u8> = tabs.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let western: Vec<u8> = semicolons.chars().map(|letter| letter as u8).collect();
    for table in [
        format!("sep=;\n{semicolons}"),
        decode(&utf16).unwrap(),
        decode(&western).unwrap(),
        TABLE.replace('\n', "\r") + "Total,1280.5,,3",
    ] {
        assert_eq!(loaded(&table), loaded(TABLE), "{table}");
    }
    for (table, hp) in [
        ("Name;HP\nHero;1.200", "1200"),
        ("Name;HP;MP\nHero;1.200;0.5", "1.2"),
        ("Name,HP\nHero,1.200", "1.2"),
    ] {
        assert!(loaded(table).unwrap().contains(&format!("hp = {hp}\n")), "{table}");
    }
}

#[test]
fn bad_cells_are_listed_by_row_and_column_and_nothing_changes() {
    let refusal =
        loaded("Title\n\nName,HP,Attack,Side\nOrc,lots,3,b\n\n,5,5,\nOrc,1,1,\nImp,4,2 +,c\n")
            .unwrap_err();
    let places: Vec<&str> = refusal.lines().filter_map(|line| line.split(" (").next()).collect();
    assert_eq!(
        places,
        [
            "Row 4, column B",
            "Row 6, column A",
            "Row 7, column A",
            "Row 8, column C",
            "Row 8, column D"
        ],
        "{refusal}"
    );
    for (table, words) in [
        ("HP,Attack\n1,2", "“Name”"),
        ("Name,Attack\nOrc,2", "“HP”"),
        ("Name,HP\nOrc,1,200", "column C"),
        ("Name,HP\nOrc,-4", "Row 2, column B"),
        ("Name,HP\nOrc,many", "“many” is no number"),
        ("Name,HP\nOrc,n/a", "is empty"),
        ("Name,HP\nOrc,\nImp,1", "is empty"),
    ] {
        assert!(loaded(table).unwrap_err().contains(words), "{table}");
    }
}

#[test]
fn actions_load_too_before_or_after_the_units_that_use_them() {
    let actions =
        "Action\tDamage\tTarget\tMP cost\tHit chance\nFire ball\tmagic * 2\tall foes\t4\t80%";
    let units = "Name\tHP\tMP\tMagic\tSide\tActions\nWitch\t30\t8\t9\tParty\tFire ball";
    for tables in [[actions, units], [units, actions]] {
        let mut user = User::with(STARTERS[0].text);
        tables.iter().for_each(|table| _ = user.loads(table, Side::B).unwrap());
        let run = user.report().simulated.unwrap();
        let witch = run.units.get("witch").unwrap();
        assert_eq!((witch.side, witch.spent.get("mp")), (Side::A, Some(&8.0)));
    }
}

#[test]
fn a_stat_block_gets_the_plain_attack_and_not_the_dragons_breath() {
    let mut user = User::with("dragon");
    user.loads("Name,HP,Attack\nGoblin,7 (2d6),3", Side::B).unwrap();
    assert!(user.text().contains("[units.goblin]\nhp = 7\nattack = 3\nactions = [\"attack\"]"));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_mutated_table_is_loaded_or_refused(at: prop::sample::Index, length in 0..4_usize, splinter in "[\",;\t\n\r.é9d -]{0,3}") {
        let (mut table, start) = (TABLE.to_owned(), TABLE.floor_char_boundary(at.index(TABLE.len())));
        table.replace_range(start..TABLE.floor_char_boundary(start + length), &splinter);
        prop_assert!(!loaded(&table).unwrap_or_else(|refusal| refusal).is_empty());
    }
}
