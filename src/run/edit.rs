//! New scenarios made from a run: cut at a row, replayed under another policy, or tidied.

use super::{Action, Run, Scenario};
use crate::model::{Move, Policy, Read, ReadOp, StepName, Who};
use std::collections::HashMap;

impl Run {
    /// The scenario that plays exactly the first `rows` rows. A request cut short stays in flight.
    pub fn cut(&self, rows: usize) -> Scenario {
        let mut scenario = self.scenario.clone();
        let Some(next) = self.rows.get(rows) else { return scenario };
        scenario.actions.truncate(next.action);

        if rows > 0 && self.rows[rows - 1].action == next.action {
            let mut begun = self.scenario.actions[next.action].clone();
            if let Action::Read { slow, .. } | Action::Write { slow, .. } | Action::Visibility { slow, .. } =
                &mut begun
            {
                *slow = true;
                scenario.actions.push(begun);
            }
            let first = self.rows.partition_point(|row| row.action < next.action);
            let steps = self.rows[first..rows].iter().filter(|row| row.step.name != StepName::Begin).count();
            match next.step.who {
                // A writer's steps may share a name.
                who @ Who::Write(_) => {
                    scenario.actions.extend(vec![Action::Step { who, until: None }; steps])
                }
                who if steps > 0 => scenario.actions.push(Action::Step { who, until: Some(next.step.name) }),
                _ => {}
            }
        }
        scenario
    }

    /// The same actions under another policy, in the same order.
    ///
    /// A policy can reorder a writer's steps, so those go by count: what came between its first and
    /// second steps still does. A read's go by name, as in [`Self::under_by_name`].
    pub fn under(&self, policy: Policy) -> Scenario {
        let mut scenario = self.under_by_name(policy);
        let actions = std::mem::take(&mut scenario.actions).into_iter().zip(&self.scenario.actions);
        let last_mention: HashMap<_, _> = self.scenario.actions.iter().map(Action::target).zip(0..).collect();
        let rows_before = |action| self.rows.partition_point(|row| row.action < action);
        for (index, (by_name, given)) in actions.enumerate() {
            let Action::Step { who: who @ Who::Write(_), .. } = *given else {
                scenario.actions.push(by_name);
                continue;
            };
            let steps = rows_before(index + 1) - rows_before(index);
            let has_ended = last_mention[&who] == index && self.next_step(who).is_none();
            match steps {
                _ if steps == 0 || policy.write == self.scenario.policy.write => {
                    scenario.actions.push(given.clone())
                }
                _ if has_ended => scenario.actions.push(Action::Finish { who }),
                _ => scenario.actions.extend(vec![Action::Step { who, until: None }; steps]),
            }
        }
        scenario
    }

    /// The same actions, with each single step restated by the step at which it left its request
    /// waiting. A read paused before its fill stays paused there, though the policy adds a probe.
    pub fn under_by_name(&self, policy: Policy) -> Scenario {
        let mut scenario = Scenario { policy, ..self.scenario.clone() };
        let mut world = self.cast.first_world();
        for row in &self.rows {
            let replayed = world.apply(&self.cast.rules, row.chosen);
            debug_assert!(replayed.is_ok());
            let action = &mut scenario.actions[row.action];
            if let (Action::Step { until: None, .. }, Move::Step(who)) = (&action, row.chosen) {
                *action = match world.next_step(&self.cast.rules, who) {
                    None => Action::Finish { who },
                    // Neither of these names would say how far it got.
                    Some(next) if next == row.step.name || next == StepName::Wait => continue,
                    until => Action::Step { who, until },
                };
            }
        }
        // A read that waited for a step which the policy lacks waits for the one that follows it.
        let reader: Vec<_> = policy.reader().into_iter().map(ReadOp::name).collect();
        for action in &mut scenario.actions {
            if let Action::Step { until: Some(until), .. } = action {
                let mut candidates = std::iter::successors(Some(*until), |name| name.stand_in());
                *until = candidates.find(|name| reader.contains(name)).unwrap_or(*until);
            }
        }
        scenario
    }

    /// The run under a policy that mends it. A read that met no pending event before meets none now,
    /// so the events that the mend adds or moves have arrived by then.
    pub fn mended(&self, policy: Policy) -> Self {
        let begun = self.rows.iter().enumerate().filter(|(_, row)| matches!(row.chosen, Move::Read(..)));
        let mut met_no_event = begun.map(|(index, _)| self.world_after(index).events.is_empty());
        let scenario = self.under(policy);
        let mut run = Self::play(scenario.setup());
        for action in scenario.actions {
            if matches!(action, Action::Read { .. }) && met_no_event.next() == Some(true) {
                run = run.then(run.end.events.iter().map(|event| Action::Deliver { event: event.id }));
            }
            run.append(action);
        }
        run
    }

    /// A breaking order under the policy that fixes it, played until its reads have their answers.
    pub fn fixed(&self, policy: Policy) -> Self {
        let mut run = Self::play(self.mended(policy).possible_only());
        run.finish_reads();
        run
    }

    pub fn finish_reads(&mut self) {
        // A follower can finish only after its opener.
        while let Some(who) = self.end.reads.iter().find(|read| !read.is_blocked()).map(Read::who) {
            self.append(Action::Finish { who });
        }
    }

    /// The same run without its skipped actions, which the command would refuse.
    pub fn possible_only(&self) -> Scenario {
        let was_skipped = |index| self.skipped.binary_search_by_key(&index, |skip| skip.0).is_ok();
        let actions = self.scenario.actions.iter().enumerate();
        let actions = actions.filter(|(index, _)| !was_skipped(*index)).map(|(_, action)| action.clone());
        Scenario { actions: actions.collect(), ..self.scenario.clone() }
    }

    /// Plays this run with more actions after it.
    pub fn then(&self, actions: impl IntoIterator<Item = Action>) -> Self {
        let mut longer = self.clone();
        actions.into_iter().for_each(|action| longer.append(action));
        longer
    }
}
