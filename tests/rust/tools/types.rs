use oddsmith::types::Chart;
use oddsmith_base::number::Convention;
use oddsmith_engine::summary::InWords;
use oddsmith_engine::types::{Way, example, merge};
use oddsmith_forms::link::Link;
use oddsmith_forms::party::{Editor, Work};
use oddsmith_forms::types::ChartDraft;

fn chart(text: &str) -> Chart {
    Chart::read(text).unwrap_or_else(|problems| panic!("{problems}"))
}

const THREE: &str = ",Fire,Leaf,Sea\nFire,1,2,0.5\nLeaf,0.5,1,2\nSea,2,0.5,0\n";

#[test]
fn the_example_has_its_counts_beside_the_guides() {
    let report = example().report();
    assert_eq!(
        (report.weaknesses_per_type, report.resistances_per_type, report.immunities_per_type),
        (1.8, 2.1, 0.1)
    );
    let guide = report.guide.unwrap();
    assert!(
        (guide.weaknesses_per_type - 1.769).abs() < 1e-9
            && (guide.resistances_per_type - 2.086).abs() < 1e-9
    );
    assert!(report.cycles.contains(&["Fire", "Terra", "Water"].map(String::from)));
    assert_eq!((report.outclassed, chart(THREE).report().guide), (vec![], None));
}

#[test]
fn the_example_is_the_squads_presets_chart() {
    let squads = oddsmith::battle::preset("squads").unwrap();
    let mut editor = Editor::new(Work::of(squads), Convention::Point);
    editor.use_chart(&example()).unwrap();
    let [ours, theirs] = [&editor.work().text, squads]
        .map(|text| toml::from_str::<serde_json::Value>(text).unwrap());
    assert_eq!(ours, theirs);
}

#[test]
fn a_chart_keeps_its_names_and_its_cells_in_a_fight() {
    for names in [
        ["Light+", "Light", "Light-"],
        ["Light", "Light+", "Light 2"],
        ["🔥", "💧", "???"],
        ["Fire/Ice", "Fire Ice", "Fire-Ice"],
        ["Sp. Atk", "PSI", "3D"],
        ["Name", "King's \"own\"", "[x]"],
    ] {
        let mut sent = ChartDraft::from(&chart(THREE));
        names.iter().enumerate().for_each(|(at, name)| sent.rename(at, name));
        let mut editor = Editor::new(Work::default(), Convention::Point);
        editor.use_chart(&sent.chart()).unwrap();
        assert_eq!(oddsmith_engine::types::chart_in(&editor.work().text), Ok(sent.chart()));
    }
}

#[test]
fn a_type_that_the_fight_has_keeps_the_id_that_its_units_use() {
    let fight = "[sides]\na.units = ['x']\nb.units = ['y']\n[types]\ndark_fire = {}\n'Holy light' = {}\n\
        [units]\nx = { hp = 9, types = 'dark_fire' }\ny = { hp = 9, types = 'Holy light' }\n\
        [actions.bite]\ndamage = 3";
    let mut editor = Editor::new(Work::of(fight), Convention::Point);
    editor.use_chart(&chart(",Dark Fire,Holy light\nDark Fire,,2\nHoly light,3,")).unwrap();
    assert_eq!(editor.problems(), []);
    assert_eq!(
        oddsmith_engine::types::chart_in(&editor.work().text).unwrap().multiplier(1, 0),
        3.0
    );
}

#[test]
fn rows_attack_and_columns_defend_and_an_immunity_is_no_resistance() {
    let report = chart(THREE).report();
    assert_eq!(report.types[2].lists(), ["Fire", "Leaf", "Sea", "Leaf", "Fire", "Sea"]);
    assert_eq!(report.resistances_per_type, 1.0);
}

#[test]
fn a_type_is_outclassed_only_by_one_that_is_better_somewhere_and_nowhere_worse() {
    let report = chart(",A,B,C,D\nA,,,,2\nB,,,,\nC,,,,\nD,,,,").report();
    let found: Vec<String> =
        report.outclassed.iter().map(|it| format!("{}<{}", it.name, it.by.concat())).collect();
    assert_eq!(found, ["B<A", "C<A", "D<ABC"]);
}

#[test]
fn cells_are_read_as_people_mean_them_in_any_order_and_case() {
    for text in [
        "My chart\n\nvs;Fire;Leaf;Sea\r\nSEA;×2;0,5;0x\r\nfire;;2x;½\r\nLeaf;1/2;x1;200%\r\n",
        "\t\tFire\tLeaf\tSea\t\n\tFire\t\t2\t.5\n\tLeaf\t½×\t\t2\n\tSea\t2\t50%\t0",
    ] {
        assert_eq!(chart(text), chart(THREE));
    }
}

