//! One moment of a trial, and its form as a list of words.

/// A call that has been sent, and whose reply has not arrived.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Call {
    pub server: u8,
    /// The request whose start or reply led to it, by its place in the group.
    pub owner: u8,
    pub id: u32,
    pub operation: u32,
    /// It is set once the call has taken effect.
    pub reply: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Status {
    #[default]
    Waiting,
    Running,
    Returned,
    Threw,
}

/// A request of the group that is under way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub status: Status,
    pub saw_db_error: bool,
    /// Its place among the requests that its server has begun.
    pub ordinal: u8,
    pub calls: u16,
    /// An index into the past of the tables: the oldest that a read may show, or the newest that a write has made.
    pub floor: u16,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// Which group of requests is under way. Past the last one, the trial has ended.
    pub group: u32,
    /// The number of the list of every state that the tables have had.
    pub past: u32,
    pub keys: u32,
    /// The newest state of the tables that a returned write has made, as an index into the past.
    pub floor: u16,
    pub faults_left: [u8; 3],
    /// The number of the set of queries that have run, while a repeated one would count.
    pub queries: Option<u32>,
    /// Each server's history.
    pub servers: Vec<u32>,
    pub requests: Vec<Progress>,
    /// They are sorted by server, and then by the order in which they were sent.
    pub calls: Vec<Call>,
}

const NONE: u32 = u32::MAX;

impl State {
    /// The lengths come first, so no state's words are the start of another's.
    pub fn pack(&self, words: &mut Vec<u32>) {
        let [cache, db, evictions] = self.faults_left;
        words.clear();
        words.extend([
            u32::from_le_bytes([
                self.group as u8,
                self.servers.len() as u8,
                self.requests.len() as u8,
                cache,
            ]),
            (self.calls.len() as u32) << 16 | u32::from(db) << 8 | u32::from(evictions),
            self.floor.into(),
            self.past,
            self.keys,
            self.queries.unwrap_or(NONE),
        ]);
        words.extend(&self.servers);
        for request in &self.requests {
            words.push(u32::from_le_bytes([
                request.status as u8,
                request.saw_db_error.into(),
                request.ordinal,
                0,
            ]));
            words.push(u32::from(request.calls) << 16 | u32::from(request.floor));
        }
        for call in &self.calls {
            words.extend([
                call.id << 12 | u32::from(call.server) << 4 | u32::from(call.owner),
                call.operation,
                call.reply.unwrap_or(NONE),
            ]);
        }
    }

    /// Gives the state, and how many words it took.
    pub fn unpack(words: &[u32]) -> (Self, usize) {
        let some = |word: u32| (word != NONE).then_some(word);
        let [group, servers, requests, cache] = words[0].to_le_bytes();
        let (head, rest) = words.split_at(6);
        let (servers, rest) = rest.split_at(servers.into());
        let (requests, rest) = rest.split_at(2 * usize::from(requests));
        let calls = &rest[..3 * (head[1] >> 16) as usize];
        let request = |pair: &[u32]| {
            let [status, saw_db_error, ordinal, _] = pair[0].to_le_bytes();
            let status =
                [Status::Waiting, Status::Running, Status::Returned, Status::Threw][usize::from(status)];
            Progress {
                status,
                saw_db_error: saw_db_error == 1,
                ordinal,
                calls: (pair[1] >> 16) as u16,
                floor: pair[1] as u16,
            }
        };
        let call = |each: &[u32]| Call {
            id: each[0] >> 12,
            server: (each[0] >> 4) as u8,
            owner: each[0] as u8 & 15,
            operation: each[1],
            reply: some(each[2]),
        };
        let state = Self {
            group: group.into(),
            faults_left: [cache, (head[1] >> 8) as u8, head[1] as u8],
            floor: head[2] as u16,
            past: head[3],
            keys: head[4],
            queries: some(head[5]),
            servers: servers.into(),
            requests: requests.chunks(2).map(request).collect(),
            calls: calls.chunks(3).map(call).collect(),
        };
        (state, head.len() + servers.len() + requests.len() + calls.len())
    }
}
