//! Two browsers and a shared cache in front of the model. They reuse responses by the rules of the header reader.

pub mod figure;
#[cfg(feature = "app")]
pub mod view;

use super::browser::WAIT;
use super::headers::{Holder, Response};
use crate::model::{Access, Named, Node, Policy, Site, Writer, named};
use crate::run::{Action, Context, Record, Role, Run, Scenario, Visibility};

named! {
    Control {
        Public = "public, max-age=30", Longer = "max-age=30, s-maxage=120", SharedOnly = "max-age=0, s-maxage=120",
        Refreshing = "max-age=30, stale-while-revalidate=60", Year = "public, max-age=31536000",
        Private = "private, max-age=30", NoStore = "no-store",
    }
}
named! {
    /// What can be turned on or off.
    Toggle { Vary = "vary", MarksPrivate = "private", Hashes = "hash" }
}
named! {
    /// What a request met, from the browser on. Each is the message `cdn.met.NAME`.
    Met {
        Browser = "browser", BrowserStale = "browser-stale", Cdn = "cdn", CdnStale = "cdn-stale",
        Application = "application", Source = "source", Denied = "denied",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub control: Control,
    pub toggles: [bool; Toggle::ALL.len()],
}

impl Settings {
    pub fn is_on(self, toggle: Toggle) -> bool {
        self.toggles[toggle.index()]
    }
}

/// A response, on its way or stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub url: String,
    /// The title and version. None for a 403.
    pub note: Option<(String, u32)>,
    pub built_for: Role,
    pub control: Control,
    pub varies: bool,
    /// None from the origin.
    pub age: Option<u32>,
}

impl Page {
    pub fn version(&self) -> Option<u32> {
        self.note.as_ref().map(|note| note.1)
    }

    pub fn response(&self) -> Response {
        let fields = vec![("cache-control".into(), self.control.name().into())];
        Response { status: if self.note.is_some() { 200 } else { 403 }, fields, ..Response::default() }
    }

    pub fn fresh_for(&self, holder: Holder) -> u64 {
        self.response().reuse(holder).lifetime.saturating_sub(self.age.unwrap_or(0).into())
    }

    fn suits(&self, url: &str, role: Role) -> bool {
        self.url == url && (!self.varies || self.built_for == role)
    }
}

/// What one command did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Event {
    pub command: String,
    /// Of a fetch. More follows a stale answer, which is refreshed in the background.
    pub met: Vec<Met>,
    /// What came to the browser over the network.
    pub received: Option<Page>,
    pub shown: Option<Page>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub application: Run,
    pub settings: Settings,
    /// The browsers' by [`Role`], and then the CDN's. Each has its latest last.
    pub stores: [Vec<Page>; 3],
    pub screens: [Option<Page>; 2],
    pub origin_requests: u32,
    pub log: Vec<Event>,
}

pub const CDN: usize = 2;

impl Network {
    /// A write only commits, so that the learner clears each cache and chooses the order.
    pub fn about(title: &str) -> Self {
        let write = Writer::from_name("commit-only").unwrap_or_default();
        let policy = Policy { write, access: Access::BeforeLookup, ..Policy::default() };
        let record = Record { title: title.into(), ..Record::default() };
        Self {
            application: Run::play(Scenario { record, policy, ..Scenario::default() }),
            settings: Settings { control: Control::default(), toggles: [true, true, false] },
            stores: Default::default(),
            screens: Default::default(),
            origin_requests: 0,
            log: Vec::new(),
        }
    }

    /// Runs a command such as `fetch editor` or `vary off`. A rename uses `title`. None if it is no command.
    pub fn command(&mut self, command: &str, title: &str) -> Option<()> {
        let mut event = Event { command: command.into(), ..Event::default() };
        let (node, slow, direct) = (Node::A, false, false);
        match command.split_once(' ').unwrap_or((command, "")) {
            ("fetch", role) => self.fetch(Role::from_name(role)?, &mut event),
            ("write", "") => self.act(Action::Write { title: title.into(), node, slow, direct }),
            ("visibility", "") => {
                let to = Visibility::of(!self.application.end.source.private);
                self.act(Action::Visibility { to, node, slow, direct });
            }
            ("clear", "") => self.act(Action::Purge { node: Site::A }),
            ("purge", "") => self.stores[CDN].clear(),
            ("wait", "") => self
                .stores
                .iter_mut()
                .flatten()
                .for_each(|page| page.age = Some(page.age.unwrap_or(0) + WAIT)),
            ("control", value) => self.settings.control = Control::from_name(value)?,
            (toggle, value @ ("on" | "off")) => {
                self.settings.toggles[Toggle::from_name(toggle)?.index()] = value == "on"
            }
            _ => return None,
        }
        self.log.push(event);
        Some(())
    }

