use oddsmith::battle::{Request, preset};

use crate::{changed, report};

fn refusal(request: &Request) -> String {
    request.run().expect_err("a refusal").to_string()
}

#[test]
fn a_files_problems_come_together_each_with_its_line_key_and_fix() {
    let text = r#"format = 1
[rules]
order = "sped"
[sides]
a = { units = ["mage", "knigt"] }
b = { units = [] }
[actions.fire]
damage = "2 * (magic"
cooldwon = 2
[actions.hit]
damage = "user.strength - target.armor"
[units.mage]
hp = "armor * 2"
armor = "hp / 2"
tactics = [{ use = "fier" }, { use = "hit", when = "1d6 > 3" }]
[units.knight]
hp = true
"#;
    insta::assert_snapshot!(refusal(&Request::new(text)));
}

#[test]
fn a_bad_change_names_its_cause() {
    for (change, words) in [
        ("units.dargon.hp=5", "Did you mean “dragon”?"),
        ("units.dragon.hpp=5", "units.dragon.hpp"),
        ("units.dragon.hp", "has no value"),
        ("units.dragon.hp=0", "above 0"),
        ("units.dragon.hp=1e13", "units.dragon.hp"),
        ("units.hero.count=40", "32"),
        ("units.priest.tactics[7].use=attack", "has 2 items"),
        ("actions.bite.damage=user.attack", "attack"),
        ("rules.round_limit=2000000", "1,000,000"),
        ("format=2", "newer"),
        ("actions.bite.damage=true", "not true"),
        ("units.hero.count=true", "not true"),
    ] {
        let refusal = refusal(&changed("dragon", &[change]));
        assert!(refusal.contains(words), "{change}: {refusal}");
    }
}

#[test]
fn a_bad_variant_is_blamed_at_its_own_line() {
    let text =
        format!("{}\n[[variants]]\nset = {{ 'units.mage.hp' = -1 }}", preset("dragon").unwrap());
    let mut request = Request::new(&text);
    request.variants = true;
    let refusal = refusal(&request);
    assert!(
        refusal.starts_with(&format!("line {}: variants[9].set", text.lines().count())),
        "{refusal}"
    );
}

#[test]
fn a_step_without_a_value_counts_as_0_and_the_formula_is_named() {
    let plain = report(&changed("dragon", &["actions.bite.damage=25"]));
    for formula in
        ["25 + 0 / 0", "25 + hp % (hp - hp)", "25 + pow(hp + 9, 999) * 0", "25 + sqrt(-hp)"]
    {
        let faulty = report(&changed("dragon", &[&format!("actions.bite.damage={formula}")]));
        assert_eq!(faulty.simulated.unwrap().a, plain.simulated.as_ref().unwrap().a);
        let places: Vec<&str> =
            faulty.warnings.iter().map(|warning| warning.place.as_str()).collect();
        assert_eq!(places, ["actions.bite.damage"], "{formula}");
    }
}

#[test]
fn what_is_never_used_or_read_draws_a_warning() {
    let text = preset("dragon").unwrap().replace("attack = 2\n", "attack = 2\nluck = 7\n");
    let mut request = changed("dragon", &["units.mage.mp=0"]);
    request.scenario = text;
    let places: Vec<String> =
        report(&request).warnings.into_iter().map(|warning| warning.place).collect();
    assert_eq!(places, ["units.mage.luck", "units.mage.tactics[0]", "actions.fire"]);
}

#[test]
fn a_percentage_where_a_share_belongs_draws_a_warning() {
    for (change, fix) in [
        ("actions.attack.crit_chance=attack", "Did you mean attack / 100?"),
        ("units.priest.tactics[0].when=mp > 0 && target.hp_share < 50", "Did you mean 0.5?"),
    ] {
        assert!(
            report(&changed("dragon", &[change])).warnings[0].message.ends_with(fix),
            "{change}"
        );
    }
}

#[test]
fn a_percentage_that_is_too_large_is_named_as_it_was_written() {
    for key in ["hit_chance", "variance"] {
        let refusal = refusal(&changed("dragon", &[&format!("actions.bite.{key}=150%")]));
        assert!(refusal.ends_with("150% is too large. Enter 0% to 100%."), "{refusal}");
    }
}
