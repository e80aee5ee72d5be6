//! The `requests` step.

use schemars::JsonSchema;
use serde::Deserialize;

use super::matcher::Matcher;
use super::serve::RequestFilter;
use super::values::{Count, Word};
use super::{Kind, Mentions, Name, Performed, StepContext};
use crate::error::Problem;
use crate::receipt::Check;

/// Checks the requests that a server has received so far.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Requests {
    /// The name that `serve` gave the server.
    requests: Word,
    /// Which of the requests to look at. Default: all.
    #[serde(default)]
    r#where: RequestFilter,
    /// How many there are. Default: at least one.
    count: Option<Count>,
    /// Matches their bodies, joined by line ends.
    body: Option<Matcher>,
}

impl Kind for Requests {
    fn describe(&self) -> String {
        format!("requests {}", self.requests.0)
    }

    fn mentions(&self) -> Mentions<'_> {
        Mentions {
            uses: Some(Name::Server(&self.requests.0)),
            denies: self.body.iter().flat_map(Matcher::lacks).collect(),
            ..Mentions::default()
        }
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        let (name, variables) = (&self.requests.0, context.variables().clone());
        let missing = || Problem::new(format!("no earlier step has `serve: {name}`"));
        let server = context.servers().get(name).ok_or_else(missing)?;
        let bodies = server.bodies(&self.r#where, &variables);
        let bodies = bodies.map_err(|check| context.fail(*check))?;
        context.check([match &self.count {
            Some(count) => count.check("requests", bodies.len(), &variables),
            None => Check::new("requests", "at least 1", bodies.len(), !bodies.is_empty()),
        }]);
        if let Some(matcher) = &self.body {
            context.check(matcher.check_text("request bodies", &bodies.join(&b'\n'), &variables));
        }
        Ok(())
    }
}
