//! YAML values that may be written in more than one way.

use std::fmt;
use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Text, exactly as it is written, whether or not it looks like a number.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, extend("type" = ["string", "number", "boolean"]))]
pub struct Scalar(pub String);

/// Text, or a list or map that is a `T`.
///
/// Serde's untagged enums would lose both the line and the name of a mistyped key.
#[derive(JsonSchema)]
#[schemars(inline, untagged)]
pub enum TextOr<T> {
    Text(Scalar),
    Other(T),
}

/// One text or several.
pub type Texts = TextOr<Vec<Scalar>>;

impl Texts {
    pub fn into_vec(self) -> Vec<String> {
        match self {
            Self::Text(one) => vec![one.0],
            Self::Other(many) => many.into_iter().map(|each| each.0).collect(),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for TextOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Either(PhantomData))
    }
}

struct Either<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Either<T> {
    type Value = TextOr<T>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("text; put it in quotes")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(TextOr::Text(Scalar(text.to_owned())))
    }

    fn visit_bool<E: Error>(self, word: bool) -> Result<Self::Value, E> {
        self.visit_str(&word.to_string())
    }

    // A fraction is left to the error above: `1.10` would arrive here as 1.1.
    fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        T::deserialize(SeqAccessDeserializer::new(list)).map(TextOr::Other)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(TextOr::Other)
    }
}

/// Text, or a map that is a `T`. A list is neither, and is left to the caller to explain.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(inline, untagged, description = "")]
pub enum TextOrKeys<T> {
    Text(Scalar),
    Keys(T),
    #[schemars(skip)]
    List,
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for TextOrKeys<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Shape(PhantomData))
    }
}

struct Shape<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Shape<T> {
    type Value = TextOrKeys<T>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("text or keys")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(TextOrKeys::Text(Scalar(text.to_owned())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        IgnoredAny.visit_seq(list).map(|_| TextOrKeys::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(TextOrKeys::Keys)
    }
}
