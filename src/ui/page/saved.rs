//! Marks and notes, kept in step with storage and so with other tabs.
//!
//! Inside an LMS the marks are the LMS's alone. A copy here would bring a grade back after a reset.

use super::NOTICE;
use crate::host::{bridge, dom, drafts, storage};
use crate::lesson::progress::{self, Book, Sheet};
use crate::ui::{lesson, t};
use crate::wire::Problem;
use leptos::prelude::*;
use serde_json::Value;

#[derive(Clone, Default)]
struct Shelf {
    sheet: Sheet,
    /// What storage held when this tab last looked.
    seen: Sheet,
    /// Why it is not being saved, as a message's key.
    trouble: Option<&'static str>,
}

/// By [`Book`].
#[derive(Clone, Copy, Default)]
pub struct Saved([RwSignal<Shelf>; 2]);

/// Empty outside an LMS.
fn learner() -> String {
    dom::option("learner").unwrap_or_default()
}

pub fn is_in_lms() -> bool {
    !learner().is_empty()
}

fn key(book: Book) -> String {
    [book.name(), &lesson().id, &learner()].join(":")
}

/// The books that this browser is to keep.
fn local_books() -> impl Iterator<Item = Book> {
    Book::BOTH.into_iter().filter(|book| *book == Book::Notes || !is_in_lms())
}

impl Shelf {
    fn sync(&mut self, book: Book) -> Result<(), &'static str> {
        if !local_books().any(|local| local == book) {
            return Ok(());
        }
        // Nobody could find what is stored under a name that lasts for one visit.
        if learner().starts_with("visit-") {
            return Err("saved.nameless");
        }
        let stored = match storage::get(&key(book)).ok_or("saved.blocked")? {
            Some(text) => book.open(&text).map_err(|_| "saved.unreadable")?,
            None => {
                // Erased in another tab, and this one has nothing newer.
                if self.sheet == self.seen {
                    self.sheet = Sheet::default();
                }
                Sheet::default()
            }
        };
        self.sheet.merge(&stored, &self.seen);
        self.seen = stored;
        if self.sheet != self.seen && !storage::set(&key(book), &book.stored(&self.sheet)) {
            return Err("saved.blocked");
        }
        self.seen = self.sheet.clone();
        Ok(())
    }
}

impl Saved {
    pub fn open(self) {
        bridge::offer("marks", move |_| untrack(|| Book::Marks.stored(&self.sheet(Book::Marks))));
        bridge::offer("addMarks", move |text| {
            let Ok(marks) = Book::Marks.open(&text) else { return String::new() };
            self.change(Book::Marks, Some(&|sheet| sheet.merge(&marks, &Sheet::default())));
            "added".into()
        });
        let sync = move || Book::BOTH.into_iter().for_each(|book| self.change(book, None));
        sync();
        dom::listen(&window(), "storage", move |_| sync());
        local_books().for_each(|book| self.carry_unsaved(book));
    }

    /// What storage would not take goes on to the tab's next page, with the state that it started from.
    fn carry_unsaved(self, book: Book) {
        let earlier = drafts::keep(book.name(), move || {
            let Shelf { sheet, seen, .. } = self.0[book as usize].get();
            (sheet != seen).then(|| vec![book.stored(&sheet), book.stored(&seen)]).into()
        });
        let open = |index: usize| book.open(earlier[index].as_str()?).ok();
        if let Some((unsaved, base)) = open(0).zip(open(1)) {
            self.change(book, Some(&|sheet| sheet.merge(&unsaved, &base)));
        }
    }

    /// The learner is told that nothing is being saved when they first do something worth saving.
    fn change(self, book: Book, edit: Option<&dyn Fn(&mut Sheet)>) {
        let signal = self.0[book as usize];
        let mut shelf = signal.get_untracked();
        let told = shelf.sheet != shelf.seen;
        edit.inspect(|edit| edit(&mut shelf.sheet));
        shelf.trouble = shelf.sync(book).err();
        if let Some(trouble) = shelf.trouble.filter(|_| !told && shelf.sheet != shelf.seen) {
            let can_export = !dom::all("[data-piece=notes]").is_empty();
            NOTICE.set([t(trouble), if can_export { t("saved.export-first") } else { "" }].join(" "));
        }
        signal.set(shelf);
        if untrack(|| self.trouble()).is_none() {
            NOTICE.set(String::new());
        }
        if book == Book::Marks {
            bridge::notify("marks");
        }
    }

    fn sheet(self, book: Book) -> Sheet {
        self.0[book as usize].get().sheet
    }

    pub fn trouble(self) -> Option<&'static str> {
        self.0.iter().find_map(|shelf| shelf.with(|shelf| shelf.trouble)).map(t)
    }

    pub fn has(self, id: &str, mark: u64) -> bool {
        self.0[Book::Marks as usize].with(|shelf| shelf.sheet.mark(id) & mark != 0)
    }

    pub fn mark(self, id: &str, mark: u64) {
        self.change(Book::Marks, Some(&|sheet| sheet.set(id, (sheet.mark(id) | mark).into())));
    }

    pub fn note(self, id: &str) -> String {
        self.0[Book::Notes as usize].with(|shelf| shelf.sheet.note(id).into())
    }

    pub fn write(self, id: &str, text: &str) {
        self.change(Book::Notes, Some(&|sheet| sheet.set(id, Value::from(text))));
    }

    /// A choice that was tried, or a box that was ticked.
    pub fn is_chosen(self, id: &str, option: &str) -> bool {
        !self.note(&[id, "/", option].concat()).is_empty()
    }

    pub fn choose(self, id: &str, option: &str, chosen: bool) {
        self.write(&[id, "/", option].concat(), if chosen { "yes" } else { "" });
    }

    pub fn export(self) -> String {
        progress::export(&lesson().id, Book::BOTH.map(|book| self.sheet(book)))
    }

    /// Adds to what is here, so an import loses nothing.
    pub fn import(self, text: &str) -> Result<(), Problem> {
        for (book, imported) in Book::BOTH.into_iter().zip(progress::import(&lesson().id, text)?) {
            self.change(book, Some(&|sheet| sheet.merge(&imported, &Sheet::default())));
        }
        Ok(())
    }

    pub fn erase(self) {
        for book in local_books() {
            storage::remove(&key(book));
            self.0[book as usize].set(Shelf::default());
            self.change(book, None);
        }
    }
}
