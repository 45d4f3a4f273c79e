//! Undo and redo, for a run.

use super::{Run, Scenario};
use std::collections::VecDeque;
use std::sync::Arc;

const MOST_UNDOS: usize = 200;

/// A scenario, without the actions that it shares with its neighbour in the history.
#[derive(Clone, Debug)]
struct Revision {
    shared: usize,
    rest: Scenario,
}

#[derive(Clone, Debug)]
pub struct History {
    past: VecDeque<Revision>,
    present: Arc<Run>,
    future: Vec<Revision>,
}

impl History {
    pub fn new(present: Run) -> Self {
        Self { past: VecDeque::new(), present: Arc::new(present), future: Vec::new() }
    }

    pub fn present(&self) -> &Arc<Run> {
        &self.present
    }

    /// Returns the way back.
    fn go_to(&mut self, next: Run) -> Revision {
        let (old, new) = (&self.present.scenario, &next.scenario);
        let shared = old.actions.iter().zip(&new.actions).take_while(|(one, other)| one == other).count();
        let rest = Scenario { actions: old.actions[shared..].to_vec(), ..old.setup() };
        self.present = Arc::new(next);
        Revision { shared, rest }
    }

    fn restore(&mut self, Revision { shared, mut rest }: Revision) -> Revision {
        rest.actions = [&self.present.scenario.actions[..shared], &rest.actions].concat();
        self.go_to(Run::play(rest))
    }

    pub fn push(&mut self, next: Run) {
        if self.past.len() == MOST_UNDOS {
            self.past.pop_front();
        }
        let back = self.go_to(next);
        self.past.push_back(back);
        self.future.clear();
    }

    /// Changes the set-up in the past and the future too, so the change is no step and Redo survives it.
    pub fn amend(&mut self, edit: impl Fn(&mut Scenario)) {
        self.past.iter_mut().chain(&mut self.future).for_each(|revision| edit(&mut revision.rest));
        let mut scenario = self.present.scenario.clone();
        edit(&mut scenario);
        self.present = Arc::new(Run::play(scenario));
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.past.pop_back() {
            let back = self.restore(earlier);
            self.future.push(back);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.future.pop() {
            let back = self.restore(later);
            self.past.push_back(back);
        }
    }
}
