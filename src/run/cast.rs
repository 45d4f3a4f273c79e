//! The text behind the model's numbers: titles, contexts and keys.

use super::{Context, Role, Scenario, Text, View, Visibility};
use crate::model::{CacheId, ContextId, KeyPart, Named, Projection, Reader, Rules, TitleId, World};
use std::collections::HashMap;

#[derive(Clone, Debug, PartialEq)]
pub struct Cast {
    pub rules: Rules,
    record_id: Text,
    starts_private: bool,
    titles: Vec<Text>,
    contexts: Vec<Context>,
    context_ids: HashMap<Context, u32>,
    /// Keyed by parts rather than by the printed key, so a colon in a part cannot collide.
    key_ids: HashMap<Context, u32>,
}

impl Cast {
    pub fn new(scenario: &Scenario) -> Self {
        let mut cast = Self {
            rules: Rules::new(scenario.policy, scenario.goals),
            record_id: scenario.record.id.clone(),
            starts_private: scenario.record.visibility == Visibility::Private,
            titles: vec!["".into(), scenario.record.title.clone()],
            contexts: Vec::new(),
            context_ids: HashMap::new(),
            key_ids: HashMap::new(),
        };
        cast.context_id(&Context::default());
        cast
    }

    pub fn first_world(&self) -> World {
        World::new(1, self.starts_private)
    }

    pub fn title_id(&mut self, title: Text) -> TitleId {
        self.titles.push(title);
        self.titles.len() as TitleId - 1
    }

    pub fn context_id(&mut self, context: &Context) -> ContextId {
        let id = intern(&mut self.context_ids, context.clone());
        if id as usize == self.contexts.len() {
            let key = intern(&mut self.key_ids, context.keyed(self.rules.policy.key));
            self.rules.readers.push(Reader {
                editor: context.role == Role::Editor,
                wants_list: context.view == View::List,
                key,
            });
            self.contexts.push(context.clone());
        }
        id
    }

    pub fn title(&self, id: TitleId) -> &str {
        &self.titles[id as usize]
    }

    /// None for a "not found".
    pub fn title_of(&self, record: &Projection) -> Option<&str> {
        (!record.is_absence()).then(|| self.title(record.commit.title))
    }

    pub fn context(&self, id: ContextId) -> &Context {
        &self.contexts[id as usize]
    }

    pub fn key_parts(&self, context: ContextId) -> Vec<&str> {
        let context = self.context(context);
        let keyed = |part, text| self.rules.policy.key.has(part).then_some(text);
        let parts = [
            Some(if context.view == View::List { "articles" } else { "article" }),
            keyed(KeyPart::Role, context.role.name()),
            (context.view == View::Item).then_some(&*self.record_id),
            keyed(KeyPart::Language, &context.language),
            keyed(KeyPart::Tenant, &context.tenant),
        ];
        parts.into_iter().flatten().collect()
    }

    pub fn key(&self, context: ContextId) -> String {
        self.key_parts(context).join(":")
    }

    /// The key as people would write it, with only the parts in which this run's readers differ.
    pub fn short_key(&self, context: ContextId) -> String {
        let (own, key) = (self.context(context), self.rules.policy.key);
        let telling = |part, of: fn(&Context) -> &str| {
            (key.has(part) && self.contexts.iter().any(|other| of(other) != of(own))).then(|| of(own))
        };
        let parts = [
            Some(if own.view == View::List { "notes" } else { "note" }),
            Some(if own.view == View::List { "all" } else { &*self.record_id }),
            telling(KeyPart::Role, |context| context.role.name()),
            telling(KeyPart::Language, |context| &context.language),
            telling(KeyPart::Tenant, |context| &context.tenant),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(":")
    }

    pub fn cache_name(&self, cache: CacheId) -> &'static str {
        self.rules.policy.caches.names()[cache as usize]
    }

    pub fn contexts(&self) -> &[Context] {
        &self.contexts
    }

    pub fn has_several_contexts(&self) -> bool {
        self.contexts.len() > 1
    }

    pub fn fields(&self, record: &Projection) -> &'static str {
        match self.rules.carries_editor_note(record) {
            true => "id, title, summary, editorNote",
            false => "id, title, summary",
        }
    }

    /// The longest title or key part, in bytes.
    pub fn longest_text(&self) -> usize {
        let parts = self.contexts.iter().flat_map(|context| [&context.language, &context.tenant]);
        let texts = self.titles.iter().chain(parts).chain([&self.record_id]);
        texts.map(|text| text.len()).max().unwrap_or(0)
    }
}

fn intern(ids: &mut HashMap<Context, u32>, context: Context) -> u32 {
    let next = ids.len() as u32;
    *ids.entry(context).or_insert(next)
}
