//! Taking one side of a battle by hand.

use oddsmith::Side;
use oddsmith::battle::preset;
use oddsmith_base::number::Convention;
use oddsmith_engine::Reply;
use oddsmith_engine::battle::PRESETS;
use oddsmith_engine::battle::play::{Game, Outlook, Position, Scene};
use oddsmith_engine::job::run_here;
use oddsmith_forms::party::{Results, SavedGame, Work};

struct Player(Game);

impl Player {
    fn starts(text: &str, side: Side, seed: u64) -> (Player, Scene) {
        let position = Position { side, seed, picks: Vec::new() };
        let game =
            SavedGame { scenario: text.into(), position }.resume().expect("a sound scenario");
        let scene = game.scene().clone();
        (Player(game), scene)
    }

    fn picks(&mut self, pick: usize) -> Scene {
        self.0.go(usize::MAX, Some(pick)).clone()
    }

    fn outlook(&mut self, of_each_choice: bool) -> Outlook {
        let found = run_here(self.0.job(of_each_choice)).expect("forecasts");
        self.0.outlook(&found)
    }
}

#[test]
fn a_saved_game_goes_on_from_the_same_scene() {
    let text = preset("squads").unwrap();
    let (mut player, _) = Player::starts(text, Side::B, 3);
    let scene = [0, 1, 0].map(|pick| player.picks(pick))[2].clone();
    let save = SavedGame { scenario: text.into(), position: player.0.position().clone() }.to_save();
    assert_eq!(*SavedGame::from_save(&save).unwrap().resume().unwrap().scene(), scene);
}

fn first_target(scene: &Scene, action: &str) -> usize {
    scene.offers.iter().find(|offer| offer.name == action).expect("the action").targets[0].pick
}

#[test]
fn every_preset_can_be_played_to_its_end_from_either_side() {
    for (preset, side) in PRESETS.iter().flat_map(|preset| Side::BOTH.map(|side| (preset, side))) {
        let (mut player, mut scene) = Player::starts(preset.text, side, 1);
        while let Some(last) = scene.offers.last() {
            scene = player.picks(scene.rounds.len() * 7 % (last.targets[0].pick + 1));
        }
        let told = &scene.replay_frames.frames.last().unwrap().text;
        assert!(told.ends_with(" wins.") || told.ends_with("a draw."), "{told}");
    }
}

#[test]
fn a_choice_can_be_taken_back_and_a_round_undone() {
    let (mut player, start) = Player::starts(preset("squads").unwrap(), Side::B, 3);
    let second = player.picks(first_target(&start, "Swap"));
    assert!(
        second.can_step_back && !start.can_step_back && second.replay_frames == start.replay_frames
    );
    let next_round = player.picks(first_target(&second, "Tackle"));
    assert!(
        !next_round.can_step_back
            && next_round
                .replay_frames
                .frames
                .iter()
                .any(|frame| frame.text.contains("Mirefang comes in for Brinewhelk"))
    );
    assert_eq!(*player.0.go(next_round.undone.unwrap(), None), start);
}

/// One shot each. A's coin decides the battle, and B's answer always kills.
const COIN: &str = r#"
    types = { fire = { leaf = 2 }, leaf = {} }
    sides = { a = { units = "a" }, b = { units = "b" } }
    actions.coin = { type = "fire", hit_chance = 0.5, damage = "1d4 + 4" }
    actions.sure = { damage = 10 }
    units.a = { hp = 10, actions = "coin" }
    units.b = { hp = 10, types = "leaf", actions = "sure" }
"#;

#[test]
fn a_target_shows_the_range_the_hit_chance_and_the_effectiveness() {
    let (_, scene) = Player::starts(COIN, Side::A, 0);
    assert_eq!(
        (&*scene.offers[0].details, &*scene.offers[0].targets[0].promise),
        ("Fire", "×2 · 10 to 16 damage · 50% to hit")
    );
    assert_eq!(scene.replay_frames.cast[1].badges, ["Leaf"]);
}

#[test]
fn the_hand_says_what_each_choice_does_and_the_order_follows_the_players_plans() {
    let (mut player, start) = Player::starts(preset("squads").unwrap(), Side::A, 3);
    let names: Vec<&str> = start.offers.iter().map(|offer| &*offer.name).collect();
    assert_eq!(names[names.len() - 3..], ["Rest", "Swap", "Wait"]);
    let offer = |name: &str| start.offers.iter().find(|offer| offer.name == name).unwrap();
    assert_eq!(offer("Rockslide").details, "Terra · 4 stamina · strength against armor");
    assert!(offer("Rest").is_direct && !offer("Swap").is_direct);
    assert_eq!(offer("Swap").targets[1].promise, "weak to Voltwren");
    assert!(player.picks(first_target(&start, "Swap")).order.starts_with("Cobblemole (Swap), "));
}

