//! How a switch is declared. JSON, the lab's controls and the tests all follow from the declaration.

use super::{KeyParts, Named, Writer, named};

named! {
    /// The question that a switch answers.
    Group { Writes = "writes", Reads = "reads", Entries = "entries", Failures = "failures" }
}

/// A switch's value in a policy, by the kind of value that it is.
pub enum Setting<'a> {
    Choice(&'a mut dyn Choice),
    Ticks(&'a mut Option<u64>),
    Key(&'a mut KeyParts),
    Steps(&'a mut Writer),
}

/// A value that is one of a few names.
pub trait Choice {
    fn names(&self) -> &'static [&'static str];
    fn chosen(&self) -> &'static str;
    fn choose(&mut self, index: usize);
}

impl<T: Named> Choice for T {
    fn names(&self) -> &'static [&'static str] {
        T::NAMES
    }

    fn chosen(&self) -> &'static str {
        self.name()
    }

    fn choose(&mut self, index: usize) {
        *self = T::ALL[index];
    }
}

/// Declares [`Policy`](super::Policy) and [`Switch`](super::Switch). A line gives a switch's name in
/// Rust and in JSON, its field and type, its kind of [`Setting`], its [`Group`], and when it matters.
macro_rules! switches {
    ($($switch:ident $name:literal, $field:ident: $type:ty, $kind:ident in $group:ident $(if $matters:expr)?;)+) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct Policy {
            $(pub $field: $type),+
        }

        named! { Switch { $($switch = $name),+ } }

        impl Switch {
            pub fn setting(self, policy: &mut Policy) -> Setting<'_> {
                match self {
                    $(Self::$switch => Setting::$kind(&mut policy.$field)),+
                }
            }

            pub fn group(self) -> Group {
                match self {
                    $(Self::$switch => Group::$group),+
                }
            }

            /// Whether its value can change any run under the rest of this policy.
            pub fn matters(self, policy: &Policy) -> bool {
                let conditions: &[fn(&Policy) -> bool] = match self {
                    $(Self::$switch => &[$($matters)?]),+
                };
                conditions.iter().all(|holds| holds(policy))
            }
        }
    };
}
pub(super) use switches;
