//! What a picture shows, as plain data. It says nothing of the model, so anything that has steps can make one.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    pub screen: Option<Screen>,
    pub lanes: Vec<Lane>,
    pub bands: Vec<Band>,
    pub rows: Vec<Row>,
    /// How many rows to keep room for, so that nothing below moves as the trace grows.
    pub room: usize,
    /// It explains the picture while there are no rows.
    pub legend: String,
}

/// The page that a reader sees.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Screen {
    pub name: String,
    pub address: String,
    /// The words above the value, with their language.
    pub heading: (String, String),
    pub page: Head,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Icon {
    Person,
    Cache,
    Store,
}

/// One party, with what it holds now.
#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub icon: Icon,
    pub name: String,
    pub head: Head,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Head {
    /// The name that the value is stored under, if the lane stands for one key.
    pub key: String,
    pub value: Option<Held>,
    /// It goes under the value, or alone where there is none.
    pub state: String,
    /// Each tag's class and its text.
    pub tags: Vec<(&'static str, String)>,
    pub details: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Held {
    pub text: String,
    /// Whether the text only describes the value, as "not found" does.
    pub is_description: bool,
    /// 0 is grey.
    pub colour: u32,
}

/// A place across the picture: half lanes from the left edge, and then a track beside that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: usize,
    pub track: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BandKind {
    Stored,
    Request,
    Event,
    Outage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BandState {
    Current,
    Stale,
    Waiting,
}

/// Something that a party holds for a time.
#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    pub kind: BandKind,
    pub state: BandState,
    pub at: Point,
    pub colour: u32,
    /// Its two ends are in half rows from the top. It has no end while it lasts.
    pub from: usize,
    pub to: Option<usize>,
}

/// An arrow, or a remark where its two ends are one.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// It stays the same as the trace grows.
    pub key: usize,
    pub from: Point,
    pub to: Point,
    pub label: String,
    pub colour: u32,
    /// Where the dot of its request goes, and the number on it.
    pub sender: Option<(Point, String)>,
    pub has_just_happened: bool,
    pub breaks_promise: bool,
    /// Whether it was refused or failed, and so did not arrive.
    pub is_stopped: bool,
    /// Whether it is a comment on a band, and no step.
    pub is_aside: bool,
}

impl Row {
    pub fn new(key: usize, from: Point, to: Point, label: String) -> Self {
        let (has_just_happened, breaks_promise, is_stopped, is_aside) = Default::default();
        Self {
            key,
            from,
            to,
            label,
            colour: 0,
            sender: None,
            has_just_happened,
            breaks_promise,
            is_stopped,
            is_aside,
        }
    }
}

impl Trace {
    /// Drops the earlier rows, which would be above the top of the picture.
    pub fn keep_last(&mut self, rows: usize) {
        let dropped = self.rows.len().saturating_sub(rows);
        self.rows.drain(..dropped);
        self.bands.retain(|band| band.to.is_none_or(|to| to > 2 * dropped));
        for band in &mut self.bands {
            band.from = band.from.saturating_sub(2 * dropped);
            band.to = band.to.map(|to| to - 2 * dropped);
        }
    }
}
