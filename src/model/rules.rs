//! What no move can change: the policy, compiled, and what the model must know of each reader.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reader {
    pub editor: bool,
    /// Equal for contexts that the policy gives the same key.
    pub key: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub policy: Policy,
    pub reader: Vec<ReadOp>,
    /// By context. Context 0 is the default one.
    pub readers: Vec<Reader>,
}

impl Rules {
    pub fn new(policy: Policy) -> Self {
        Self { policy, reader: policy.reader(), readers: Vec::new() }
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

    /// The cache at this place, for a request whose first is `first`.
    pub fn cache_at(&self, place: Place, first: CacheId) -> CacheId {
        match place {
            Place::First | Place::Last => first,
        }
    }

    pub fn carries_editor_note(&self, record: &Projection) -> bool {
        record.commit.number > 0
            && (self.policy.projection == Fields::WholeRecord || !self.is_public(record.built_for))
    }
}
