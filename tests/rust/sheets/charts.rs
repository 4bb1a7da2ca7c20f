//! Type charts.

use oddsmith_base::number::Convention::Point;
use oddsmith_engine::types::chart_in_table;

use crate::Subject::Chart;

const CLEAN: &str = ",Fire,Leaf,Sea\nFire,1,2,0.5\nLeaf,0.5,1,2\nSea,2,0,1";
const TURNED: &str = ",Fire,Leaf,Sea\nFire,1,0.5,2\nLeaf,2,1,0\nSea,0.5,2,1";

#[test]
fn the_corner_says_which_way_round_a_chart_is() {
    for corner in [
        "Defending \\ Attacking",
        "Def/Atk",
        "Defender",
        "Attack → Defense ↓",
        "→ Attacker ↓ Defender",
    ] {
        Chart.reads_alike(format!("{corner}{TURNED}"), CLEAN);
    }
    for corner in ["Attacking \\ Defending", "Type", "DEFENSE → ATTACK ↴", "×"] {
        Chart.reads_alike(format!("{corner}{CLEAN}"), CLEAN);
    }
    Chart.reads_alike(format!(",Attacking type,,\n{TURNED}"), CLEAN);
}

#[test]
fn the_preview_shows_an_example_and_any_chart_can_be_turned() {
    let pairs = "Attacker,Defender,Multiplier\nFire,Leaf,0.5\nFire,Sea,2\nLeaf,Fire,2\nLeaf,Sea,0\nSea,Fire,0.5\nSea,Leaf,2";
    for file in [TURNED, pairs] {
        let mut import = Chart.open(file, Point).unwrap();
        assert!(import.in_words().concat().contains("Fire attacks Sea for ×2."));
        import.turn();
        let chart = chart_in_table(&import.tables()[0]).unwrap();
        let at = |name| chart.names().iter().position(|it| it == name).unwrap();
        let pairs = [("Fire", "Leaf"), ("Fire", "Sea"), ("Sea", "Leaf")];
        assert_eq!(pairs.map(|(one, other)| chart.multiplier(at(one), at(other))), [2.0, 0.5, 0.0]);
    }
}

#[test]
fn a_chart_of_100_200_and_50_is_in_percent() {
    let percent = ",Fire,Leaf,Sea\nFire,100,200,50\nLeaf,50,,200\nSea,200,0,100";
    Chart.reads_alike(percent, CLEAN);
    assert!(Chart.notes(percent).contains("percentages"));
    assert!(Chart.read(CLEAN.replace("2,0,1", "100,0,1")).unwrap().contains("100.0"));
}

#[test]
fn a_chart_is_read_in_any_of_its_shapes() {
    let pairs = "Fire,Leaf,2\nFire,Sea,0.5\nLeaf,Fire,0.5\nLeaf,Sea,2\nSea,Fire,2\nSea,Leaf,0";
    let in_another_order = "factor,target,attack\n200,Leaf,Fire\n50,Sea,Fire\n50,Fire,Leaf\n200,Sea,Leaf\n200,Fire,Sea\n0,Leaf,Sea";
    for file in [
        pairs,
        &format!("attacker,defender,multiplier\n{pairs}"),
        in_another_order,
        "Fire,1,2,0.5\nLeaf,0.5,1,2\nSea,2,0,1",
        "Fire,Leaf,Sea\n1,2,0.5\n0.5,1,2\n2,0,1",
        &CLEAN[1..],
        "Fire,Leaf,Type,Sea\n1,2,Fire,0.5\n0.5,1,Leaf,2\n2,0,Sea,1",
        ",FIR,LEA,SEA\nFire,-,2,½\nLeaf,½,-,2\nSea,2,0,-",
        ",,,,\n,,Fire,Leaf,Sea\n,Fire,,2,0.5\n,Leaf,0.5,,2\n,Sea,2,0,\nSource: a wiki,,,,",
    ] {
        Chart.reads_alike(file, CLEAN);
    }
    Chart.reads_alike(
        ",Sea,Fire,Leaf\nFire,0.5,1,2\nLeaf,2,0.5,1\nSea,1,2,0",
        ",Sea,Fire,Leaf\nSea,1,2,0\nFire,0.5,1,2\nLeaf,2,0.5,1",
    );
    Chart.reads_alike("1,2\n0.5,1", ",Type 1,Type 2\nType 1,1,2\nType 2,0.5,1");
    Chart.reads_alike(
        "damage_type_id,target_type_id,damage_factor\n1,1,100\n1,2,200\n2,1,50",
        ",1,2\n1,1,2\n2,0.5,1",
    );
}

#[test]
fn a_type_whose_row_has_no_tick_is_left_out() {
    let mut import = Chart.open(CLEAN, Point).unwrap();
    import.tick_only("fire, sea").unwrap();
    assert_eq!(Chart.load(&import), Chart.read(",Fire,Sea\nFire,1,0.5\nSea,2,1"));
}

#[test]
fn a_bonus_is_no_multiplier_and_a_blank_row_is_neutral_under_short_headings() {
    assert!(Chart.read(",Fire,Leaf\nFire,,+50%\nLeaf,,").unwrap_err().contains("is a bonus"));
    Chart.reads_alike(",NOR,FIR\nNormal,,\nFire,2,½", ",Normal,Fire\nNormal,1,1\nFire,2,0.5");
}
