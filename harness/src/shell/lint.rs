//! The slips in a script that make a check unable to fail, or make its verdict depend on timing.

use super::{Command, Pipeline, Role, SyntaxError, parse, programs};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShellLint {
    /// `! a`, where nothing uses its status.
    Negated,
    /// The same among `||` or inside `$( )`, which version 1 accepts.
    NegatedWithin,
    AndList,
    DoubleBracket,
    Declaration,
    Unheeded,
    HiddenFailure,
    AlwaysTrue,
    QuotedTilde,
    EarlyExit,
    Unfinished,
    Unreadable,
}

impl ShellLint {
    /// What is wrong, and what to write.
    pub fn explain(self) -> (&'static str, &'static str) {
        match self {
            Self::Negated | Self::NegatedWithin => (
                "bash ignores the failure of a command that starts with `!`",
                "make it a step of its own with `exit: nonzero`, or end it with `|| exit 1`",
            ),
            Self::AndList => (
                "in `a && b` the script goes on if `a` fails",
                "write `a; b`, or use `if`",
            ),
            Self::DoubleBracket => (
                "in the bash of macOS the script goes on if `[[ ]]` fails",
                "use `test`, or end it with `|| exit 1`",
            ),
            Self::Declaration => (
                "a declaration hides the failure of the `$( )` in it",
                "assign first, and export in a command of its own",
            ),
            Self::Unheeded => (
                "the script goes on if this check fails, since `-e` is off here",
                "end it with `|| exit 1`; `-e` is off in `$( )`, in a condition and after `set +e`",
            ),
            Self::HiddenFailure => (
                "this passes if the command inside it fails and prints nothing",
                "run that command first, as in `out=$(command)`, and check `$out`",
            ),
            Self::AlwaysTrue => (
                "this test holds whatever the value is",
                "put spaces round `=`, and quotes round a `$VALUE`",
            ),
            Self::QuotedTilde => (
                "bash does not expand this `~`, so the path is never there",
                "write `$HOME`",
            ),
            Self::EarlyExit => (
                "this pipe's reader may stop early, so its writer fails or not by timing",
                "read all of it, as `grep PATTERN >/dev/null` and `sed -n 1p` do, or check `stdout`",
            ),
            Self::Unfinished => (
                "this script ends inside a quote, a here-document or a compound command",
                "close it; the last line of a here-document may not be indented",
            ),
            Self::Unreadable => (
                "this could not be read as bash, so the script was not checked for slips",
                "`bash -n` shows a syntax error; commands may be nested 64 deep",
            ),
        }
    }
}

/// Each lint with its line, counted from 0.
pub fn lints(text: &str) -> Vec<(usize, ShellLint)> {
    let mut linter = Linter {
        text,
        found: Vec::new(),
    };
    let whole = Context {
        uses_status: true,
        stops_on_failure: true,
        pipefail: true,
        in_substitution: false,
        fails_on: Some(false),
    };
    match parse(text) {
        Ok(script) => linter.script(&script, whole),
        Err(SyntaxError::Invalid(at)) => linter.found.push((at, ShellLint::Unreadable)),
        Err(_) => linter.found.push((0, ShellLint::Unfinished)),
    }
    let line_ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
    let with_line = |(at, lint)| (line_ends.partition_point(|end| *end < at), lint);
    let mut lints = Vec::from_iter(linter.found.into_iter().map(with_line));
    lints.dedup();
    lints
}

/// What becomes of a failure in some part of a script.
#[derive(Clone, Copy)]
struct Context {
    /// Whether anything looks at the status of the part's last command.
    uses_status: bool,
    /// Whether `-e` is in force.
    stops_on_failure: bool,
    /// Whether a failure early in a pipeline can fail the step.
    pipefail: bool,
    in_substitution: bool,
    /// The result of a test that fails the step: `true` in `if TEST; then exit 1; fi`.
    fails_on: Option<bool>,
}

struct Linter<'a> {
    text: &'a str,
    found: Vec<(usize, ShellLint)>,
}

