//! Keeping work, in a browser that is a pair of maps.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use oddsmith_forms::keeping::{Area, Keeper, MOST_KEPT, Save, Saved, Storage};

const EXAMPLE: &str = "example";

/// One browser tab. Its clones are the same tab after a reload.
#[derive(Clone, Default)]
struct Tab {
    areas: [Rc<RefCell<BTreeMap<String, String>>>; 2],
    ticks: Rc<Cell<u64>>,
    is_full: Rc<Cell<bool>>,
}

impl Storage for Tab {
    fn get(&self, area: Area, key: &str) -> Option<String> {
        self.areas[area as usize].borrow().get(key).cloned()
    }

    fn set(&self, area: Area, key: &str, text: &str) -> bool {
        if !self.is_full.get() {
            self.areas[area as usize].borrow_mut().insert(key.into(), text.into());
        }
        !self.is_full.get()
    }

    fn remove(&self, area: Area, key: &str) {
        self.areas[area as usize].borrow_mut().remove(key);
    }

    fn keys_after(&self, start: &str) -> Vec<String> {
        let lasting = self.areas[Area::Lasting as usize].borrow();
        lasting.keys().filter_map(|key| Some(key.strip_prefix(start)?.to_owned())).collect()
    }

    fn now(&self) -> u64 {
        self.ticks.replace(self.ticks.get() + 1)
    }

    fn fresh_id(&self) -> u64 {
        self.now() + 1
    }
}

fn save(text: &str) -> Save {
    Save { text: text.into(), is_built_in: text == EXAMPLE }
}

impl Tab {
    fn another(&self) -> Tab {
        Tab { areas: [self.areas[0].clone(), Rc::default()], ..self.clone() }
    }

    fn loads(&self) -> Keeper {
        let read = |text: &str| (text != "damaged").then(|| save(text));
        Keeper::restore(self, "work", save(EXAMPLE), &read).0
    }

    fn recent(&self) -> Vec<String> {
        self.loads().recent(self).list().into_iter().map(|entry| entry.save).collect()
    }
}

#[test]
fn no_run_of_edited_links_pushes_the_users_own_work_out() {
    let tab = Tab::default();
    let mut keeper = tab.loads();
    keeper.edit(&tab, save("mine"), None);
    for number in 0..3 * MOST_KEPT {
        keeper.open_link(&tab, save(&format!("link {number}")));
        keeper.edit(&tab, save(&format!("edited {number}")), None);
    }
    let later = tab.another();
    assert_eq!(later.loads().displaced(&later).unwrap().save, "mine");
    assert_eq!(later.recent().len(), MOST_KEPT + 1);
}

#[test]
fn a_link_that_is_only_looked_at_changes_nothing_that_lasts() {
    let tab = Tab::default();
    let mut keeper = tab.loads();
    keeper.edit(&tab, save("mine"), None);
    let before = tab.areas[0].borrow().clone();
    keeper.open_link(&tab, save("theirs"));
    assert_eq!((tab.loads().present(), tab.another().loads().present()), ("theirs", "mine"));
    assert_eq!(*tab.areas[0].borrow(), before);
}

#[test]
fn two_browser_tabs_that_change_the_same_work_each_keep_theirs() {
    let one = Tab::default();
    let mut first = one.loads();
    first.edit(&one, save("shared"), None);
    let two = one.another();
    let mut second = two.loads();
    assert_eq!(second.edit(&two, save("second's"), None), Saved::Yes);
    // A reload does not make the first tab forget that it is behind.
    let mut first = one.loads();
    assert_eq!(first.edit(&one, save("first's"), None), Saved::AsACopy);
    assert_eq!(second.edit(&two, save("second's again"), None), Saved::Yes);
    assert_eq!(one.recent(), ["second's again", "first's"]);
}

