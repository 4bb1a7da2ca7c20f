//! Tables as people have them, for every reader.

mod charts;
mod choosing;
mod fighters;
mod files;
mod games;

use std::sync::Arc;

use oddsmith::Side;
use oddsmith_base::number::Convention::{self, Point};
use oddsmith_engine::balance::roster::FighterReader;
use oddsmith_engine::battle::STARTERS;
use oddsmith_engine::planner::{GameReader, RawGame};
use oddsmith_engine::sheet::{Import, Reader};
use oddsmith_engine::types::{ChartReader, chart_in_table};
use oddsmith_forms::party::{Editor, Work};

/// What a table is loaded as.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Units,
    Roster,
    Chart,
    Game,
}

fn blank_fight() -> Editor {
    Editor::new(Work::of(STARTERS[0].text), Point)
}

impl Subject {
    const ALL: [Subject; 4] = [Subject::Units, Subject::Roster, Subject::Chart, Subject::Game];

    fn open(self, file: impl AsRef<[u8]>, convention: Convention) -> Result<Import, String> {
        let reader: Arc<dyn Reader> = match self {
            Subject::Units => Arc::new(blank_fight().table_reader()),
            Subject::Roster => Arc::new(FighterReader::new(&Default::default())),
            Subject::Chart => Arc::new(ChartReader),
            Subject::Game => Arc::new(GameReader::new(&RawGame::default())),
        };
        Import::of_file(reader, file.as_ref(), convention)
    }

    /// What is loaded, as the text of the subject's own file.
    fn load(self, import: &Import) -> Result<String, String> {
        let tables = import.checked().map_err(|why| why.to_string())?;
        let loaded = match self {
            Subject::Units => {
                let mut editor = blank_fight();
                return editor
                    .load_table(&tables[0], Some(Side::B))
                    .map(|_| editor.work().text.clone());
            }
            Subject::Roster => FighterReader::new(&Default::default()).to_csv(&tables[0]),
            Subject::Chart => chart_in_table(&tables[0]).map(|chart| format!("{chart:?}")),
            Subject::Game => RawGame::default()
                .with_tables(tables)
                .and_then(|it| it.game())
                .map(|it| it.to_text()),
        };
        loaded.map_err(|why| why.to_string())
    }

    fn read(self, file: impl AsRef<[u8]>) -> Result<String, String> {
        self.load(&self.open(file, Point)?)
    }

    /// Both files load, and to the same.
    #[track_caller]
    fn reads_alike(self, file: impl AsRef<[u8]>, clean: &str) {
        let wanted = self.read(clean).expect("a clean table");
        assert_eq!(
            self.read(&file),
            Ok(wanted),
            "{self:?}: {}",
            String::from_utf8_lossy(file.as_ref())
        );
    }

    fn notes(self, file: &str) -> String {
        self.open(file, Point).expect("a table").in_words().join("\n")
    }

    /// A clean table of five rows. Its third row starts with `Imp`, and has the only `7`.
    fn sample(self) -> &'static str {
        match self {
            Subject::Units | Subject::Roster => {
                "Name,HP,Attack,Defense\nOrc,30,8,2\nImp,7,5,1\nElf,20,6,3\nRat,3,1,1\n"
            }
            Subject::Chart => {
                "Type,Orc,Imp,Elf,Rat\nOrc,1,2,1,1\nImp,7,1,2,1\nElf,1,1,1,2\nRat,2,1,1,1\n"
            }
            Subject::Game => "Stage,Minutes,Ore\nOrc,2,3\nImp,7,4\nUpgrade,Ore,\nAxe,9,\n",
        }
    }
}