#[test]
fn a_promise_counts_the_save_and_heals_no_more_than_is_missing() {
    let text = r#"
        sides = { a = { units = "a" }, b = { units = "b" } }
        actions.blast = { damage = 8, save = { with = "dex", dc = 12 } }
        actions.mend = { target = "self", heal = 50 }
        units.a = { hp = 10, dex = 0, start = { hp = 7 }, actions = ["blast", "mend"] }
        units.b = { hp = 10, dex = 0, actions = "blast" }"#;
    let (_, scene) = Player::starts(text, Side::A, 0);
    assert_eq!(
        scene.offers[0].targets[0].promise,
        "8 damage · 100% to hit · 45% to save and take 50%"
    );
    assert_eq!(scene.offers[1].targets[0].promise, "heals 3");
}

#[test]
fn a_forecast_does_not_see_the_roll_to_come() {
    let mut wins = 0;
    for seed in 0..8 {
        let (mut player, _) = Player::starts(COIN, Side::A, seed);
        let Outlook { now, after, .. } = player.outlook(true);
        let (share, words) = now.unwrap();
        assert!(
            (share - 0.5).abs() < 0.06 && after[0].1 == words && after[1].1.starts_with('<'),
            "{after:?}"
        );
        wins += u32::from(player.picks(0).is_won);
        assert_eq!(player.outlook(false).chart.unwrap().points.len(), 2);
    }
    assert!((1..8).contains(&wins));
}

/// The hawk's coin decides the battle before the snail, who picks last, can move.
const RACE: &str = r#"
    rules.order = "planned"
    sides = { a = { units = ["hawk", "snail"] }, b = { units = "ogre" } }
    actions.dive = { hit_chance = 0.5, damage = 10 }
    actions.nibble = { damage = 1 }
    actions.quake = { target = "all_foes", damage = 10 }
    units.hawk = { hp = 1, speed = 9, actions = "dive" }
    units.snail = { hp = 1, speed = 1, actions = "nibble" }
    units.ogre = { hp = 10, speed = 5, actions = "quake" }
"#;

#[test]
fn a_planned_rounds_swing_belongs_to_the_picks_that_took_place() {
    let both = "choices 1 and 2 in round 1";
    for (old, new, words) in [
        ("", "", format!("{both}, of which only Hawk’s Dive took place.")),
        ("speed = 1,", "speed = 10,", format!("{both}: Snail’s Nibble, Hawk’s Dive.")),
        ("speed = 5", "speed = 10", format!("{both}, before any unit of yours could act.")),
    ] {
        let (mut player, _) = Player::starts(&RACE.replace(old, new), Side::A, 1);
        player.picks(0);
        player.picks(0);
        let caption = player.outlook(false).chart.unwrap().caption;
        assert!(caption.ends_with(&words), "{caption}");
    }
    let (mut player, _) = Player::starts(COIN, Side::A, 1);
    player.picks(0);
    assert!(
        player.outlook(false).chart.unwrap().caption.ends_with("choice 1 in round 1: A’s Coin.")
    );
}

#[test]
fn a_link_that_is_copied_in_a_variant_holds_the_base_and_every_variant() {
    let work = Work { runs: "1".into(), ..Work::of(preset("boss").unwrap()) };
    let report = work.request(Convention::Point, 0).run().unwrap();
    let link = Results::new(Reply::Battle(report).into(), Some(3)).unwrap().link();
    let work = Work::from_link(&link).unwrap();
    assert_eq!((&*work.text, work.variant, &*work.seed), (preset("boss").unwrap(), Some(3), "0"));
    assert_eq!(
        oddsmith_forms::party::request_in(&link).unwrap().0.run().unwrap().variants.len(),
        5
    );
}

/// A hero with a sequence and a bonus action, against two foes that only stand there.
const IN_PARTS: &str = r#"
    sides = { a = { units = "hero" }, b = { units = ["rat", "post"] } }
    actions.cut = { damage = 4 }
    actions.flurry = { sequence = ["cut", "cut", "cut"] }
    actions.kick = { takes = "bonus", damage = 1 }
    units.hero = { hp = 9, tactics = [{ use = "flurry" }, { use = "kick" }] }
    units.rat = { hp = 20, actions = [] }
    units.post = { hp = 90, actions = [] }