#[test]
fn each_edit_open_and_reset_is_a_step_and_a_fields_keystrokes_are_one() {
    let tab = Tab::default();
    let mut keeper = tab.loads();
    for typed in ["1", "12"] {
        keeper.edit(&tab, save(typed), Some("hp"));
    }
    keeper.open(&tab, save("file"));
    keeper.open(&tab, save(EXAMPLE));
    assert_eq!(tab.recent(), ["file", "12"]);
    let undone = std::iter::from_fn(|| keeper.undo(&tab).map(|_| keeper.present().to_owned()));
    assert_eq!(undone.collect::<Vec<_>>(), ["file", "12", EXAMPLE]);
    let redone = std::iter::from_fn(|| keeper.redo(&tab).map(|_| keeper.present().to_owned()));
    assert_eq!(redone.collect::<Vec<_>>(), ["12", "file", EXAMPLE]);
    assert_eq!(tab.recent().len(), 2);
}

#[test]
fn an_old_address_leads_to_the_work_as_it_is_now() {
    let tab = Tab::default();
    let mut keeper = tab.loads();
    keeper.edit(&tab, save("early"), None);
    let address = keeper.mark();
    keeper.edit(&tab, save("late"), None);
    assert_eq!((keeper.come_back(&tab, &address), keeper.present()), (true, "late"));
    keeper.open_link(&tab, save("theirs"));
    assert_eq!((keeper.come_back(&tab, &address), keeper.present()), (true, "late"));
}

#[test]
fn a_full_store_is_told_and_a_reload_then_takes_the_address() {
    let tab = Tab::default();
    let mut keeper = tab.loads();
    keeper.edit(&tab, save("saved"), None);
    tab.is_full.set(true);
    assert_eq!(keeper.edit(&tab, save("unsaved"), None), Saved::No);
    assert!(!tab.loads().come_back(&tab, &keeper.mark()));
}

#[test]
fn a_save_that_cannot_be_read_outlasts_the_next_edit() {
    let tab = Tab::default();
    tab.set(Area::Lasting, "work", "damaged");
    tab.loads().edit(&tab, save("new"), None);
    assert_eq!(tab.recent(), ["new", "damaged"]);
}

#[test]
fn a_link_to_an_example_is_a_link_too() {
    let tab = Tab::default();
    let mut keeper = tab.loads();
    keeper.edit(&tab, save("mine"), None);
    for number in 0..2 * MOST_KEPT {
        keeper.open_link(&tab, save(EXAMPLE));
        keeper.edit(&tab, save(&format!("edited {number}")), None);
    }
    assert!(tab.recent().contains(&"mine".into()));
}

#[test]
fn unsaved_work_outlasts_a_link_and_back_and_is_saved_once_there_is_room() {
    let tab = Tab::default();
    let mut keeper = tab.loads();
    keeper.edit(&tab, save("saved"), None);
    tab.is_full.set(true);
    keeper.edit(&tab, save("early"), None);
    let address = keeper.mark();
    keeper.edit(&tab, save("late"), None);
    assert_eq!(keeper.open_link(&tab, save("theirs")), Saved::No);
    assert_eq!(keeper.displaced(&tab).unwrap().save, "late");
    assert_eq!(keeper.unsaved().unwrap().save, "late");
    assert_eq!((keeper.come_back(&tab, &address), keeper.present()), (true, "late"));
    tab.is_full.set(false);
    assert_eq!(keeper.open(&tab, save(EXAMPLE)), Saved::Yes);
    assert_eq!(tab.recent(), ["late"]);
}

#[test]
fn a_deleted_entry_does_not_come_back_at_the_next_visit() {
    let tab = Tab::default();
    let mut keeper = tab.loads();
    keeper.edit(&tab, save("mine"), None);
    keeper.open_link(&tab, save("theirs"));
    let entry = keeper.displaced(&tab).unwrap();
    keeper.recent(&tab).remove(entry.id);
    keeper.forget_deleted(&tab, &entry);
    assert_eq!((tab.another().loads().present(), tab.recent()), (EXAMPLE, vec![]));
}
