//! `oddsmith encounter`.

use std::process::ExitCode;

use clap::value_parser;
use oddsmith::Job;
use oddsmith_base::text::one_line;
use oddsmith_engine::battle::{Request, changed_text, journey};
use oddsmith_engine::d20::monster::Monster;
use oddsmith_engine::d20::{self, Assumptions, Library, challenge_in_words};

use crate::battle::{Run, read_file};
use crate::output::{Output, print, remark};
use crate::{Refusal, refusal_of};

pub const EXAMPLES: &str = "\
Examples:
  oddsmith encounter --a \"fighter 5, cleric 5\" --b \"2 owlbears, troll\"
  oddsmith encounter --a \"2 fighters 3, wizard 3\" --b \"6 goblins\" --b rest --b ogre
  oddsmith encounter --a \"paladin 7, bard 7\" --monster lurker.txt
  oddsmith encounter --find \"undead cr 3\"
  oddsmith encounter --a \"4 rogues 2\" --b \"4 goblins\" --as-scenario > fight.toml
  oddsmith solve fight.toml --for units.goblin.count --figure deadly --target 25%

Classes and monsters are adapted from the System Reference Document 5.1 by Wizards of the Coast LLC, under CC BY 4.0.";

#[derive(clap::Args)]
pub struct Flags {
    /// The party: classes or monsters, with a count before and a level after, as "2 fighters 5, cleric 4"
    #[arg(long, value_name = "LIST", required_unless_present_any = ["find", "monster"])]
    a: Option<String>,
    /// Its foes, listed likewise. Repeat it for a day of fights, with "rest" or "long rest" between them
    #[arg(long, value_name = "LIST", required_unless_present_any = ["find", "monster"])]
    b: Vec<String>,
    /// A stat block as text, or as 5e-bits JSON, which the lists can then name. Without --b it is the foe; without --a it
    /// is only read. Can be given many times
    #[arg(long, value_name = "FILE")]
    monster: Vec<String>,
    /// Load a stat block without the lines that are not understood
    #[arg(long, requires = "monster")]
    skip_unread: bool,
    /// List the monsters with this name, type or challenge rating, as "dragon cr 5-9"
    #[arg(long, value_name = "WORDS", conflicts_with_all = ["a", "b", "monster"])]
    find: Option<String>,
    /// Change a value, as units.fighter.ac=20. Can be given many times
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// Print the scenario, and do not run it
    #[arg(long)]
    as_scenario: bool,

    /// The foes go for whoever has the least HP [default: they pick at random]
    #[arg(long, help_heading = "In place of a map")]
    gang_up: bool,
    /// Melee attacks reach only the first N of the party, while any of those stands [default: anyone]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=32), help_heading = "In place of a map")]
    front: Option<u32>,
    /// How many a line or a short cone catches [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=32), help_heading = "In place of a map")]
    small_area: Option<u32>,
    /// How many a fireball or a dragon's cone catches [default: 4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=32), help_heading = "In place of a map")]
    large_area: Option<u32>,

    #[command(flatten)]
    run: Run,
}

fn understood(library: &Library, monster: &Monster) -> String {
    let understood = library.understood(monster);
    let lines = understood.lines.iter().map(|(label, text)| format!("  {label}: {text}\n"));
    format!("{}\n{}", understood.name, String::from_iter(lines))
}

fn found(library: &Library, query: &str) -> Result<String, Refusal> {
    let line = |it: &&Monster| {
        let challenge = it.challenge.map(challenge_in_words).unwrap_or_default();
        format!("{:32}CR {challenge:5}{:13}HP {:<5}AC {}\n", it.name, it.kind, it.hp, it.ac)
    };
    match library.search(query) {
        (monsters, true) if monsters.len() == 1 => Ok(understood(library, monsters[0])),
        (monsters, true) if !monsters.is_empty() => Ok(monsters.iter().map(line).collect()),
        (monsters, _) => {
            let nearest = Vec::from_iter(monsters.iter().map(|it| it.name.as_str())).join("; ");
            let nearest =
                if nearest.is_empty() { nearest } else { format!(" The nearest are: {nearest}.") };
            Err(vec![format!("--find: No monster fits.{nearest}")])
        }
    }
}

impl Flags {
    fn own_monsters(&self) -> Result<Vec<Monster>, Refusal> {
        let (mut monsters, mut refusal) = (Vec::new(), Vec::new());
        for file in &self.monster {
            let in_file = |what: &dyn std::fmt::Display| format!("{}: {what}", one_line(file));
            let text = read_file(file).map_err(|why| vec![why])?;
            let reading = d20::read::read(&text).map_err(|why| vec![in_file(&why)])?;
            let doubts = reading.doubts.iter().map(|doubt| in_file(doubt));
            match self.skip_unread {
                true => doubts.for_each(|doubt| remark(&format!("warning: {doubt}"))),
                false => refusal.extend(doubts),
            }
            monsters.push(reading.monster);
        }
        refusal.extend(
            refusal.first().map(|_| "To load the rest all the same, add --skip-unread.".into()),
        );
        if refusal.is_empty() { Ok(monsters) } else { Err(refusal) }
    }

    pub fn answer(&self, output: &Output) -> Result<ExitCode, Refusal> {
        let library = Library::read(d20::RULES, d20::MONSTERS).map_err(|why| vec![why])?;
        if let Some(query) = &self.find {
            return print(&found(&library, query)?);
        }
        let own = self.own_monsters()?;
        let read: String = own.iter().map(|monster| understood(&library, monster)).collect();
        let Some(party) = &self.a else {
            return if self.b.is_empty() {
                print(&read)
            } else {
                Err(vec!["--a: Name the party too.".into()])
            };
        };
        read.lines().for_each(remark);
        let assumptions = Assumptions {
            areas: [self.small_area, self.large_area],
            front: self.front,
            foes_gang_up: self.gang_up,
        };
        let text = d20::scenario_of(party, &self.b, assumptions, (&library, &own)).map_err(
            |problems| Vec::from_iter(problems.iter().map(|problem| format!("--{problem}"))),
        )?;
        let mut request = Request::new(text);
        request.set.clone_from(&self.set);
        if self.as_scenario {
            return print(&changed_text(&request).map_err(refusal_of)?);
        }
        let request = self.run.apply(request, false)?;
        let job = if self.b.len() > 1 {
            Job::new(journey::Request::from(request))
        } else {
            Job::new(request)
        };
        output.answer(job.map_err(refusal_of)?)
    }
}
