//! What a user sees of YAML that is sound, mistyped, oddly saved or over a limit.

use indexmap::IndexMap;
use serde::Deserialize;

use super::explain::nearest;
use super::*;

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    version: Version,
    pass_env: Vec<String>,
    env: IndexMap<String, String>,
    steps: Vec<Step>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    run: String,
    lacks: Option<String>,
}

const SAMPLE: &str = "# 설정\nenv: {A: é}\nsteps:\n  - run: |\n      one\n      two\n\n  - run: b\n    lacks:\n      c\n";

fn load(bytes: impl AsRef<[u8]>) -> Result<File> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Source::read(file.path(), "a.yaml")?.parse()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let problem = load(bytes).unwrap_err();
    format!("{problem} ({})", problem.help.as_deref().unwrap_or(""))
}

#[test]
fn routes_lead_to_lines() {
    for text in [SAMPLE.to_owned(), SAMPLE.replace('\n', "\r\n")] {
        let source = Source::new("a.yaml", text).unwrap();
        assert_eq!(source.line_of(&route!["env", "A"]), 2);
        assert_eq!(source.line_of(&route!["steps", 1]), 8);
        assert_eq!(source.line_of(&route!["steps", 1, "lacks"]), 9);
        assert_eq!(source.line_of(&route!["steps", 7, "run"]), 3);
    }
}

#[test]
fn a_span_is_the_value_as_written() {
    let source = Source::new("a", "é: 'b' # c\nd:\n- [e]\n- f: |\n    g\n\n# h\ni: j\n").unwrap();
    let written = |route: &[Segment]| &source.text()[source.span_of(route).unwrap()];
    assert_eq!(written(&route!["é"]), "'b'");
    assert_eq!(written(&route!["d"]), "- [e]\n- f: |\n    g");
    assert_eq!(written(&route!["d", 0]), "[e]");
    assert_eq!(source.key_offset_of(&route!["d"]), Some(12));
    assert_eq!(source.span_of(&route!["d", 2]), None);
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let clean = load(SAMPLE).unwrap();
    assert_eq!(clean.steps[0].run, "one\ntwo\n");
    let windows = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(load(&windows).unwrap(), clean);
    assert_eq!(load(utf16).unwrap(), clean);
    assert_eq!(load("# nothing yet\n").unwrap(), File::default());
}

#[test]
fn slips_are_named_with_their_line_and_cure() {
    let cases: [(&[u8], &str); 11] = [
        (
            b"steps:\n  - run: a\n    lakcs: b\n",
            "a.yaml:3: unknown key `lakcs` (did you mean `lacks`?)",
        ),
        (
            b"pass_env: []\n",
            "a.yaml:1: unknown key `pass_env` (did you mean `pass-env`?)",
        ),
        (
            b"steps: [{colour: a}]",
            "a.yaml:1: unknown key `colour` (the keys here are `run`, `lacks`)",
        ),
        (
            b"steps:\n  - lacks: a\n",
            "a.yaml:2: steps[0]: missing key `run`",
        ),
        (b"env:\n  A: b\n  A: c\n", "a.yaml:3: duplicate key `A`"),
        (
            b"\npass-env: HOME\n",
            "a.yaml:2: pass-env: found the string \"HOME\", expected a list (write",
        ),
        (
            b"env:\n  A: note: b\n",
            "a.yaml:2: invalid YAML: mapping values are not allowed",
        ),
        (
            b"env: {}\n---\nsteps: []\n",
            "a.yaml:2: a second YAML document",
        ),
        (
            b"env:\n  A: caf\xe9\n",
            "a.yaml:2: this is not UTF-8 text (save the file as UTF-8)",
        ),
        (
            b"env:\n  A: \x1b\n",
            "a.yaml:2: invalid YAML: control characters",
        ),
        (
            b"novel: key\nversion: 2\n",
            "a.yaml:2: this file is in format version 2",
        ),
    ];
    for (text, expected) in cases {
        let found = refusal(text);
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn each_limit_is_exact() {
    let nested = |depth| Source::new("a", "[".repeat(depth) + &"]".repeat(depth));
    assert!(nested(MAX_DEPTH).is_ok());
    assert!(
        nested(MAX_DEPTH + 1)
            .unwrap_err()
            .message
            .contains("over 64 levels")
    );
    assert!(refusal("[".repeat(1 << 20)).contains("over 64 levels"));
    assert!(refusal(" ".repeat(MAX_BYTES + 1)).starts_with("a.yaml: over 4 MiB"));
}

#[test]
fn aliases_count_as_what_they_expand_to() {
    let shared = load("pass-env: [&a HOME, *a]").unwrap();
    assert_eq!(shared.pass_env, ["HOME", "HOME"]);

    let tower = |width: usize, levels| {
        let level = |n: usize| format!("k{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(width));
        "k0: &a0 []\n".to_owned() + &(1..levels).map(level).collect::<String>()
    };
    assert!(refusal(tower(9, 12)).contains("over 250000 keys and values"));
    assert!(refusal(tower(1, 70)).contains("over 64 levels"));
    let wide = format!("[&a {}, {}]", "x".repeat(10_000), "*a,".repeat(500));
    assert!(refusal(wide).contains("over 4 MiB with aliases expanded"));
    assert!(refusal("a: &a [*a]").contains("`*a` names no earlier value"));
}

#[test]
fn only_a_near_word_is_suggested() {
    assert_eq!(nearest("canary", ["text", "canaries"]), Some("canaries"));
    assert_eq!(nearest("os", ["in", "is"]), Some("is"));
    assert_eq!(nearest("colour", ["run", "controls"]), None);
}

#[test]
fn what_pasting_brings_along_is_named() {
    assert!(refusal("```yaml\nenv: {}\n```\n").contains("(remove the ``` lines"));
    for text in ["steps:\u{a0}[]\nenv: {}\n", "\u{a0}env: {}\n"] {
        assert!(refusal(text).contains("(line 1 has U+00A0 "), "{text:?}");
    }
}

#[test]
fn a_cursor_follows_an_alias_and_reports_at_its_line() {
    let text = "a: &shared {n: 0x10, blank: ~, quoted: '~'}\nb: *shared\n";
    let source = Source::new("it.yaml", text).unwrap();
    let aliased = source.cursor().get("b");
    assert_eq!(aliased.get("n").text(), Some("0x10"));
    assert!(aliased.require_values(&["blank"]).is_ok());
    let problem = aliased.require_values(&[]).unwrap_err();
    assert_eq!(problem.to_string(), "it.yaml:2: `blank` has no value");
    assert_eq!(aliased.get("missing").get(3).place().line, 2);
}