impl Linter<'_> {
    fn script(&mut self, script: &[Pipeline], mut context: Context) {
        let ends_list = |it: &Pipeline| !["&&", "||"].contains(&it.joint);
        let mut lists = script.split_inclusive(ends_list).peekable();
        while let Some(list) = lists.next() {
            let uses_status = match lists.peek() {
                Some(next) => next[0].commands.iter().any(programs::reads_status),
                None => context.uses_status,
            };
            let here = Context {
                uses_status,
                ..context
            };
            if let Some(lint) = self.ignored_failure(list, here) {
                self.found.push((list[0].at, lint));
            }
            for (index, pipeline) in list.iter().enumerate() {
                self.pipeline(pipeline, list.get(index + 1), here);
            }
            let command = &list[0].commands[0];
            let errexit = programs::sets(command, 'e', "errexit");
            context.stops_on_failure = errexit.unwrap_or(context.stops_on_failure);
            context.pipefail &= programs::sets(command, ' ', "pipefail") != Some(false);
        }
    }

    /// Why the script would go on after pipelines that `&&` and `||` join had failed.
    fn ignored_failure(&self, list: &[Pipeline], context: Context) -> Option<ShellLint> {
        let last = list.last()?;
        if context.uses_status || last.joint == "&" {
            return None;
        }
        let command = last.commands.last()?;
        let has_or = list.iter().any(|it| it.joint == "||");
        match list {
            [_] if last.negated && !context.in_substitution && !self.line_has_or(last) => {
                Some(ShellLint::Negated)
            }
            _ if last.negated => Some(ShellLint::NegatedWithin),
            [_] if !context.stops_on_failure && programs::is_check(command) => {
                Some(ShellLint::Unheeded)
            }
            [_] => (command.name() == "[[").then_some(ShellLint::DoubleBracket),
            _ if has_or || command.runs(&["break", "continue", "exit", "return"]) => None,
            _ => Some(ShellLint::AndList),
        }
    }

    fn line_has_or(&self, pipeline: &Pipeline) -> bool {
        let line = self.text[pipeline.at..].lines().next();
        line.is_some_and(|line| line.contains("||"))
    }

    fn pipeline(&mut self, pipeline: &Pipeline, next: Option<&Pipeline>, mut context: Context) {
        let next_is = |names: &[&str]| next.is_some_and(|it| it.commands[0].runs(names));
        match pipeline.joint {
            "||" if next.is_some_and(|it| ["true", ":"].contains(&it.commands[0].name())) => {
                (context.fails_on, context.pipefail) = (None, false);
            }
            "&&" if next_is(&["exit", "false"]) => context.fails_on = Some(true),
            _ => {}
        }
        context.fails_on = context.fails_on.map(|result| result != pipeline.negated);
        let is_tested = next.is_some() || pipeline.negated;
        context.stops_on_failure &= !is_tested;
        context.uses_status |= is_tested || pipeline.commands.len() > 1;
        if context.pipefail && pipeline.commands.windows(2).any(programs::may_break_pipe) {
            self.found.push((pipeline.at, ShellLint::EarlyExit));
        }
        for command in &pipeline.commands {
            let lint = programs::lint(command, context.fails_on);
            self.found.extend(lint.map(|lint| (pipeline.at, lint)));
            self.inside(command, context);
        }
    }

    /// Lints a command's substitutions and bodies.
    fn inside(&mut self, command: &Command, context: Context) {
        let substituted = Context {
            uses_status: true,
            stops_on_failure: false,
            // Only a bare assignment has the status of its `$( )`.
            pipefail: context.pipefail && command.invocation().is_empty(),
            in_substitution: true,
            fails_on: None,
        };
        for script in command.all_words().flat_map(|word| &word.substitutions) {
            self.script(script, substituted);
        }
        for (index, (role, body)) in command.bodies.iter().enumerate() {
            let mut context = context;
            match role {
                Role::Condition => {
                    let exits = |it: &Pipeline| ["exit", "false"].contains(&it.commands[0].name());
                    let then = command.bodies.get(index + 1);
                    context.fails_on = then
                        .is_some_and(|it| it.1.iter().any(exits))
                        .then_some(true);
                    (context.uses_status, context.stops_on_failure) = (true, false);
                }
                Role::Branch => {}
                Role::Loop => context.uses_status = false,
                Role::Subshell => context.uses_status |= context.stops_on_failure,
                Role::Function => context.uses_status = true,
            }
            self.script(body, context);
        }
    }
}
