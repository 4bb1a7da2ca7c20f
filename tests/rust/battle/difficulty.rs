//! Every encounter against every level.

use oddsmith::battle::difficulty::{Encounter, Report, Request, SpikeKind};
use oddsmith::battle::{self, preset};
use oddsmith::{Job, Method, Reply};
use oddsmith_base::number::Convention::{Comma, Point};
use oddsmith_engine::battle::difficulty::{Shading, read_levels};
use oddsmith_engine::summary::{InWords, Map};
use oddsmith_forms::link::{Link, ToLink};
use oddsmith_forms::party::{DifficultyField, DifficultyFields, Editor, Work};

use crate::support::on_workers;

/// A hero of 100 HP deals 10 for each level. Each foe is a unit and an encounter of that name, and strikes back.
fn gauntlet(hero: &str, foes: &[(&str, &str)]) -> String {
    let mut text = format!(
        r#"sides.a = {{ name = "Party", units = "hero" }}
        actions.strike = {{ damage = "user.might" }}
        units.hero = {{ hp = 100, actions = "strike", {hero} }}
        "#
    );
    for (id, stats) in foes {
        text += &format!(
            "encounters.{id}.units = '{id}'\nunits.{id} = {{ actions = 'strike', {stats} }}\n"
        );
    }
    text
}

const GROWS: &str = "might = '10 * level'";

/// A foe that fells the hero in one blow, so the hero needs this level to strike first and win.
fn needing(level: u32) -> String {
    format!("hp = {}, might = 100", 10 * level)
}

fn ladder(levels: &[u32]) -> String {
    let foes: Vec<_> =
        (1..).zip(levels).map(|(at, &it)| (format!("foe{at}"), needing(it))).collect();
    gauntlet(GROWS, &Vec::from_iter(foes.iter().map(|(id, stats)| (&**id, &**stats))))
}

fn map_of(text: &str) -> Report {
    Request::new(text).run().unwrap_or_else(|problems| panic!("{problems}"))
}

fn words(report: &Report) -> String {
    report.words().summary().to_terminal() + "\n" + &report.words().map_in_text()
}

fn spikes(report: &Report) -> Vec<(&str, SpikeKind)> {
    report.encounters.iter().filter_map(|it| Some((&*it.id, it.spike?.kind))).collect()
}

fn boss() -> Request {
    let mut request = Request::new(preset("boss").unwrap());
    (request.levels, request.seed) = (Some([7, 13]), 4);
    request
}

#[test]
fn a_cell_has_the_figures_of_that_battle() {
    let report = boss().run().unwrap();
    for fight in report.encounters[0].fights.iter().flatten() {
        let mut request = battle::Request::new(preset("boss").unwrap());
        request.set.push(format!("fight.level={}", fight.level.unwrap()));
        (request.runs, request.seed) = (fight.battles, 4);
        let run = request.run().unwrap().simulated.unwrap();
        assert_eq!((fight.win.value, fight.win.low), (run.a.win, run.a.win_low));
        assert!((fight.rounds.value - run.rounds).abs() < 1e-9);
        let level = f64::from(fight.level.unwrap());
        let party = ["knight", "ranger", "cleric", "wizard"].map(|id| run.units.get(id).unwrap());
        let left = party.iter().map(|unit| unit.hp_left).sum::<f64>() / (300.0 + 45.0 * level);
        assert!((fight.hp_cost.value - (1.0 - left)).abs() < 1e-6, "{fight:?}");
        let ids: Vec<&str> = fight.resources.iter().map(|(id, _)| id).collect();
        assert_eq!(ids, ["stamina", "mp"]);
    }
}

