//! Tests of what a scan reads. Those that run programs are end-to-end tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::defaults::{self, Comparison};
use super::help::Help;
use super::reading::Reading;
use crate::doc::{Document, Format};

/// One small program's help in the layout of each parser.
const HELPS: [(&str, &str); 9] = [
    (
        "argparse",
        "usage: tool [-h] [-p PORT] [-q] {add,remove} ...\n\npositional arguments:\n  {add,remove}\n    add    \
         Add one\n    remove  Remove one\n\noptions:\n  -p PORT, --port PORT  where to\n                        \
         listen (default: 80)\n  -q, --quiet           like\n                        --silent elsewhere\n",
    ),
    (
        "click",
        "Usage: tool [OPTIONS] COMMAND [ARGS]...\n\nOptions:\n  -p, --port INTEGER  Where  [default: 80]\n  \
         -q, --quiet / --loud  Say less\n\nCommands:\n  add     Add one\n  remove  Remove one\n",
    ),
    (
        "typer",
        " Usage: tool [OPTIONS] COMMAND [ARGS]...\n\n╭─ Options ───╮\n│ --port   -p  INTEGER  Where [default: 80] │\n\
         │ --quiet  -q           Say less            │\n╰─────────────╯\n╭─ Commands ──╮\n│ add     Add one │\n\
         │ remove  Remove one │\n╰─────────────╯\n",
    ),
    (
        "commander",
        "Usage: tool [options] [command]\n\nOptions:\n  -p, --port <n>  where (default: \"80\")\n  -q, --quiet     \
         say less\n\nCommands:\n  add|a [options] <file>  add one\n  remove <file>           remove one\n",
    ),
    (
        "yargs",
        "tool <command>\n\nCommands:\n  tool add <file>  Add one\n  tool remove      Remove one\n\nOptions:\n  \
         -p, --port   Where   [number] [default: 80]\n  -q, --quiet  Say less   [boolean]\n",
    ),
    (
        "cobra",
        "Usage:\n  tool [command]\n\nAvailable Commands:\n  add         Add one\n  remove      Remove one\n\n\
         Flags:\n  -p, --port int   where (default 80)\n  -q, --quiet      say less\n",
    ),
    (
        "clap",
        "Usage: tool [OPTIONS] <COMMAND>\n\nCommands:\n  add     Add one\n  remove  Remove one\n\nOptions:\n  \
         -p, --port <PORT>\n          Where\n\n          [default: 80]\n\n  -q, --quiet\n          Say less\n",
    ),
    (
        "flag",
        "Usage of tool:\n  -port int\n    \twhere (default 80)\n  -quiet\n    \tsay less\n\nThe commands are:\n\n\t\
         add     add one\n\tremove  remove one\n",
    ),
    (
        "getopt",
        "Usage: tool [OPTION]... COMMAND\n\n  -0, --port=N   where; the default is 80.\n  -q, --quiet    say less\n\n\
         COMMANDS\n  add - add one\n  remove - remove one\n",
    ),
];

#[test]
fn every_parsers_help_gives_the_same_facts() {
    for (parser, text) in HELPS {
        let help = Help::read(text, "tool");
        let port = help.row("--port").unwrap_or_else(|| panic!("{parser}"));
        assert_eq!(
            defaults::stated(&port.description).as_deref(),
            Some("80"),
            "{parser}"
        );
        assert!(
            help.declares("--quiet") && !help.declares("--silent"),
            "{parser}"
        );
        assert!(
            help.lists("add") && help.lists("remove") && !help.lists("one"),
            "{parser}"
        );
    }
}

#[test]
fn only_a_plain_value_is_a_default() {
    for (text, value) in [
        ("Where. Defaults to 80.", Some("80")),
        ("Colour (default: 'auto')", Some("auto")),
        ("The default is 1.5.", Some("1.5")),
        ("Defaults to 4 on Linux", None),
        ("Default: the number of cores", None),
        ("Use the default theme", None),
        ("(default: 8 if it is a terminal)", None),
    ] {
        assert_eq!(defaults::stated(text).as_deref(), value, "{text}");
    }
}

