//! One browser's HTTP cache in front of the model. It wraps the model, and is no part of its state.

pub mod figure;
#[cfg(feature = "app")]
pub mod view;

use crate::model::{Access, KeyPart, KeyParts, Named, Node, Policy, Writer, named};
use crate::run::{Action, Context, Record, Role, Run, Scenario, Visibility};

pub const MAX_AGE: u32 = 60;
pub const WAIT: u32 = 30;

named! { Mode { MaxAge = "max-age", NoCache = "no-cache", NoStore = "no-store" } }
named! { Language { English = "en", Turkish = "tr" } }
named! { Vary { On = "on", Off = "off" } }
named! {
    /// Why a command ended as it did. Each is the message `http.says.NAME`.
    Verdict {
        Fetched = "fetched", Fresh = "fresh", NotModified = "not-modified", Replaced = "replaced",
        OtherVariant = "other-variant", Forbidden = "forbidden", Waited = "waited",
        ChangedElsewhere = "changed-elsewhere", Posted = "posted", PostedElsewhere = "posted-elsewhere",
 NotModifiedUnstored = "not-modified-unstored", PostForbidden = "post-forbidden",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings {
    pub mode: Mode,
    pub vary: Vary,
    pub language: Language,
    pub role: Role,
}

/// A representation of the note.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub text: String,
    pub version: u32,
    pub language: Language,
}

impl Body {
    /// Names the representation, and says nothing of its order among others.
    pub fn etag(&self) -> String {
        format!("W/\"{}\"", hash(&self.text))
    }
}

/// FNV-1a.
pub(super) fn hash(text: &str) -> String {
    let hash =
        text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{hash:08x}")
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stored {
    pub body: Body,
    pub age: u32,
    /// The headers that it came with, and those of the request.
    pub settings: Settings,
}

impl Stored {
    pub fn is_fresh(&self) -> bool {
        self.settings.mode == Mode::MaxAge && self.age < MAX_AGE
    }

    fn suits(&self, request: Settings) -> bool {
        self.settings.vary == Vary::Off
            || (self.settings.language, self.settings.role) == (request.language, request.role)
    }
}

/// What one command did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exchange {
    pub verdict: Verdict,
    pub is_fetch: bool,
    /// A post that goes to another URL than the note's.
    pub is_elsewhere: bool,
    pub settings: Settings,
    /// None if no request left this browser.
    pub status: Option<u16>,
    pub sent_tag: Option<String>,
    /// The representation that the server selected.
    pub selected: Option<Body>,
    /// The versions afterwards: at the source, in the application's cache, and on the screen.
    pub layers: [Option<u32>; 3],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Console {
    pub application: Run,
    pub settings: Settings,
    /// Like Chromium, it keeps one variant for each URL.
    pub stored: Option<Stored>,
    pub screen: Option<Body>,
    pub log: Vec<Exchange>,
}

impl Console {
    /// The application's own cache is beyond reproach, so whatever is stale is the browser's doing.
    pub fn about(title: &str) -> Self {
        let key = KeyParts::default().with(KeyPart::Language, true);
        let policy = Policy {
            write: Writer::from_name("commit-then-update").unwrap_or_default(),
            access: Access::BeforeLookup,
            key,
            ..Policy::default()
        };
        let record = Record { title: title.into(), ..Record::default() };
        let application = Run::play(Scenario { record, policy, ..Scenario::default() });
        Self { application, settings: Settings::default(), stored: None, screen: None, log: Vec::new() }
    }

    /// Runs a command such as `fetch` or `mode no-cache`. A rename uses `title`. None if it is no command.
    pub fn command(&mut self, command: &str, title: &str) -> Option<()> {
        let rename = Action::Write { title: title.into(), node: Node::A, slow: false, direct: false };
        let mut exchange = Exchange { settings: self.settings, ..Exchange::default() };
        exchange.verdict = match command {
            "fetch" => self.fetch(&mut exchange),
            "wait" => {
                self.stored.iter_mut().for_each(|stored| stored.age += WAIT);
                Verdict::Waited
            }
            "write" => self.change(rename, Verdict::ChangedElsewhere),
            "visibility" => {
                let to = Visibility::of(!self.application.end.source.private);
                self.change(
                    Action::Visibility { to, node: Node::A, slow: false, direct: false },
                    Verdict::ChangedElsewhere,
                )
            }
            "post" | "post-elsewhere" => self.post(command == "post", rename, &mut exchange),
            _ => return self.set(command),
        };
        exchange.layers = self.layers();
        self.log.push(exchange);
        Some(())
    }

    fn set(&mut self, command: &str) -> Option<()> {
        match command.split_once(' ')? {
            ("mode", value) => self.settings.mode = Named::from_name(value)?,
            ("vary", value) => self.settings.vary = Named::from_name(value)?,
            ("language", value) => self.settings.language = Named::from_name(value)?,
            ("role", value) => self.settings.role = Named::from_name(value)?,
            _ => return None,
        }
        Some(())
    }

    fn change(&mut self, action: Action, verdict: Verdict) -> Verdict {
        self.application = self.application.then([action]);
        verdict
    }

    /// Only an answer without an error invalidates, and only the URL that it is for.
    fn post(&mut self, to_note: bool, rename: Action, exchange: &mut Exchange) -> Verdict {
        exchange.is_elsewhere = !to_note;
        if self.application.end.source.private && self.settings.role == Role::Public {
            exchange.status = Some(403);
            return Verdict::PostForbidden;
        }
        exchange.status = Some(204);
        self.stored.take_if(|_| to_note);
        self.change(rename, if to_note { Verdict::Posted } else { Verdict::PostedElsewhere })
    }

    fn context(&self) -> Context {
        Context {
            role: self.settings.role,
            language: self.settings.language.name().into(),
            ..Context::default()
        }
    }

    pub fn layers(&self) -> [Option<u32>; 3] {
        let (world, mut cast) = (&self.application.end, self.application.cast.clone());
        let context = cast.context_id(&self.context());
        let entry = world.entry(cast.rules.slot(0, context)).map(|entry| entry.record.commit.version);
        [Some(world.source.version), entry, self.screen.as_ref().map(|body| body.version)]
    }

    /// What the server would send this reader. None if they may not see it.
    fn serve(&mut self) -> Option<Body> {
        self.application =
            self.application.then([Action::Read { context: self.context(), node: Node::A, slow: false }]);
        let commit = self.application.rows.last()?.step.returned?.commit;
        let Settings { language, role, .. } = self.settings;
        let title = self.application.cast.title(commit.title);
        let text = format!("{title} (v{}, {}, {})", commit.version, language.name(), role.name());
        Some(Body { text, version: commit.version, language })
    }

    fn fetch(&mut self, exchange: &mut Exchange) -> Verdict {
        let request = self.settings;
        exchange.is_fetch = true;
        if let Some(stored) = self.stored.as_ref().filter(|stored| stored.is_fresh() && stored.suits(request))
        {
            self.screen = Some(stored.body.clone());
            return Verdict::Fresh;
        }

        let earlier = self.stored.take();
        exchange.sent_tag = earlier.as_ref().map(|stored| stored.body.etag());
        self.screen = self.serve();
        exchange.selected = self.screen.clone();
        let Some(body) = self.screen.clone() else {
            exchange.status = Some(403);
            return Verdict::Forbidden;
        };

        let mut settings = request;
        let (status, verdict) = match earlier {
            None => (200, Verdict::Fetched),
            Some(stored) if stored.body.etag() == body.etag() => {
                // A 304 updates the headers that it carries, and leaves the others.
                settings.vary = request.vary.min(stored.settings.vary);
                (
                    304,
                    if request.mode == Mode::NoStore {
                        Verdict::NotModifiedUnstored
                    } else {
                        Verdict::NotModified
                    },
                )
            }
            Some(stored) if stored.suits(request) => (200, Verdict::Replaced),
            Some(_) => (200, Verdict::OtherVariant),
        };
        exchange.status = Some(status);
        self.stored = (request.mode != Mode::NoStore).then_some(Stored { body, age: 0, settings });
        verdict
    }
}
