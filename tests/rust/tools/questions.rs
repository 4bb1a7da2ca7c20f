use oddsmith::planner::Request;
use oddsmith_base::number::Convention;
use oddsmith_forms::tool::{Edit, Kind};

use crate::sessions::User;

fn ask_in(mut request: Request, question: &str) -> String {
    request.question = Some(question.into());
    request.run().map_or_else(
        |problems| format!("refused {problems}"),
        |report| report.answer.expect("an answer"),
    )
}

/// With 1 magic and 2 attack, and stage 6 still locked.
fn ask(question: &str) -> String {
    let mut request = Request::default();
    (request.owned, request.cleared) =
        ([("magic".into(), 1), ("attack".into(), 2)].into(), Some(4));
    ask_in(request, question)
}

/// Each form with its answer, and then rewordings.
const FORMS: [(&str, &str, &[&str]); 10] = [
    (
        "What materials are required for upgrading to fighter?",
        "Upgrading to fighter requires 4 magic, 4 shield and 12 attack.",
        &[
            "what do I need for FIGHTER",
            "What does it take to become a fighter?",
            "fighter requirements",
            "What is needed to upgrade from knight to fighter?",
        ],
    ),
    (
        "How many attack are required for upgrading to fighter?",
        "Upgrading to fighter requires 12 attack.",
        &["How many attacks does a fighter need?", "how much attack for fighter, please?!"],
    ),
    (
        "Can I upgrade to mage?",
        "No: you still need 13 magic, 2 shield and 2 attack to upgrade to mage.",
        &[
            "Am I able to become a mage yet?",
            "Do I have enough for mage",
            "Can I level up to mage?",
            "Why can't I upgrade to mage?",
            "Is mage available?",
        ],
    ),
    (
        "How many attack do I still need for upgrading to knight?",
        "You still need 6 attack to upgrade to knight.",
        &[
            "how much more attack for knight",
            "How many additional attack do I need for knight",
            "How many attacks am I missing for knight?",
            "Do I have enough attack for knight?",
        ],
    ),
    (
        "What materials can be earned from stage 6?",
        "A run of stage 6 gives 4 magic, 6 shield and 4 attack. That stage is locked: clear stage 5 first.",
        &[
            "What does stage six drop?",
            "what do I get in the 6th stage",
            "stage6 rewards",
            "What's in the last stage?",
            "What can be obtained by completing stage 6?",
        ],
    ),
    (
        "How many attack can be earned from stage 3?",
        "A run of stage 3 gives 1 attack.",
        &["How much attack does the third stage give?", "attack from stage #3"],
    ),
    (
        "How many times do I have to clear stage 6 for upgrading to mage?",
        "Upgrading to mage takes 4 runs of stage 6 (16 minutes). That stage is locked: clear stage 5 first.",
        &[
            "How often must I play stage 6 to become a mage?",
            "how many runs of stage 6 for mage",
            "How many times should I farm stage 6 for mage?",
        ],
    ),
    (
        "How long does stage 6 take?",
        "A run of stage 6 takes 4 minutes. That stage is locked: clear stage 5 first.",
        &[
            "How many minutes is stage 6?",
            "How quickly can I clear stage 6?",
            "what's the cost of stage 6",
        ],
    ),
    (
        "How can I upgrade to mage?",
        "Upgrading to mage takes 13 runs of stage 1 (13 minutes), 13 runs of stage 2 (13 minutes), 13 runs of stage 3 (26 minutes), 7 runs of stage 4 (14 minutes) or 5 runs of stage 5 (15 minutes).",
        &["How do I become a mage?", "how to get mage", "What are my options for mage?"],
    ),
    (
        "What is the best way for me to upgrade to mage?",
        "The best way to mage is 13 runs of stage 1 (13 minutes).",
        &["What's the fastest way to mage?", "Which stages should I farm for mage?"],
    ),
];