#[test]
fn two_spellings_of_a_default_do_not_differ() {
    for (documented, real, about, expected) in [
        ("60s", "1m0s", "", Comparison::Same),
        ("1,000", "1000", "", Comparison::Same),
        ("yes", "True", "", Comparison::Same),
        ("80", "90", "", Comparison::Different),
        ("json", "yaml", "", Comparison::Different),
        ("8", "2", "--jobs", Comparison::Unclear),
        ("1k", "1024", "", Comparison::Unclear),
        ("stdout", "None", "", Comparison::Unclear),
        ("~/.toolrc", "/home/me/.toolrc", "", Comparison::Unclear),
    ] {
        assert_eq!(
            defaults::compare(documented, real, about),
            expected,
            "{documented}"
        );
    }
}

/// The arguments that a document gives to `tool`, each as the source spells it.
fn arguments(source: &str) -> String {
    let (document, subjects) = (markdown(source), ["tool".to_owned()]);
    let reading = Reading::of(&document, &subjects);
    let all = reading.invocations.iter().flat_map(|it| &it.arguments);
    Vec::from_iter(all.map(|it| &document.source[it.span.clone()])).join(" ")
}

fn markdown(source: &str) -> Document {
    Document::new("README.md", source.as_bytes(), Format::Markdown).unwrap()
}

#[test]
fn a_command_line_is_split_as_a_shell_splits_it() {
    for (code, expected) in [
        ("tool -a | sort -r && ./bin/tool -b & ls -l", "-a -b"),
        ("tool -a \\\n  -b # or -c", "-a -b"),
        ("$ sudo tool -a\ntool -printed", "-a"),
        ("% tool [-a | -b] <in file> >out", "-a -b <in file>"),
        (
            "X=1 npx tool --exec 'rm -f' $(date -u)",
            "--exec 'rm -f' $(date -u)",
        ),
        ("cat <<END | tool -a\ntool -b\nEND", "-a"),
        ("- tool --old\npip install tool --user", ""),
    ] {
        let source = format!("```sh\n{code}\n```\n");
        assert_eq!(arguments(&source), expected);
        assert_eq!(arguments(&source.replace('\n', "\r\n")), expected);
    }
    assert_eq!(arguments("```python\ntool -1\n```\n"), "");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_span_lies_in_the_source(parts in prop::collection::vec(prop::sample::select(PARTS), 0..30)) {
        let source = parts.concat();
        let subjects = ["tool".to_owned()];
        for format in [Format::Markdown, Format::Plain] {
            let document = Document::new("a", source.as_bytes(), format).unwrap();
            let reading = Reading::of(&document, &subjects);
            let rows = reading.lists.iter().flat_map(|it| &it.rows).flat_map(|it| &it.flags);
            let flags = rows.chain(reading.remarks.iter().map(|it| &it.flag)).map(|it| &it.span);
            let arguments = reading.invocations.iter().flat_map(|it| &it.arguments);
            for span in flags.chain(arguments.map(|it| &it.span)) {
                prop_assert!(document.source.get(span.clone()).is_some());
            }
        }
    }
}

const PARTS: &[&str] = &[
    "tool",
    " ",
    "  ",
    "\n",
    "\n\n",
    "\r\n",
    "\t",
    "--",
    "-",
    "--a",
    "-é",
    "é",
    "İ",
    "한",
    "`",
    "```\n",
    "$ ",
    "> ",
    "<",
    ">",
    "[",
    "]",
    "{",
    "}",
    "...",
    "|",
    "\\",
    "'",
    "\"",
    "=",
    ",",
    "# ",
    "Usage:",
    "Commands:",
    "default: ",
    "│",
    "- ",
];

#[test]
fn a_help_may_give_a_default_in_bare_brackets() {
    for (description, value) in [
        ("Port to use [8080]", Some("8080")),
        ("Address [0.0.0.0]", Some("0.0.0.0")),
        ("Show listings [true]", Some("true")),
        ("Level [0-9]", None),
        ("A name [string]", None),
        ("Same as argv[1]", None),
        ("Depth (default: all) [1]", Some("all")),
    ] {
        let found = defaults::in_help(description);
        assert_eq!(found.as_deref(), value, "{description}");
    }
}
