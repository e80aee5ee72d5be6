//! Validates one step: which kind it is, and that it has that kind's keys and no others.

use std::mem::take;

use indexmap::IndexMap;

use super::{At, facts, files, reply};
use crate::canary::syntax::StepKeys;
use crate::canary::{Action, Exit, Outputs, Scripts, Step};
use crate::error::{Problem, Result};
use crate::shell::{self, ShellLint};

/// The most copies in a race.
const MOST_COPIES: usize = 256;

/// Each kind's key, and the keys that may stand beside it. The first kind that fits decides.
const KINDS: [(&str, &str); 14] = [
    ("start", "run in env"),
    ("race", "run exits stdout stderr in env"),
    ("await", "stdout stderr file is has lacks matches absent"),
    ("run", "exit stdout stderr stdin in env save"),
    ("write", ""),
    ("file", "is has lacks matches absent mode max-bytes link"),
    (
        "git",
        "commits subjects same-tree clean remotes worktrees branch staged changed holds",
    ),
    ("unchanged", "during"),
    ("send", "line"),
    ("kill", "signal children"),
    ("wait", "exit stdout stderr"),
    ("serve", "replies"),
    ("requests", "where count body"),
    ("todo", ""),
];

pub fn step(at: &At, mut keys: StepKeys) -> Result<Step> {
    let kind = kind(at)?;
    let name = keys.name.take();
    let action = action(at, kind, keys)?;
    let object = at.get(kind).text().unwrap_or_default();
    let described = match &action {
        Action::Run { scripts, .. } => scripts.each.join("\n"),
        Action::Race { scripts, .. } => format!("race {}", scripts.each.concat()),
        Action::Unchanged { paths, .. } => format!("unchanged {}", paths.join(" ")),
        Action::Todo(_) => kind.to_owned(),
        Action::Write(entries) => format!("write {}", entries[0].path.display()),
        _ => format!("{kind} {object}"),
    };
    Ok(Step {
        name: name.unwrap_or_else(|| Step::summary(&described)),
        place: at.place(),
        action,
    })
}

fn kind(at: &At) -> Result<&'static str> {
    let Some((kind, beside)) = KINDS.into_iter().find(|(kind, _)| at.has(kind)) else {
        let kinds = KINDS.map(|(kind, _)| kind).join("`, `");
        return Err((at.problem("this step does nothing")).help(format!(
            "a step has one of `{kinds}`; is there a `- ` too many?"
        )));
    };
    let fits = |key: &str| [kind, "name"].contains(&key) || beside.split(' ').any(|it| it == key);
    match at.keys().find(|key| !fits(key)) {
        None => Ok(kind),
        Some(key) => {
            let message = format!("`{key}` does not belong in a `{kind}` step");
            let help = match beside {
                "" => "begin a new step with `- `".to_owned(),
                _ => format!("begin a new step with `- `; `{kind}` takes: {beside}"),
            };
            Err(at.get(key).problem(message).help(help))
        }
    }
}

