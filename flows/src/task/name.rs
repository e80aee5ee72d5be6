//! A task's name, which is safe in a branch's name and in a file's.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name(String);

impl FromStr for Name {
    type Err = &'static str;

    fn from_str(name: &str) -> std::result::Result<Self, Self::Err> {
        let valid = name.len() <= 100
            && !name.starts_with('-')
            && !name.contains(char::is_control)
            && git2::Reference::is_valid_name(&format!("refs/heads/belay/{name}"));
        let rule = "use what git allows in a branch's name, up to 100 bytes, such as fix-login";
        valid.then(|| Self(name.into())).ok_or(rule)
    }
}

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn branch(&self) -> String {
        format!("belay/{self}")
    }

    /// As one component of a path. No name has a tilde of its own.
    pub fn flat(&self) -> String {
        self.0.replace('/', "~")
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
