//! `scan`: what it confirms, and above all what it must leave alone.

use serde_json::Value;

use crate::support::Project;

/// Knows `--quiet`, `--format X`, `-x`, `-v` and, after `--remote`, `--host`. It hands all that
/// follows `--exec` to another program.
const TOOL: &str = r#"#!/bin/bash
while (($#)); do
  case $1 in
  --help | -h) printf 'Usage: tool [options] [file]\n\n  -v, --quiet  Say less\n  -x           Extract\n'
    printf '  --format F   Use this output format [default: json]\n  --remote     Work elsewhere\n  --exec CMD   Run it\n'; exit ;;
  --format) shift ;;
  --remote) remote=1 ;;
  --exec) exit ;;
  --host) [[ $remote ]] || { echo "unknown option: $1" >&2; exit 2; } ;;
  --quiet | -x | -v | -xv) ;;
  -*) echo "unknown option: $1" >&2; exit 2 ;;
  esac
  shift
done
"#;

/// The items that FAIL when this is the README of `program`.
fn failing_with(program: &str, readme: &str) -> Vec<String> {
    let project = Project::empty();
    let readme = format!("# tool\n\nTry `tool --quiet`.\n\n{readme}\n");
    project
        .write("bin/tool", program)
        .write("README.md", readme);
    let done = project.docanary(&["scan", "--json"]);
    let checks: Vec<Value> = serde_json::from_slice(&done.get_output().stdout).unwrap();
    let failed = checks.iter().filter(|it| it["status"] == "FAIL");
    failed
        .map(|it| it["item"].as_str().unwrap().to_owned())
        .collect()
}

fn is_confined() -> bool {
    let boundaries = Project::greeter().verify(&[], 0).boundaries;
    boundaries.writes && boundaries.network
}

#[test]
fn a_flag_fails_only_where_the_text_gives_it_to_the_program() {
    let readme = "\
        `tool -xv --gone-1 | sort --stable`, `tool --remote --host`, `tool --exec ls --all`, `tool -- --name`.\n\n\
        Install it with `pip install --user tool`. Without `--user` you need root.\n\n\
        It is like the `--color` of Ack. Give `--some-option` a value. `--old` is deprecated.\n\n\
        Your changes survive a rebase with `--autostash`. So does the `--keep-base` option of that.\n\n\
        | Agent | Limit |\n|---|---|\n| One | `--restricted` |\n\n\
        ```console\n$ tool --typo\nunknown option: --typo\n```\n\n\
        ```diff\n-tool --before\n+tool --quiet\n```\n\n\
        ## Output\n\nUse `--gone-2` to choose the output format.\n\n## Speed\n\n`--fast` is only available on Windows.\n\n\
        ## Options\n\n- `--quiet`: say less\n- `--remote`: elsewhere\n- `--exec`: run\n- `--gone-3`: a list's\n\n\
        ```sh\ntool --fast\n```\n\n\
        ## Moving here\n\n| ack | tool |\n|---|---|\n| `--silent` | `--quiet` |\n\n\
        ## Changelog\n\n```sh\ntool --ancient\n```";
    let expected = match is_confined() {
        true => &["--gone-1", "--gone-2", "--gone-3"][..],
        false => &[],
    };
    assert_eq!(failing_with(TOOL, readme), expected);
}

#[test]
fn a_program_that_refuses_nothing_or_everything_confirms_nothing() {
    let help = "#!/bin/sh\n[ \"$1\" != --help ] || exec printf 'Usage: tool\\n  --quiet  Less\\n  --loud  More\\n'\n";
    for rest in [
        "",
        "echo \"unknown option: $1\"; exit 2",
        "echo 'no config'; exit 1",
    ] {
        assert!(
            failing_with(&format!("{help}{rest}"), "`tool --gone`").is_empty(),
            "{rest}"
        );
    }
}

#[test]
fn a_default_fails_once_however_the_file_is_saved() {
    let table =
        "| Option | Default |\n|---|---|\n| `--format` | `yaml` |\n\n`--format` defaults to yaml.";
    for readme in [table.to_owned(), table.replace('\n', "\r\n")] {
        assert_eq!(failing_with(TOOL, &readme), ["--format"]);
    }
}

fn scanned() -> Project {
    let project = Project::empty();
    let settings = "extractor: off\nsubjects: {tool: {path: bin/tool}}\nscan: true\n";
    let readme = "`tool --quiet`, `tool --remote` and `tool -x`\n";
    project
        .write("bin/tool", TOOL)
        .write("docanary.yaml", settings)
        .write("README.md", readme);
    project
}

#[test]
fn shards_share_the_derived_claims_and_an_id_selects_one() {
    let project = scanned();
    for shard in ["1", "2"] {
        project
            .docanary(&[
                "verify",
                "--shard",
                &format!("{shard}/2"),
                "--receipt",
                shard,
            ])
            .success();
    }
    let merged = project.docanary(&["merge", "1", "2"]).success();
    let merged: Value = serde_json::from_slice(&merged.get_output().stdout).unwrap();
    assert_eq!(
        (
            &merged["complete"],
            merged["claims"].as_array().unwrap().len()
        ),
        (&true.into(), 3)
    );

    assert!(!project.verify(&["scan:README.md:tool:flag:-x"], 0).complete);
    project
        .docanary(&["verify", "scan:README.md:tool:flag:-y"])
        .code(2);
}

#[test]
fn a_scan_that_finds_nothing_to_check_is_no_pass() {
    let project = scanned();
    project.write("README.md", "Nothing.\n");
    assert_eq!(project.verdict(1).id, "scan:all");
}

#[test]
fn wrong_settings_and_manifests_are_named_with_their_line() {
    for (file, text, place) in [
        ("docanary.yaml", "\nscan: true\n", "docanary.yaml:2"),
        (
            "docanary.yaml",
            "subjects: {sh: {}}\nscan: maybe\n",
            "docanary.yaml:2",
        ),
        (
            "docanary.yaml",
            "subjects: {sh: {}}\nscan:\n  known:\n    --a:\n",
            "docanary.yaml:4",
        ),
        ("Cargo.toml", "[package]\nname = \n", "Cargo.toml:2"),
        ("package.json", "{\n\"bin\" 1}", "package.json:2"),
    ] {
        let project = Project::empty();
        project.write("README.md", "`sh -c`\n").write(file, text);
        project
            .docanary(&["scan"])
            .code(2)
            .stderr(predicates::str::contains(place));
    }
}
