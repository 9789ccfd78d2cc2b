//! Interned text, which is copied and compared as a pointer.

use std::fmt;
use std::ops::Deref;

use internment::Intern;

/// Its hash differs from run to run, so no result may depend on the order of a table of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(Intern<str>);

impl Name {
    pub fn as_str(&self) -> &'static str {
        self.0.as_ref()
    }
}

impl Default for Name {
    fn default() -> Name {
        "".into()
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Name {
        Name(text.into())
    }
}

impl From<String> for Name {
    fn from(text: String) -> Name {
        text.as_str().into()
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
