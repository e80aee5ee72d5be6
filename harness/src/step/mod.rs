//! The steps of a canary. Each kind is one file, which has its keys, their validation, the names
//! that it defines and uses, and its execution.
//!
//! To add a kind, write a struct of its keys, implement [`Kind`] for it and list it in `kinds!`.

mod absence;
mod r#await;
mod capture;
mod context;
mod deadline;
mod exit;
mod file;
mod git;
mod kill;
mod matcher;
mod needle;
mod observe;
mod processes;
mod race;
mod read;
mod requests;
mod run;
mod script;
mod send;
mod serve;
mod session;
mod slips;
mod snippet;
mod start;
mod todo;
mod unchanged;
mod values;
mod variables;
mod wait;
mod write;

use std::fmt;

pub use self::context::{Halt, Performed, StepContext};
pub use self::exit::Exit;
pub use self::git::Repo;
pub use self::read::{StepYaml, Steps};
pub use self::session::{Correction, Corrections, Session};
pub use self::slips::warn_of_env;
pub use self::snippet::Snippet;
pub use self::values::{Age, Env, VariableName};
pub use self::variables::{
    Scope, Variables, expand, is_name, references, unexpanded, variables_of,
};
pub use self::write::Files;
use crate::error::Result;
use crate::yaml::{Cursor, Place};

/// The most characters in a name that is made from a step's own text.
const LONGEST_NAME: usize = 60;

/// Why `stderr` is refused together with `tty`.
pub const NO_STDERR_ON_A_TERMINAL: &str =
    "with `tty`, all output goes to `stdout`, so `stderr` would check nothing";

/// One thing to do or to check. Its text still holds `$NAME`, which a run expands.
#[derive(Clone, Debug)]
pub struct Step {
    /// Its `name`, or else a short description.
    pub name: String,
    pub place: Place,
    action: Action,
}

/// What every kind of step can do.
trait Kind {
    /// Checks what the types of the keys cannot, and reads any steps inside this one.
    fn validate(&mut self, _at: &Cursor) -> Result<()> {
        Ok(())
    }

    /// Describes a step that has no `name`.
    fn describe(&self) -> String;

    fn mentions(&self) -> Mentions<'_>;

    /// Does the step, and adds what it checked to the context.
    fn execute(&self, context: &mut StepContext) -> Performed;
}

/// What a step refers to, so that a canary can be validated as a whole.
#[derive(Default)]
pub struct Mentions<'a> {
    pub defines: Option<Name<'a>>,
    /// A name that an earlier step has to define.
    pub uses: Option<Name<'a>>,
    /// The texts and paths that it expects not to find.
    pub denies: Vec<&'a str>,
    /// The variables that it gives to its own script.
    pub env: Option<&'a Env>,
    /// The steps that it runs.
    pub steps: &'a [Step],
    /// Whether the process that it defines has a terminal, and so no standard error of its own.
    pub has_terminal: bool,
    /// Whether it checks the standard error of the process that it uses.
    pub checks_stderr: bool,
}

/// A name that one step gives and others use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Name<'a> {
    Process(&'a str),
    /// It is also the variable that holds the server's address.
    Server(&'a str),
    Variable(&'a str),
}

impl<'a> Name<'a> {
    /// The variable that is set under this name, if any.
    pub fn variable(self) -> Option<&'a str> {
        match self {
            Self::Process(_) => None,
            Self::Server(name) | Self::Variable(name) => Some(name),
        }
    }
}

/// The key and value that define the name.
impl fmt::Display for Name<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Process(name) => write!(out, "start: {name}"),
            Self::Server(name) => write!(out, "serve: {name}"),
            Self::Variable(name) => write!(out, "save: {name}"),
        }
    }
}

/// Declares the kinds that can be written in YAML, each by the key that selects it.
macro_rules! kinds {
    ($($key:literal => $module:ident::$kind:ident,)*) => {
        #[derive(Clone, Debug)]
        enum Action {
            $($kind(Box<$module::$kind>),)*
            Session(Session),
            Snippet(Snippet),
        }

        impl Action {
            fn kind(&self) -> &dyn Kind {
                match self {
                    $(Self::$kind(step) => &**step,)*
                    Self::Session(step) => step,
                    Self::Snippet(step) => step,
                }
            }
        }

        const KINDS: &[read::Syntax] = &[$(read::Syntax {
            key: $key,
            read: |at| read::keys(at, $key).map(Action::$kind),
            schema: read::schema::<$module::$kind>,
        }),*];
    };
}

// The first key that a step has decides its kind: `start` also takes `run`, and `await` `file`.
kinds! {
    "start" => start::Start,
    "race" => race::Race,
    "await" => r#await::Await,
    "run" => run::Run,
    "write" => write::Write,
    "file" => file::File,
    "git" => git::Git,
    "unchanged" => unchanged::Unchanged,
    "observe" => observe::Observe,
    "send" => send::Send,
    "kill" => kill::Kill,
    "wait" => wait::Wait,
    "serve" => serve::Serve,
    "requests" => requests::Requests,
    "todo" => todo::Todo,
}

impl Step {
    fn new(name: Option<String>, place: Place, action: Action) -> Self {
        Self {
            name: name.unwrap_or_else(|| shortened(&action.kind().describe())),
            place,
            action,
        }
    }

    /// A `run` step that is written at `at` as its script alone.
    pub fn run(script: &str, at: &Cursor) -> Self {
        // Claims files that were written before there were lints have to keep loading.
        if let Err(slip) = script::lint(at, script) {
            at.warn(slip);
        }
        Self::new(
            None,
            at.place(),
            Action::Run(run::Run::script(script).into()),
        )
    }

    /// A step that runs a console block.
    pub fn session(session: Session) -> Self {
        Self::new(None, session.place.clone(), Action::Session(session))
    }

    /// A step that runs a code block with its runner.
    pub fn snippet(snippet: Snippet) -> Self {
        Self::new(None, snippet.place.clone(), Action::Snippet(snippet))
    }

    pub fn is_observe(&self) -> bool {
        matches!(self.action, Action::Observe(_))
    }

    pub fn mentions(&self) -> Mentions<'_> {
        self.action.kind().mentions()
    }

    /// Every step in order, with those inside other steps.
    pub fn flatten(steps: &[Self]) -> Vec<&Self> {
        let with_inner = |step| [vec![step], Self::flatten(Self::mentions(step).steps)].concat();
        steps.iter().flat_map(with_inner).collect()
    }
}

/// The start of some text, short enough to name a step.
fn shortened(text: &str) -> String {
    let text = text.trim();
    let line = text.lines().next().unwrap_or_default();
    let start: String = line.chars().take(LONGEST_NAME).collect();
    let cut = if start.len() < text.len() { "…" } else { "" };
    start + cut
}