#[test]
fn each_form_is_answered_with_and_without_are_and_do_and_however_it_is_worded() {
    for (question, answer, rewordings) in FORMS {
        let without: Vec<&str> =
            question.split(' ').filter(|word| !["are", "do", "does"].contains(word)).collect();
        let with =
            |word: &str| format!("{} {word} {}", without[..2].join(" "), without[2..].join(" "));
        for asked in
            [question, &without.join(" "), &with("are"), &with("do"), &question.to_uppercase()]
                .iter()
                .chain(rewordings)
        {
            assert_eq!(ask(asked), answer, "{asked}");
        }
    }
}

#[test]
fn the_neighbours_of_the_ten_forms_get_their_own_answers() {
    for (question, answer) in [
        ("How many attack do I have for knight?", "You have 2 attack."),
        (
            "What do I need for knight and mage?",
            "Upgrading to knight and mage requires 18 magic, 10 shield and 12 attack.",
        ),
        ("Can I play stage 6?", "No. That stage is locked: clear stage 5 first."),
        ("What can I upgrade to?", "You do not have enough for any upgrade yet."),
        (
            "How many runs of stage 3 to get enough shield for knight?",
            "Earning the 8 shield that you need for knight takes 4 runs of stage 3 (8 minutes).",
        ),
    ] {
        assert_eq!(ask(question), answer);
    }
    assert!(
        ask("Which stage is best for attack?")
            .ends_with("stage 2 gives the most for its cost, and stage 5 the most in a run.")
    );
}

#[test]
fn what_is_not_understood_gets_the_nearest_question_and_no_guess() {
    for (question, cause, nearest) in [
        ("Can I upgrade to mgae?", "“mgae” is no name", "Can I upgrade to mage?"),
        ("Can I upgrade to wizard?", "“wizard” is no name", "Can I upgrade to knight?"),
        ("How long does stage 9 take?", "no stage “9”", "How long does stage 6 take?"),
        ("Can I upgrade to mage without stage 2?", "“without”", "mage"),
        (
            "How many sheild can be earned from stage 3?",
            "“sheild”",
            "How many shield can be earned from stage 3?",
        ),
        ("Is stage 1 or stage 2 best?", "“or”", "stage 2"),
        ("I am a knight, can I upgrade to mage?", "not understood", "Can I upgrade to mage?"),
        ("What is needed to upgrade knight to mage?", "not understood", "mage?"),
        ("I have magic, can I upgrade to mage?", "not understood", "mage?"),
        ("How long does it take to get to stage 6?", "not understood", "stage 6"),
        ("How long to unlock stage 6?", "not understood", "stage 6"),
        ("What do I need for stage 6?", "not understood", "stage 6"),
        ("How do I get to stage 6?", "not understood", "stage 6"),
        ("How long does stage -1 take?", "negative", ""),
        ("mage", "not understood", "mage?"),
        ("?", "not understood", "knight?"),
    ] {
        let refusal = ask(question);
        assert!(
            refusal.starts_with("refused")
                && refusal.contains(cause)
                && refusal.split("works").last().unwrap().contains(nearest),
            "{refusal}"
        );
    }
}

/// With 7 wood and 1 iron, Peak and Sky still locked, and the bow and the axe ticked.
fn ask_the_smith(question: &str) -> String {
    let game = "Stage,Minutes,wood,iron\nForest,1,2\nMine,2,,1\nPeak,3,5,5\nSky,9,,9\n\
                Upgrade,wood,iron\nsword,3,1\nbow,9,\naxe,2,3\nclub,2,";
    let mut request = crate::planner::request(game, &["bow", "axe"]);
    (request.owned, request.cleared) = ([("wood".into(), 7), ("iron".into(), 1)].into(), Some(1));
    ask_in(request, question)
}

