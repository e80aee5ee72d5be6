//! Commands and their output in a console block.

use super::*;

fn session(body: &str) -> Vec<(String, String)> {
    let commands = console(body).into_iter();
    commands
        .map(|command| (command.script, command.output.join("\n")))
        .collect()
}

#[test]
fn a_prompt_opens_a_command_and_the_rest_is_its_output() {
    let commands = console("banner\n  $ a  \n  one \n\n    $ two\n  $HOME\n\n  $ b\n  $\n");
    let found: Vec<_> = commands.iter().map(|c| (&*c.script, c.line)).collect();
    assert_eq!(found, [("a", 1), ("b", 7)]);
    assert_eq!(commands[0].output, ["one", "", "  $ two", "$HOME"]);
    assert!(commands[1].output.is_empty());
}

#[test]
fn a_command_goes_on_only_while_the_shell_would_ask_for_more() {
    let scripts = [
        "a \\\n  --b",
        "a |\nb &&\nc",
        "echo 'a\n\nb' \"c\nd\"",
        "cat <<'END' >f\nit's\n$ not a prompt\nEND",
        "for a in b; do\n  if c; then echo done; fi\ndone",
        "case a in\n  b) c ;;\nesac",
        "f() {\n  a=$(b\n)\n}",
        "echo if for \\' $((1 << 2)) ${#a} <<< b # it's",
    ];
    for script in scripts {
        for written in [script.to_owned(), script.replace('\n', "\n> ")] {
            let expected = [(script.to_owned(), "> output".to_owned())];
            assert_eq!(session(&format!("$ {written}\n> output\n")), expected);
        }
    }
}

#[test]
fn dots_stand_for_any_text_or_any_lines() {
    let cases = [
        ("a\nb", "\x1b[1ma\x1b[m \r\nb\n\n", true),
        ("a\tb", "a\tb", true),
        ("a", "a\nb", false),
        ("a", " a", false),
        ("", "a", false),
        ("a", "", false),
        ("saved ... in ...s", "saved 3 files in 2s", true),
        ("saved ...", "saved", true),
        ("saved ...", "saved 3\nfiles", false),
        ("ab...bc", "abc", false),
        ("...a...b...", "b a", false),
        ("...", "", true),
        ("a\n...\nb", "a\nb", true),
        ("a\n...\na", "a", false),
        ("...\nb\nc\n  ...\n...\ne", "b\nb\nc\nd\ne", true),
        ("...\nc\n...\nb\n...", "b\nc", false),
    ];
    for (shown, printed, expected) in cases {
        let lines: Vec<_> = shown.lines().map(String::from).collect();
        assert_eq!(
            output_matches(&lines, printed),
            expected,
            "{shown:?} {printed:?}"
        );
    }
}