fn action(at: &At, kind: &str, mut keys: StepKeys) -> Result<Action> {
    let needs = |key: &str| at.problem(format!("`{kind}` needs {key}"));
    let outputs = Outputs {
        stdout: facts::matcher(&at.get("stdout"), keys.stdout.take())?,
        stderr: facts::matcher(&at.get("stderr"), keys.stderr.take())?,
    };
    let exit = keys.exit.take();
    let exit = exit.map(|it| exit_of(&at.get("exit"), it.0)).transpose()?;
    let named = at.get(kind).text().filter(|name| !name.is_empty());
    let named = (named.map(str::to_owned)).ok_or_else(|| needs("text"));
    Ok(match kind {
        "run" => Action::Run {
            scripts: scripts(at, &mut keys)?,
            exit,
            outputs,
            save: (keys.save.map(|name| at.get("save").variable(name))).transpose()?,
        },
        "start" => Action::Start(named?, one_script(at, &mut keys)?),
        "race" => Action::Race {
            scripts: one_script(at, &mut keys)?,
            exits: exits(at, keys.race.unwrap_or_default(), keys.exits)?,
            outputs,
        },
        "write" if keys.write.is_empty() => return Err(needs("a file")),
        "write" => Action::Write(files::entries(&at.get("write"), keys.write)?),
        "file" => Action::File(named?, facts::file(at, keys)?),
        "git" => Action::Git(named?, facts::git(at, keys)?),
        "unchanged" if keys.during.is_empty() => return Err(needs("steps under `during`")),
        "unchanged" => Action::Unchanged {
            paths: facts::texts(&at.get("unchanged"), keys.unchanged)?,
            during: at.get("during").each(keys.during, step)?,
        },
        "send" => Action::Send {
            to: named?,
            line: keys.line.ok_or_else(|| needs("`line`"))?.0,
        },
        "await" => {
            let about_a_file = ["is", "has", "lacks", "matches", "absent"];
            let streams = || outputs.stdout.iter().chain(&outputs.stderr);
            let file = match keys.file.take() {
                Some(path) => Some((path, facts::file(at, keys)?)),
                None if about_a_file.iter().any(|key| at.has(key)) => {
                    return Err(needs("`file` for that key, or the key under `stdout`"));
                }
                None if streams().any(|it| it.lacks.len() < it.parts()) => None,
                None if streams().next().is_some() => {
                    return Err(
                        needs("more than `lacks`, which holds before anything is printed")
                            .help("await some text, or put `lacks` in a `wait` step"),
                    );
                }
                None => return Err(needs("`stdout`, `stderr` or `file`")),
            };
            Action::Await {
                process: named?,
                outputs,
                file,
            }
        }
        "kill" => Action::Kill {
            process: named?,
            signal: keys.signal,
            children: keys.children.unwrap_or(true),
        },
        "wait" => Action::Wait {
            process: named?,
            exit,
            outputs,
        },
        "serve" => Action::Serve(
            at.get("serve").variable(named?)?,
            at.get("replies").each(keys.replies, reply::reply)?,
        ),
        "requests" => Action::Requests {
            server: named?,
            filter: reply::filter(&at.get("where"), keys.r#where)?,
            count: (keys.count.map(|it| facts::count(&at.get("count"), it))).transpose()?,
            body: facts::matcher(&at.get("body"), keys.body)?,
        },
        _ => Action::Todo(keys.todo.unwrap_or_default()),
    })
}

fn scripts(at: &At, keys: &mut StepKeys) -> Result<Scripts> {
    let run = at.get("run");
    let each = facts::texts(&run, keys.run.take())?;
    for (index, script) in each.iter().enumerate() {
        let at = match run.is_list() {
            true => run.get(index),
            false => run.clone(),
        };
        if script.trim().is_empty() {
            return Err(at.problem("this script is empty"));
        }
        if at.written().contains('\n') && !at.written().starts_with(['|', '>', '"', '\'', '&']) {
            let problem = at.problem("YAML joins the lines of this script into one command");
            at.warn(problem.help("put `|` before them to keep the lines, or `>` to join them"));
        }
        for (line, slip) in shell::lints(script) {
            let problem = in_script(&at, line, slip);
            match slip {
                ShellLint::Negated => return Err(problem),
                _ => at.warn(problem),
            }
        }
    }
    Ok(Scripts {
        each,
        folder: keys.r#in.take(),
        env: at.get("env").env(take(&mut keys.env))?,
        stdin: keys.stdin.take().map(|text| text.0),
    })
}

/// Only in a literal block do a script's lines follow the file's.
fn in_script(at: &At, line: usize, slip: ShellLint) -> Problem {
    let is_block = at.written().starts_with('|');
    let mut place = at.place();
    place.line += if is_block { line + 1 } else { 0 };
    let (message, help) = slip.explain();
    place.problem(message).help(help)
}

fn one_script(at: &At, keys: &mut StepKeys) -> Result<Scripts> {
    let scripts = scripts(at, keys)?;
    match scripts.each.len() {
        1 => Ok(scripts),
        _ => Err(at.problem("this step needs `run` with one script")),
    }
}

fn exit_of(at: &At, text: String) -> Result<Exit> {
    if text == "nonzero" {
        Ok(Exit::Nonzero)
    } else if text.contains('$') || text.parse::<u8>().is_ok() {
        Ok(Exit::Code(text))
    } else {
        Err((at.problem(format!("`{text}` is not an exit code")))
            .help("use a number from 0 to 255, or `nonzero`"))
    }
}

fn exits(
    at: &At,
    copies: usize,
    written: Option<IndexMap<String, usize>>,
) -> Result<Vec<(Exit, usize)>> {
    if !(1..=MOST_COPIES).contains(&copies) {
        let message = format!("a race has from 1 to {MOST_COPIES} copies");
        return Err(at
            .get("race")
            .problem(message)
            .help("for more, race several times"));
    }
    let at = at.get("exits");
    let written = written.unwrap_or_else(|| [("0".to_owned(), copies)].into());
    let total = written.values().fold(0, |sum, &n| n.saturating_add(sum));
    if total != copies {
        let message = format!("`exits` counts {total} results of {copies} copies");
        return Err(at.problem(message));
    }
    let read = |(code, count)| Ok((exit_of(&at, code)?, count));
    written.into_iter().map(read).collect()
}
