//! What no move can change: the policy, compiled, and what the model must know of each reader.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reader {
    pub editor: bool,
    pub wants_list: bool,
    /// Equal for contexts that the policy gives the same key.
    pub key: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub policy: Policy,
    pub goals: Goals,
    pub reader: Vec<ReadOp>,
    /// By context. Context 0 is the default one.
    pub readers: Vec<Reader>,
}

impl Rules {
    pub fn new(policy: Policy, goals: Goals) -> Self {
        Self { policy, goals, reader: policy.reader(), readers: Vec::new() }
    }

    pub fn read_op(&self, read: &Read) -> ReadOp {
        self.reader[read.at as usize]
    }

    pub fn write_op(&self, write: &Write) -> WriteOp {
        self.policy.write.operations()[write.at as usize]
    }

    pub fn position_of(&self, operation: ReadOp) -> Position {
        self.reader.iter().position(|each| *each == operation).expect("rules lead only to listed operations")
            as Position
    }

    pub fn is_public(&self, context: ContextId) -> bool {
        !self.readers[context as usize].editor
    }

    pub fn slot(&self, cache: CacheId, context: ContextId) -> Slot {
        Slot { cache, key: self.readers[context as usize].key }
    }

    /// The cache that this node reads first.
    pub fn cache_of(&self, node: Node) -> CacheId {
        (node as CacheId).min(self.policy.caches.firsts().end - 1)
    }

    /// None where no cache has that name.
    pub fn cache_named(&self, site: Site) -> Option<CacheId> {
        match site {
            Site::A => Some(self.cache_of(Node::A)),
            Site::B => Some(self.cache_of(Node::B)),
            Site::Shared => self
                .policy
                .caches
                .names()
                .iter()
                .position(|name| *name == site.name())
                .map(|at| at as CacheId),
        }
    }

    /// Whether an invalidation touches this context's key.
    pub fn reaches(&self, reach: Reach, context: ContextId) -> bool {
        match reach {
            Reach::EveryKey => true,
            Reach::ItemKeys => !self.readers[context as usize].wants_list,
            Reach::OwnKey => self.share_key(context, 0),
        }
    }

    pub fn share_key(&self, one: ContextId, other: ContextId) -> bool {
        self.readers[one as usize].key == self.readers[other as usize].key
    }

    /// The cache at this tier, for a request whose first is `first`.
    pub fn cache_at(&self, tier: Tier, first: CacheId) -> CacheId {
        match tier {
            Tier::First => first,
            Tier::Last => self.policy.caches.behind().unwrap_or(first),
        }
    }

    pub fn carries_editor_note(&self, record: &Projection) -> bool {
        record.commit.version > 0
            && !record.is_absence()
            && (self.policy.projection == Fields::WholeRecord || !self.is_public(record.built_for))
    }
}
