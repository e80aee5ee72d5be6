//! One machine's share of the claims.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Every `of`th claim, from the `index`th, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Shard {
    pub index: usize,
    pub of: usize,
}

impl Shard {
    pub fn includes(self, position: usize) -> bool {
        position.checked_rem(self.of).map(|rest| rest + 1) == Some(self.index)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(index, of)| Some((index.parse().ok()?, of.parse().ok()?)))
            .filter(|(index, of)| (1..=*of).contains(index))
            .map(|(index, of)| Self { index, of })
            .ok_or("expected K/N with K from 1 to N, such as 2/4")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_every_nth_from_the_kth() {
        let shard: Shard = "2/3".parse().unwrap();
        let taken: Vec<_> = (0..8).filter(|&at| shard.includes(at)).collect();
        assert_eq!(taken, [1, 4, 7]);
    }

    #[test]
    fn refuses_a_share_that_does_not_exist() {
        for text in ["0/3", "4/3", "1/0", "3", "a/b", "-1/2"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
