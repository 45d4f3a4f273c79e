//! What a user asks the model to play.

use super::Limits;
use crate::model::{Goals, KeyPart, KeyParts, Named, Node, Part, Policy, Site, StepName, Who, named};
use std::sync::Arc;

/// Shared, so that copying a scenario never copies its text.
pub type Text = Arc<str>;

pub const MAX_ACTIONS: usize = 10_000;

named! { Role { Public = "public", Editor = "editor" } }
named! {
    /// A list is another page that is built from the same record.
    View { Item = "item", List = "list" }
}
named! { Visibility { Public = "public", Private = "private" } }

impl Visibility {
    pub fn of(private: bool) -> Self {
        if private { Self::Private } else { Self::Public }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenario {
    pub record: Record,
    pub policy: Policy,
    pub actions: Vec<Action>,
    pub limits: Limits,
    pub goals: Goals,
}

impl Scenario {
    /// The same, with no actions.
    pub fn setup(&self) -> Self {
        Self {
            record: self.record.clone(),
            policy: self.policy,
            actions: Vec::new(),
            limits: self.limits.clone(),
            goals: self.goals,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub id: Text,
    pub title: Text,
    pub summary: Text,
    pub editor_note: Text,
    pub visibility: Visibility,
}

impl Default for Record {
    fn default() -> Self {
        Self {
            id: "tea".into(),
            title: "Tea note".into(),
            summary: "".into(),
            editor_note: "".into(),
            visibility: Visibility::Public,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Context {
    pub role: Role,
    pub language: Text,
    pub tenant: Text,
    pub view: View,
}

impl Default for Context {
    fn default() -> Self {
        Self { role: Role::Public, language: "en".into(), tenant: "main".into(), view: View::Item }
    }
}

impl Context {
    /// What a key with these parts knows of this reader.
    pub fn keyed(&self, parts: KeyParts) -> Self {
        let usual = Self::default();
        let choose = |part| if parts.has(part) { self } else { &usual };
        Self {
            role: choose(KeyPart::Role).role,
            language: choose(KeyPart::Language).language.clone(),
            tenant: choose(KeyPart::Tenant).tenant.clone(),
            view: self.view,
        }
    }

    /// A reader who is the same in everything but this part.
    pub fn differing_in(&self, part: KeyPart) -> Self {
        let (usual, mut other) = (Self::default(), self.clone());
        let either =
            |own: &Text, usual: Text, second: &str| if *own == usual { second.into() } else { usual };
        match part {
            KeyPart::Role => other.role = if self.role == usual.role { Role::Editor } else { usual.role },
            KeyPart::Language => other.language = either(&self.language, usual.language, "tr"),
            KeyPart::Tenant => other.tenant = either(&self.tenant, usual.tenant, "other"),
        }
        other
    }

    pub fn label(&self) -> String {
        let list = (self.view == View::List).then_some(self.view.name());
        [self.role.name(), &self.language, &self.tenant].into_iter().chain(list).collect::<Vec<_>>().join("/")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Read { context: Context, node: Node, slow: bool },
    Write { title: Text, node: Node, slow: bool, direct: bool },
    Visibility { to: Visibility, node: Node, slow: bool, direct: bool },
    Step { who: Who, until: Option<StepName> },
    Finish { who: Who },
    Abort { who: Who },
    Deliver { event: u32 },
    Drop { event: u32 },
    Duplicate { event: u32 },
    Tick,
    Replicate,
    Evict { context: Context, node: Site },
    Purge { node: Site },
    Outage { of: Part },
    Recover { of: Part },
    Mutate { title: Text },
}

impl Action {
    /// The request or event that the action names.
    pub fn target(&self) -> Who {
        match *self {
            Self::Step { who, .. } | Self::Finish { who } | Self::Abort { who } => who,
            Self::Deliver { event } | Self::Drop { event } | Self::Duplicate { event } => Who::Event(event),
            _ => Who::Outside,
        }
    }
}

impl Who {
    /// `r1`, `f1`, `w2` or `e3`. Empty for what comes from outside.
    pub fn label(self) -> String {
        match self {
            Self::Read(id) => format!("r{id}"),
            Self::Refresh(id) => format!("f{id}"),
            Self::Write(id) => format!("w{id}"),
            Self::Event(id) => format!("e{id}"),
            Self::Outside => String::new(),
        }
    }

    pub fn from_label(label: &str) -> Option<Self> {
        let id = label.get(1..)?.parse().ok()?;
        [Self::Read(id), Self::Refresh(id), Self::Write(id), Self::Event(id)]
            .into_iter()
            .find(|who| who.label() == label)
    }
}