    fn act(&mut self, action: Action) {
        self.application = self.application.then([action]);
    }

    /// The version in the application's cache. Of several entries, the oldest.
    pub fn cached_version(&self) -> Option<u32> {
        self.application.end.entries.iter().map(|entry| entry.record.commit.version).min()
    }

    /// Whether a guest should not have been given this page.
    pub fn is_leak(role: Role, page: &Page) -> bool {
        role == Role::Public && page.built_for == Role::Editor && page.note.is_some()
    }

    fn render(&mut self, role: Role) -> (Option<(String, u32)>, Met) {
        self.act(Action::Read {
            context: Context { role, ..Context::default() },
            node: Node::A,
            slow: false,
        });
        let step = self.application.rows.last().map(|row| row.step).unwrap_or_default();
        let note = step
            .returned
            .map(|record| (self.application.cast.title(record.commit.title).into(), record.commit.version));
        let is_hit = step.outcome == crate::model::Outcome::Hit;
        let met = if note.is_none() {
            Met::Denied
        } else if is_hit {
            Met::Application
        } else {
            Met::Source
        };
        (note, met)
    }

    fn fetch(&mut self, role: Role, event: &mut Event) {
        // The page that links to a hashed name is never cached, so it has the hash of what the application would send.
        let named = self.settings.is_on(Toggle::Hashes).then(|| self.render(role).0).flatten();
        let url = match named {
            Some((title, version)) => {
                format!("/notes/tea.{}", super::browser::hash(&format!("{title} {version} {}", role.name())))
            }
            None => "/notes/tea".into(),
        };
        let page = self.ask(role.index(), &url, role, event);
        event.shown = Some(page.clone());
        self.screens[role.index()] = Some(page);
    }

    fn ask(&mut self, store: usize, url: &str, role: Role, event: &mut Event) -> Page {
        let (holder, [fresh, stale]) = match store {
            CDN => (Holder::Shared, [Met::Cdn, Met::CdnStale]),
            _ => (Holder::Browser, [Met::Browser, Met::BrowserStale]),
        };
        let usable = self.stores[store].iter().rfind(|page| page.suits(url, role)).cloned().filter(|page| {
            let reuse = page.response().reuse(holder);
            u64::from(page.age.unwrap_or(0)) < reuse.lifetime + reuse.while_revalidating
        });
        if let Some(page) = &usable {
            let is_fresh = page.fresh_for(holder) > 0;
            event.met.push(if is_fresh { fresh } else { stale });
            if is_fresh {
                return page.clone();
            }
        }
        let fetched =
            if store == CDN { self.serve(url, role, event) } else { self.ask(CDN, url, role, event) };
        self.stores[store].retain(|page| !page.suits(url, role));
        if fetched.response().reuse(holder).stores {
            self.stores[store].push(Page { age: fetched.age.or(Some(0)), ..fetched.clone() });
        }
        event.received = Some(fetched.clone());
        usable.unwrap_or(fetched)
    }

    fn serve(&mut self, url: &str, role: Role, event: &mut Event) -> Page {
        let (note, met) = self.render(role);
        event.met.push(met);
        self.origin_requests += 1;
        let is_marked = self.application.end.source.private && self.settings.is_on(Toggle::MarksPrivate);
        let control = match self.settings.control {
            _ if note.is_none() => Control::NoStore,
            chosen if is_marked && chosen != Control::NoStore => Control::Private,
            chosen => chosen,
        };
        Page {
            url: url.into(),
            note,
            built_for: role,
            control,
            varies: self.settings.is_on(Toggle::Vary),
            age: None,
        }
    }

    /// For a guided run's claims: `f2.from`, `f2.version`, `f2.builtFor`, `f2.status` or `f2.age`, of the second fetch.
    pub fn fact(&self, name: &str) -> Option<String> {
        let (nth, field) = name.strip_prefix('f')?.split_once('.')?;
        let event = self
            .log
            .iter()
            .filter(|event| event.shown.is_some())
            .nth(nth.parse::<usize>().ok()?.checked_sub(1)?)?;
        let page = event.shown.as_ref()?;
        Some(match field {
            "from" => event.met.first()?.name().into(),
            "version" => page.version()?.to_string(),
            "builtFor" => page.built_for.name().into(),
            "status" => page.response().status.to_string(),
            "age" => page.age.unwrap_or(0).to_string(),
            _ => return None,
        })
    }
}
