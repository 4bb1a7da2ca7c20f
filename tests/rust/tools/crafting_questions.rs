//! Questions in a game with recipes.

use oddsmith::Reply;
use oddsmith::planner::Game;
use oddsmith_engine::planner::suggestions;

use crate::crafting_files::FORGE;
use crate::planner::request;
use crate::support::on_workers;

/// With 7 ore and 2 coal, and armor ticked.
fn ask(question: &str) -> String {
    let mut request = request(FORGE, &["armor"]);
    request.owned = [("ore".into(), 7), ("coal".into(), 2)].into();
    request.question = Some(question.into());
    match request.run() {
        Err(problems) => format!("refused {problems}"),
        Ok(report) => {
            assert_eq!(on_workers(request, 2), Reply::Planner(report.clone()));
            report.answer.expect("an answer")
        }
    }
}

#[test]
fn each_question_has_its_answer() {
    let known = include_str!("known/questions_about_crafting.txt");
    for group in known.split("\n\n") {
        let (questions, answer) = group.trim().rsplit_once("\n= ").expect("an answer");
        for question in questions.lines() {
            let found = ask(question);
            assert!(
                found == answer || (answer == "refused" && found.starts_with(answer)),
                "{question}\n{found}"
            );
        }
    }
}

#[test]
fn every_suggestion_is_answered() {
    let offered = suggestions(&Game::read(FORGE).unwrap(), "how do I craft plat", true);
    assert_eq!(offered[0], "How do I craft plate?");
    for question in offered {
        assert!(!ask(&question).starts_with("refused"), "{question}");
    }
}
