//! The `requests` step.

use schemars::JsonSchema;
use serde::Deserialize;

use super::matcher::Matcher;
use super::serve::RequestFilter;
use super::values::{Count, Word};
use super::{Kind, Mentions, Name, Performed, StepContext};
use crate::error::Problem;
use crate::receipt::Check;

const BODIES: &str = "request bodies";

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
        let mut denies = Vec::from_iter(self.body.iter().flat_map(Matcher::lacks));
        if self.count.as_ref().is_some_and(|count| count.0 == "0") {
            denies.extend(self.r#where.needles());
        }
        Mentions {
            uses: Some(Name::Server(&self.requests.0)),
            denies,
            ..Mentions::default()
        }
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        context.settle()?;
        let (name, scope) = (&self.requests.0, context.scope().clone());
        let missing = || Problem::new(format!("no earlier step has `serve: {name}`"));
        let server = context.servers().get(name).ok_or_else(missing)?;
        let (all, got_other_protocol) = (server.requests(), server.got_other_protocol());
        let all = all.map_err(|check| context.fail(*check))?;
        let fitting = Vec::from_iter(all.iter().filter(|it| self.r#where.fits(it, &scope)));
        let mut count = match &self.count {
            Some(count) => count.check("requests", fitting.len(), &scope.variables),
            None => Check::new("requests", "at least 1", fitting.len(), !fitting.is_empty()),
        };
        if count.ok && fitting.is_empty() {
            let unread = got_other_protocol.then(|| "something that is not HTTP/1".to_owned());
            if let Some(doubt) = unread.or_else(|| self.r#where.doubt(&all, &scope)) {
                count = Check::failed(count.what, count.expected, doubt);
            }
        }
        context.check([count]);
        if let Some(matcher) = &self.body {
            let bodies = Vec::from_iter(fitting.iter().map(|it| &it.body[..])).join(&b'\n');
            context.check(matcher.check_text(BODIES, &bodies, &scope));
            let opaque = fitting.iter().find_map(|it| it.why_opaque());
            let doubt = opaque.filter(|_| matcher.lacks().next().is_some());
            context.check(doubt.map(|why| Check::failed(BODIES, "readable", why)));
        }
        Ok(())
    }
}
