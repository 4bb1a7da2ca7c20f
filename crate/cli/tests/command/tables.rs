use crate::{folder, text, typed};

#[test]
fn a_table_is_told_column_by_column_and_can_be_corrected() {
    let folder = folder("tables");
    let table = "Species,Vigor,Lv50 Atk,BaseDef,Lore\nOrc,30,8,2,old\nImp,7,5,1,\nElf,20,6,3,\n";
    std::fs::write(folder.join("t.csv"), table).unwrap();
    let run = |line: &str| {
        let output = typed(&format!("oddsmith {line}"), &folder);
        (output.status.code(), text(&output.stdout), text(&output.stderr))
    };
    let (code, _, said) = run("roster t.csv");
    assert!(
        code == Some(2) && said.contains("no column for HP") && said.contains("--column"),
        "{said}"
    );
    let (code, printed, said) = run("roster t.csv --column Vigor=hp --rows 2,elf");
    assert!(
        said.contains(
            "“Species” as Name, “Vigor” as HP, “Lv50 Atk” as Attack, “BaseDef” as Defense."
        ),
        "{said}"
    );
    assert!(code == Some(0) && printed.contains("Elf") && !printed.contains("Imp"), "{printed}");
    let (_, printed, _) = run("battle dragon --table t.csv --column B=hp --rows 3 --as-scenario");
    assert!(printed.contains("[units.imp]\nhp = 7\nattack = 5"), "{printed}");
    for (line, words) in [
        ("roster t.csv --column Vigour=hp", "No column “Vigour”. Did you mean “Vigor”?"),
        ("roster t.csv --column Vigor=helth", "No meaning “helth”"),
        ("roster t.csv --sheet 2", "This file has no sheets."),
        ("battle dragon --rows 2", "none is given"),
    ] {
        let (code, _, said) = run(line);
        assert!(code == Some(2) && said.contains(words), "{said}");
    }
}

#[test]
fn a_game_is_read_from_several_files_and_a_chart_is_turned() {
    let folder = folder("more-tables");
    for (name, table) in [
        ("stages.csv", "Stage,time,Ore\nCave,106,3"),
        ("upgrades.md", "| Upgrade | Ore |\n|---|---|\n| Axe | 6 |"),
        ("chart.csv", ",A,B\nA,1,2\nB,1,1"),
    ] {
        std::fs::write(folder.join(name), table).unwrap();
    }
    let printed = |line| text(&typed(line, &folder).stdout);
    let plan =
        printed("oddsmith plan axe --game stages.csv --game upgrades.md --column time=seconds");
    assert!(plan.contains("212 seconds: 2 runs of Cave"), "{plan}");
    assert!(printed("oddsmith types chart.csv --turn --csv").ends_with("A,1,1\r\nB,2,1\r\n"));
}