#[test]
fn every_share_is_within_the_margin_and_battles_go_where_the_answer_is_in_doubt() {
    let foe = "hp = 1, might = 100";
    let text = gauntlet("might = 1", &[("imp", foe)])
        .replace(r#""user.might" }"#, r#""user.might", hit_chance = "user.aim" }"#)
        .replace("might = 100", "might = 100, aim = 1")
        .replace("might = 1 }", "might = 1, aim = [0.001, 0.5, 0.9, 0.999] }");
    let report = map_of(&text);
    let imp = &report.encounters[0];
    let fights: Vec<_> = imp.fights.iter().flatten().collect();
    for (fight, chance) in fights.iter().zip([0.001, 0.5, 0.9, 0.999]) {
        let deviation = f64::sqrt(chance * (1.0 - chance) / fight.battles as f64);
        assert!((fight.win.value - chance).abs() < 4.0 * deviation, "{fight:?}");
        assert!(
            fight.win.high - fight.win.low <= 0.06
                && fight.hp_cost.high - fight.hp_cost.low <= 0.06
        );
    }
    let battles: Vec<u64> = fights.iter().map(|fight| fight.battles).collect();
    assert!(matches!(battles[..], [..=200, 1000..1400, 4000..6000, ..=200]), "{battles:?}");
    assert_eq!((imp.first_level_low, imp.first_level_high), (Some(3), Some(4)));
    assert_eq!(fights[2].reaches_target, None);
    let words = words(&report);
    assert!(
        words.contains("but that is too near to be sure") && words.contains(" (3–4) "),
        "{words}"
    );
    assert!(words.contains("Too near 90% to tell: Imp at level 3."), "{words}");
}

#[test]
fn the_digits_are_the_same_on_any_number_of_workers() {
    let mut request = boss();
    request.set.push(
        "encounters={ bones = { units = 'skeleton' }, twins = { units = ['lich', 'lich'] } }"
            .into(),
    );
    request.margin = 0.05;
    let alone = on_workers(request.clone(), 1);
    assert_eq!(alone, Reply::Difficulty(request.run().unwrap()));
    for workers in [2, 7] {
        assert_eq!(alone, on_workers(request.clone(), workers));
    }
}

#[test]
fn the_first_task_already_colours_whole_rows() {
    let mut job = Job::new(Request::new(ladder(&[3, 12]))).unwrap();
    let outcome = job.next_task().unwrap().run();
    job.accept(outcome);
    let Reply::Difficulty(report) = job.reply() else { panic!("another reply") };
    assert!(!report.done && report.encounters[1].fights.iter().any(Option::is_none));
    assert!(!report.words().map(Shading::Wins).shades.contains(&Map::UNKNOWN));
    assert!(report.words().headline().unwrap().text.starts_with("So far: "));
}

#[test]
fn first_levels_are_narrowed_down_long_before_the_map_is_full() {
    let mut request = Request::new(ladder(&[37; 20]));
    request.levels = Some([1, 99]);
    let mut job = Job::new(request).unwrap();
    // Sixteen tasks play an eighth of the fights.
    for _ in 0..16 {
        let outcome = job.next_task().unwrap().run();
        job.accept(outcome);
    }
    let Reply::Difficulty(report) = job.reply() else { panic!("another reply") };
    assert!(!report.done && report.encounters.iter().all(|it| it.first_level == Some(37)));
}

#[test]
fn a_map_names_first_levels_spikes_and_what_no_level_wins() {
    let report = map_of(&ladder(&[1, 2, 3, 9, 5, 6, 25]));
    let firsts: Vec<_> = report.encounters.iter().map(|it| it.first_level).collect();
    assert_eq!(firsts, [Some(1), Some(2), Some(3), Some(9), Some(5), Some(6), None]);
    assert_eq!(spikes(&report), [("foe4", SpikeKind::Level), ("foe7", SpikeKind::Level)]);
    assert_eq!(report.encounters[0].fights[0].as_ref().unwrap().method, Method::Exact);
    insta::assert_snapshot!(words(&report));
    assert_eq!(spikes(&map_of(&ladder(&[1, 3, 5, 7, 10, 12]))), []);
}

#[test]
fn among_easy_fights_a_jump_in_cost_is_a_spike() {
    let foes = [("a", 5), ("c", 8), ("d", 60), ("e", 12)]
        .map(|(id, it)| (id, format!("hp = 20, might = {it}")));
    let foes = foes.each_ref().map(|(id, stats)| (*id, &**stats));
    for hero in [GROWS, "might = 10"] {
        let report = map_of(&gauntlet(hero, &foes));
        assert_eq!(spikes(&report), [("d", SpikeKind::HpCost)]);
        assert!(
            words(&report).contains("costs 60% of the HP, where its neighbours suggest about 11%.")
        );
    }
}

#[test]
fn a_party_without_levels_says_so_and_has_one_column() {
    let [easy, hard] = [needing(1), needing(2)];
    let mut request =
        Request::new(gauntlet("might = 10", &[("rat", &easy), ("cat", &easy), ("ogre", &hard)]));
    request.levels = Some([1, 20]);
    let report = request.run().unwrap();
    assert!(report.levels.is_empty() && report.encounters.iter().all(|it| it.fights.len() == 1));
    assert_eq!(spikes(&report), [("ogre", SpikeKind::Losses)]);
    let words = words(&report);
    assert!(words.contains("Party wins 90% or more against 2 of 3 encounters"), "{words}");
    assert!(
        words.contains("Ogre is won in 0% of battles, where its neighbours suggest about 100%.")
    );
    assert!(words.contains("Party has no levels") && !words.contains("First level"), "{words}");
}

#[test]
fn wins_that_fall_again_and_foes_that_flee_are_told() {
    let text = gauntlet("might = [10, 30, 10, 30]", &[("ogre", &needing(3))])
        + "encounters.hare.units = 'hare'
        units.hare = { hp = 999, tactics = [{ use = 'run' }] }
        actions.run = { target = 'self', flee = true }";
    let report = map_of(&text);
    let [ogre, hare]: &[Encounter; 2] = report.encounters.as_array().unwrap();
    assert_eq!(
        (ogre.first_level, ogre.falls_short_at, hare.first_level),
        (Some(2), Some(3), Some(1))
    );
    let words = words(&report);
    assert!(words.contains("Wins fall below 90% again: Ogre at level 3."), "{words}");
    assert!(words.contains("the foes flee from counts as won"), "{words}");
}

#[test]
fn the_usual_levels_suit_the_party() {
    let levels = |might: &str, level: u32| {
        let mut request =
            Request::new(gauntlet(&format!("might = {might}"), &[("rat", "hp = 1, might = 1")]));
        request.set.push(format!("sides.a.level={level}"));
        let levels = request.run().unwrap().levels;
        [levels[0], levels[levels.len() - 1]]
    };
    assert_eq!(levels("'level'", 3), [1, 20]);
    assert_eq!(levels("'level'", 50), [1, 50]);
    assert_eq!(levels("'level'", 900), [701, 900]);
    assert_eq!(levels("[1, 2, 3, 4, 5]", 2), [1, 5]);
    assert_eq!(levels("{ 5 = 1, 9 = 2 }", 6), [5, 20]);
    assert_eq!(levels("{ 30 = 1, 40 = 2 }", 30), [30, 49]);
}

#[test]
fn an_invalid_level_or_an_overrun_is_a_gap_with_its_reason() {
    let text = gauntlet("might = [10, 20, 30]", &[("rat", &needing(2))])
        + "rules.round_limit = 2
        encounters.hydra.units = 'hydra'
        units.hydra = { hp = 30, actions = 'flurry' }
        actions.flurry = { hits = 'target.level * 600', damage = 0.01 }";
    let mut request = Request::new(text);
    request.levels = Some([1, 4]);
    let report = request.run().unwrap();
    let gaps =
        |row: usize| Vec::from_iter(report.encounters[row].gaps.iter().map(|it| it.level.unwrap()));
    assert_eq!((gaps(0), gaps(1)), (vec![4], vec![2, 4]));
    assert_eq!(
        Vec::from_iter(report.encounters.iter().map(|it| it.first_level)),
        [Some(2), Some(3)]
    );
    assert!(
        report.done && report.encounters[1].gaps[0].message.contains("1,200 hits on one target")
    );
    assert!(
        words(&report)
            .contains("no figures for Rat at level 4 and 2 other fights. line 3: units.hero.might")
    );
    assert_eq!(
        report.words().to_csv().lines().filter(|line| line.contains("units.hero.might")).count(),
        2
    );
}

#[test]
fn absurd_requests_are_refused_before_any_battle() {
    let many: Vec<u32> = vec![1; 300];
    type Change = fn(&mut Request);
    let cases: [(Change, &str); 7] = [
        (|it| it.levels = Some([9, 1]), "levels: The range is reversed. Enter 1..9."),
        (
            |it| it.levels = Some([1, 100_000]),
            "levels: That is 100,000 levels. A map may have 200.",
        ),
        (|it| it.levels = Some([0, u32::MAX]), "is too large"),
        (|it| it.target = 90.0, "target: 90 is too large"),
        (|it| it.margin = f64::NAN, "margin: NaN is not a number"),
        (
            |it| (it.levels, it.margin) = (Some([1, 200]), 0.002),
            "margin: 60,000 fights to this margin",
        ),
        (|it| it.set.push("units.hreo.hp=1".into()), "Did you mean “hero”?"),
    ];
    for (change, refusal) in cases {
        let mut request = Request::new(ladder(&many));
        change(&mut request);
        let problems = Job::new(request).unwrap_err().to_string();
        assert!(problems.contains(refusal), "{problems}");
    }
}

#[test]
fn levels_are_read_as_people_write_them() {
    for text in ["3..12", " 3 - 12 ", "3 to 12", "3–12", "3..=12"] {
        assert_eq!(read_levels(text), Ok([3, 12]), "{text}");
    }
    assert_eq!(read_levels("7"), Ok([7, 7]));
    for (text, refusal) in [
        ("..", "no range"),
        ("-3..4", "is negative"),
        ("1.5..4", "not whole"),
        ("all", "not a number"),
    ] {
        assert!(read_levels(text).unwrap_err().contains(refusal), "{text}");
    }
}

#[test]
fn the_settings_go_into_saves_and_links_and_come_back() {
    let mut fields = DifficultyFields::default();
    fields.set(DifficultyField::Levels, "2-4".into());
    fields.set(DifficultyField::Target, "72,5".into());
    assert_eq!(DifficultyFields::from_save(&fields.save()), fields);
    let request = fields.request(ladder(&[3]), Comma).unwrap();
    assert_eq!((request.levels, request.target), (Some([2, 4]), 0.725));

    let link = Link::read(&request.run().unwrap().link().fragment(None)).unwrap().unwrap();
    let work = Work::from_link(&link).unwrap();
    assert_eq!((link.view(), &*work.seed), (Some("difficulty"), "0"));
    assert_eq!(
        DifficultyFields::in_link(&link, Comma).unwrap().request(work.text.clone(), Comma),
        Ok(request)
    );
    assert_eq!(DifficultyFields::in_link(&work.to_link(Point), Point), None);
}

#[test]
fn the_picked_fight_has_no_part_in_a_map() {
    let text = ladder(&[2, 4]);
    let picked = text.clone() + "\n[fight]\nencounter = 'foe2'\nlevel = 9\n";
    let key = |text: &str| Editor::new(Work::of(text), Point).without_picked_fight();
    assert_eq!(key(&picked), key(&text));
    assert_ne!(key(&ladder(&[2, 5])), key(&text));
    assert_eq!(map_of(&picked).encounters, map_of(&text).encounters);
}

#[test]
fn a_warning_that_only_some_fights_have_names_the_first() {
    let text = gauntlet("might = '10 * level', luck = 1", &[("rat", &needing(2))]);
    let report = map_of(&text.replace(r#""user.might""#, r#""user.might + sqrt(3 - user.level)""#));
    let warnings: Vec<String> = report.warnings.iter().map(ToString::to_string).collect();
    assert!(warnings.len() == 2 && warnings[0].contains("Nothing reads “luck”"), "{warnings:?}");
    assert!(warnings[1].contains("Against Rat at level 4: A step of this formula"), "{warnings:?}");
}

#[test]
fn a_name_is_no_formula_in_a_spreadsheet() {
    let csv = map_of(&(ladder(&[2]) + "encounters.foe1.name = '=1+1'")).words().to_csv();
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!((lines.len(), lines[2]), (21, "foe1,'=1+1,2,2,no,exact,1,1,1,0,1,0,0,0,0,"));
}