"#;

fn usable(scene: &Scene) -> Vec<&str> {
    scene
        .offers
        .iter()
        .filter(|offer| !offer.targets.is_empty())
        .map(|offer| &*offer.name)
        .collect()
}

fn last_told(scene: &Scene) -> &str {
    &scene.replay_frames.frames.last().expect("a frame").text
}

#[test]
fn a_bonus_action_may_come_before_the_action_or_after_it_and_the_turn_may_be_ended() {
    let (mut player, start) = Player::starts(IN_PARTS, Side::A, 0);
    assert_eq!(usable(&start), ["Flurry", "Kick", "Wait"]);
    let kicked = player.picks(first_target(&start, "Kick"));
    assert_eq!(
        (usable(&kicked), &kicked.rounds[..]),
        (vec!["Flurry", "End the turn"], &[1, 1][..])
    );
    let next = player.picks(first_target(&kicked, "End the turn"));
    assert_eq!((usable(&next), next.rounds[2]), (usable(&start), 2));
    assert!(next.replay_frames.frames.iter().all(|frame| frame.text != "Hero waits."));
}

#[test]
fn each_attack_of_a_sequence_is_aimed_and_the_rest_may_be_skipped() {
    let (mut player, start) = Player::starts(IN_PARTS, Side::A, 0);
    let first = player.picks(start.offers[0].targets[1].pick);
    assert_eq!(last_told(&first), "Hero uses Cut on Post. Post takes 4 damage (86 HP left).");
    assert_eq!(usable(&first), ["Cut", "Stop attacking"]);
    let second = player.picks(first_target(&first, "Cut"));
    assert_eq!(last_told(&second), "Hero uses Cut on Rat. Rat takes 4 damage (16 HP left).");
    let stopped = player.picks(first_target(&second, "Stop attacking"));
    assert_eq!(usable(&stopped), ["Kick", "End the turn"]);
    assert_eq!(player.picks(first_target(&stopped, "Kick")).rounds, [1, 1, 1, 1, 2]);
}

#[test]
fn a_forced_action_is_taken_without_asking_and_a_forced_target_overrules_the_pick() {
    let with = |forced: &str| {
        let text = IN_PARTS.replace("hp = 9,", "hp = 9, start.statuses = 'mad',");
        Player::starts(
            &format!("{text}statuses.mad = {{ duration = 1, forced = {{ {forced} }} }}"),
            Side::A,
            0,
        )
    };
    let (_, scene) = with("use = 'cut', target = 'self'");
    assert_eq!(scene.rounds, [2]);
    assert!(
        scene
            .replay_frames
            .frames
            .iter()
            .any(|frame| frame.text.starts_with("Hero uses Cut on itself."))
    );
    let (mut player, start) = with("target = 'self'");
    let kicked = player.picks(first_target(&start, "Kick"));
    assert_eq!(last_told(&kicked), "Hero uses Kick on itself. Hero takes 1 damage (8 HP left).");
}

#[test]
fn a_promise_counts_modifiers_and_a_hidden_or_barred_choice_is_not_offered() {
    let text = r#"
        types = { fire = {}, steel = {} }
        sides = { a = { units = "hero" }, b = { units = ["ogre", "imp"] } }
        actions.cut = { attack_roll = { against = 11 }, damage = { steel = "1d6", fire = 4 } }
        actions.hex = { damage = 1 }
        [units.hero]
        hp = 9
        actions = ["cut", "hex"]
        options.bars = "hex"
        options.modifiers = [{ to = "damage_dealt", add = "1d4" }, { to = "attack_roll", advantage = true }]
        [units.ogre]
        hp = 90
        actions = []
        options.modifiers = { to = "damage_taken", type = "fire", multiply = 0.5 }
        [units.imp]
        hp = 9
        actions = []
        options.modifiers = { to = "targeting", set = 0 }"#;
    let (_, scene) = Player::starts(text, Side::A, 0);
    assert_eq!(usable(&scene), ["Cut", "Wait"]);
    let promises: Vec<&str> = scene.offers[0].targets.iter().map(|aimed| &*aimed.promise).collect();
    assert_eq!(promises, ["4 to 12 damage · 75% to hit"]);
}