/// Each line that starts with `=` is the answer to the questions above it.
fn assert_answers(script: &str) {
    let (mut questions, mut wrong) = (Vec::new(), Vec::new());
    for line in script.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let Some(wanted) = line.strip_prefix("= ") else {
            questions.push(line);
            continue;
        };
        for question in questions.drain(..) {
            let found = ask_the_smith(question);
            if found != wanted && !(wanted == "refused" && found.starts_with(wanted)) {
                wrong.push(format!("{question} {found}"));
            }
        }
    }
    assert!(questions.is_empty() && wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_word_that_changes_the_meaning_changes_the_answer() {
    assert_answers(include_str!("known/questions_answered.txt"));
}

#[test]
fn a_word_that_no_answer_takes_into_account_is_not_passed_over() {
    assert_answers(include_str!("known/questions_refused.txt"));
}

#[test]
fn no_form_gives_its_usual_answer_once_a_word_of_weight_is_put_anywhere_in_it() {
    for (question, answer, _) in FORMS {
        let words: Vec<&str> = question.split(' ').collect();
        for weighty in ["not", "can't", "locked", "most", "after", "without", "except", "never"] {
            for at in 0..=words.len() {
                let asked = [&words[..at], &[weighty], &words[at..]].concat().join(" ");
                assert_ne!(ask(&asked), answer, "{asked}");
            }
        }
    }
}

#[test]
fn a_question_about_the_ticked_upgrades_says_when_there_are_none() {
    let refusal = ask("What should I farm?");
    assert!(
        refusal.contains("none is picked") && refusal.contains("upgrade to knight?"),
        "{refusal}"
    );
}

#[test]
fn every_suggestion_is_answered() {
    let mut user = User::of(Kind::Planner, Convention::Point);
    user.uses("More examples", "");
    let page = user.0.page();
    let offered = &page.find(&|part| part.label == "Suggestions").unwrap().parts;
    assert_eq!(offered.len(), 19);
    for part in offered {
        let Edit::Choose(_, question) = &part.edit else { panic!("{part:?}") };
        assert!(!ask_in(Request::new(["knight"]), question).starts_with("refused"), "{question}");
    }
}

#[test]
fn names_that_are_nearly_alike_are_never_taken_for_each_other() {
    let game = "Minutes,ore\n1,1\nUpgrade,ore\nAxe,1\nAxe+,2\nRosé,3\nRose,4";
    for (question, words) in [
        ("What do I need for Axe?", "to Axe requires 1 ore"),
        ("What do I need for Axe+?", "to Axe+ requires 2 ore"),
        ("What do I need for Rosé?", "cannot tell “Rosé” from “Rose”"),
    ] {
        let answer = ask_in(crate::planner::request(game, &[]), question);
        assert!(answer.contains(words), "{answer}");
    }
}

#[test]
fn a_games_own_names_are_understood_even_where_they_are_plain_words() {
    let game = "Stage,Energy,Mix,Wolf pelt,Ruby,宝石\nDark Wood,5,1,2 at 50%\n2-1,8,,,1,3\nUpgrade,Mix,Ruby\nFire Sword II,2,3";
    for (question, answer) in [
        (
            "How many wolf pelts drop in the dark wood?",
            "A run of Dark Wood gives 2 Wolf pelt 50% of the time.",
        ),
        ("how many rubies for fire sword ii", "Upgrading to Fire Sword II requires 3 Ruby."),
        (
            "How much mix is required for Fire Sword II?",
            "Upgrading to Fire Sword II requires 2 Mix.",
        ),
        (
            "How many times must I clear stage 2-1 for Fire Sword II?",
            "No number of runs is enough for Fire Sword II: stage 2-1 gives no Mix.",
        ),
        ("Where can I get 宝石?", "You can earn 宝石 from stage 2-1."),
        (
            "What is the best mix for Fire Sword II?",
            "The best way to Fire Sword II is 2 runs of Dark Wood and 3 runs of stage 2-1 (34 energy).",
        ),
    ] {
        assert_eq!(ask_in(crate::planner::request(game, &[]), question), answer);
    }
}
