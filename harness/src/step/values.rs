//! Values that several kinds of step take. Each is validated as it is read.

use std::ops::Deref;
use std::time::Duration;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Variables, expand, is_name};
use crate::receipt::Check;
use crate::yaml::{Scalar, Texts};

/// Declares a value that is written as a scalar, and the function that validates its text.
macro_rules! scalar {
    ($(#[$doc:meta])* $name:ident($inner:ty), $read:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Deserialize, schemars::JsonSchema)]
        #[serde(try_from = "crate::yaml::Scalar")]
        #[schemars(inline)]
        pub struct $name(pub $inner);

        impl TryFrom<crate::yaml::Scalar> for $name {
            type Error = String;

            fn try_from(text: crate::yaml::Scalar) -> std::result::Result<Self, String> {
                let read: fn(String) -> std::result::Result<$inner, String> = $read;
                read(text.0).map(Self)
            }
        }
    };
}
pub(super) use scalar;

scalar!(
    /// A name or a path.
    Word(String),
    |text| match &*text {
        "" => Err("this needs some text".into()),
        _ => Ok(text),
    }
);

scalar!(
    /// The name of a variable.
    VariableName(String),
    |name| {
        let refusal = format!("`{name}` cannot name a variable; use letters, digits and `_`");
        is_name(&name).then_some(name).ok_or(refusal)
    }
);

scalar!(
    /// A number, or a variable that holds one.
    Count(String),
    |text| match text.parse::<usize>() {
        Err(_) if !text.contains('$') => Err(format!("`{text}` is not a count")),
        _ => Ok(text),
    }
);

scalar!(
    /// Permissions in octal, such as 755.
    Mode(u32),
    |text| match u32::from_str_radix(text.trim_start_matches("0o"), 8) {
        Ok(mode @ 0..=0o7777) => Ok(mode),
        _ => Err(format!("`{text}` is not a mode in octal, such as 755")),
    }
);

scalar!(
    /// A length of time, such as `30s` or `31d`.
    Age(Duration),
    |text| humantime::parse_duration(&text)
        .map_err(|cause| format!("`{text}` is not a duration such as 30s: {cause}"))
);

impl Count {
    /// Compares `found` with this count. A variable that holds no number equals no count.
    pub fn check(&self, what: &str, found: usize, variables: &Variables) -> Check {
        let expected = expand(&self.0, variables);
        let ok = expected.parse() == Ok(found);
        Check::new(what, expected, found, ok)
    }
}

pub fn size(text: &str) -> Result<bytesize::ByteSize, String> {
    let size = text.parse();
    size.map_err(|_| format!("`{text}` is not a size, such as 500 or 2MiB"))
}

/// One text or several, of which none is empty.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(try_from = "Texts")]
#[schemars(inline)]
pub struct Needles(pub Vec<String>);

impl TryFrom<Texts> for Needles {
    type Error = &'static str;

    fn try_from(texts: Texts) -> Result<Self, Self::Error> {
        let texts = texts.into_vec();
        if texts.is_empty() || texts.iter().any(String::is_empty) {
            return Err("this is empty, so it checks nothing; to expect no text, use `is: \"\"`");
        }
        Ok(Self(texts))
    }
}

impl Deref for Needles {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}

/// Variables, by name.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct Env(#[schemars(with = "IndexMap<String, Scalar>")] IndexMap<VariableName, Scalar>);

impl Env {
    /// Names and values in the order in which they are written.
    pub fn pairs(&self) -> impl Iterator<Item = (String, String)> {
        let pairs = self.0.iter();
        pairs.map(|(name, value)| (name.0.clone(), value.0.clone()))
    }
}