#[test]
fn a_bad_chart_is_refused_with_its_row_and_column() {
    for (right, wrong, words) in [
        ("Sea,2,0.5,0\n", "", "Row 1, column D (“Sea”): “Sea” has no row"),
        ("Sea,2", "Leaf,2", "Row 4, column A: “Leaf” is already in row 3"),
        ("Sea,2", "See,2", "Row 4, column A: No column for the type “See”. Did you mean “Sea”?"),
        (",Leaf,Sea", ",Leaf,leaf", "Row 1, column D (“leaf”): Another type has this name"),
        ("1,2,0.5", "1,two,0.5", "Row 2, column C (“Leaf”): “two” is no multiplier"),
        ("1,2,0.5", "1,1/0,0.5", "Row 2, column C"),
        ("1,2,0.5", "1,x,0.5", "Row 2, column C"),
        ("1,2,0.5", "1,2,0.5,2", "Row 2: It has a cell in column E"),
    ] {
        let refusal = Chart::read(&THREE.replace(right, wrong)).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn a_chart_goes_there_and_back_as_csv_and_as_a_link() {
    let mut edited = ChartDraft::from(&chart(THREE));
    edited.add();
    edited.rename(3, "=\"Zoë\", 勇者");
    edited.set(3, 0, 1.25);
    edited.remove(1);
    assert_eq!(chart(&edited.chart().words().to_csv()), edited.chart());
    let open = |link: &str| ChartDraft::from_link(&Link::read(link).unwrap().unwrap());
    assert_eq!(open(&edited.to_link().fragment(None)), Ok(edited));
    assert_eq!(
        open("#types?format=1&type=A&row=1/2&type=B&row=0.5/0&engine=0.1.0&end"),
        Ok(ChartDraft::from(&chart(",A,B\nA,,2\nB,½,0")))
    );
    assert!(open("#types?type=A&row=1/2&type=B&row=1").is_err());
}

#[test]
fn three_ways_to_merge_and_a_chart_that_is_far_from_the_rest() {
    let charts = [
        ",A,B\nA,2,2\nB,1,0",
        ",b,a\nb,0,1\na,2,0.5",
        ",A,B\nA,2,2\nB,1,0",
        ",A,B\nA,0.5,0\nB,0,2",
    ];
    let charts: Vec<_> = charts.iter().map(|text| ("x".to_owned(), chart(text))).collect();
    let [mean, even, common] = Way::ALL.map(|(way, _)| merge(&charts, way).unwrap());
    assert_eq!(mean.chart, chart(",A,B\nA,1.25,1.5\nB,0.75,0.5"));
    assert_eq!(even.chart, chart(",A,B\nA,1,1\nB,1,0.5"));
    assert_eq!(common.chart, chart(",A,B\nA,0.5,2\nB,1,0"));
    assert_eq!(
        [&common.cells[0][0], &common.cells[0][1], &even.cells[1][0]].map(|cell| cell.is_tie),
        [true, false, true]
    );
    assert_eq!(
        mean.distances.iter().map(|it| it.1).collect::<Vec<_>>(),
        [false, false, false, true]
    );

    let odd = [charts[0].clone(), ("odd.csv".into(), chart(THREE))];
    assert_eq!(
        merge(&odd, Way::Mean).unwrap_err(),
        "“x” has the type “A”, and “odd.csv” does not. Leave one of them out."
    );
}

#[test]
fn a_chart_goes_to_a_chat_as_match_ups_and_to_markdown_as_a_grid() {
    let summary = chart(THREE).words().summary();
    let (chat, markdown) = (summary.to_chat(), summary.to_markdown());
    assert!(
        chat.contains("Fire: Strong against Leaf · Resisted by Sea · Weak to Sea · Resists Leaf\n")
    );
    assert!(chat.contains("Cycles of three: Fire → Leaf → Sea → Fire\n"), "{chat}");
    assert!(markdown.contains("Immune to |\n|---|---|") && !markdown.contains("\n\n\n"));
    assert!(summary.alt_text().contains("(exact). Fire, Leaf, Sea. A curve"));
    assert!(markdown.contains("| Sea | 2 | ½ | 0 |\n"), "{markdown}");
}

#[test]
fn a_table_is_read_out_of_a_markdown_fence() {
    assert_eq!(chart(&format!("```csv\n{THREE}```\n")), chart(THREE));
}
