//! The grammar against bash itself, and the lints.

use super::*;

#[test]
fn finds_what_bash_would_ignore() {
    for (script, line, lint) in [
        ("! true; true", 0, ShellLint::Negated),
        ("true\n  ! grep a b\nc", 1, ShellLint::Negated),
        ("true; ! true; true", 0, ShellLint::Negated),
        ("for f in a; do ! test -e $f; done", 0, ShellLint::Negated),
        ("cat <<'E'\nit's\nE\n! true\nb", 3, ShellLint::Negated),
        ("# it's\n! true\nb", 1, ShellLint::Negated),
        ("f() { ! a; b; }", 0, ShellLint::Negated),
        ("case a in a) ! b;; esac; c", 0, ShellLint::Negated),
        ("if (a) then b; fi\n! c; d", 1, ShellLint::Negated),
        ("(( n = 1 << 2 ))\n! a\nb", 1, ShellLint::Negated),
        ("a=$(\nb # it's\n)\n! c; d", 3, ShellLint::Negated),
        ("false && true; true", 0, ShellLint::AndList),
        ("false &&\n true\ntrue", 0, ShellLint::AndList),
        ("[[ a = b ]]\ntrue", 0, ShellLint::DoubleBracket),
        ("export x=\"$(false)\"; true", 0, ShellLint::Declaration),
        ("! (a || b)\nc", 0, ShellLint::NegatedWithin),
        ("! [[ -e a || -e b ]]\nc", 0, ShellLint::NegatedWithin),
        ("a || ! b; c", 0, ShellLint::NegatedWithin),
        ("x=$(! a; b)", 0, ShellLint::NegatedWithin),
        ("{ ! a; }; b", 0, ShellLint::Negated),
        ("x=$(\ntest -e a\nb)", 1, ShellLint::Unheeded),
        ("(test -e a; b) || exit 1", 0, ShellLint::Unheeded),
        ("set +e\ngrep -q a b\nc", 1, ShellLint::Unheeded),
        ("test -z \"$(a)\"", 0, ShellLint::HiddenFailure),
        ("[ \"`a`\" = '' ] || exit 1", 0, ShellLint::HiddenFailure),
        ("[[ -e f && $(a) != b ]]", 0, ShellLint::HiddenFailure),
        ("test \"$(a)\" = \"$(b)\"", 0, ShellLint::HiddenFailure),
        ("test $(a | wc -l) -eq 0", 0, ShellLint::HiddenFailure),
        ("test ! -e \"$(a)\"", 0, ShellLint::HiddenFailure),
        (
            "if [ -n \"$(a)\" ]; then exit 1; fi",
            0,
            ShellLint::HiddenFailure,
        ),
        (
            "for f in $(a); do test -e $f; done",
            0,
            ShellLint::HiddenFailure,
        ),
        (
            "while read f; do b; done < <(a)",
            0,
            ShellLint::HiddenFailure,
        ),
        ("diff <(a) <(b)", 0, ShellLint::HiddenFailure),
        ("! grep x <<<\"$(a)\"", 0, ShellLint::HiddenFailure),
        ("[ \"$a\"=\"b\" ]", 0, ShellLint::AlwaysTrue),
        ("test -n $a", 0, ShellLint::AlwaysTrue),
        ("a | grep -Eq b", 0, ShellLint::EarlyExit),
        ("x=$(a | head -1)", 0, ShellLint::EarlyExit),
        ("if a | sed 1q; then b; fi", 0, ShellLint::EarlyExit),
        ("cat <<E\n  E\ntest -e a", 0, ShellLint::Unfinished),
        ("a\nb )", 1, ShellLint::Unreadable),
    ] {
        assert_eq!(lints(script), [(line, lint)], "{script}");
    }
}

#[test]
fn leaves_sound_scripts_alone() {
    for script in [
        "a && b",
        "a && b # last\n",
        "! a || exit 1\nb",
        "if ! a && b; then c; fi; d",
        "while\n! a\ndo b; done",
        "find . \\\n ! -name a\nb",
        "cat <<E\n! a\nE\nb",
        "echo 'a\n! b && c'; echo \"$(a && b)\"; d",
        "test ! -e a; echo $((1 << 2)) $#; b <<< c",
        "for n in 1; do a && break; done",
        "a; ! b",
        "gone() { ! test -e \"$1\"; }\ngone a",
        "args=(\n  ! -name b\n)\nfind . \"${args[@]}\"",
        "(! a); b",
        "! a; test $? = 0",
        "! a && exit 1; b",
        "if a; then ! b; fi",
        "a && { echo no; exit 1; }; b",
        "test \"$(a)\" = b; test -n \"$(a)\"; test \"$(a)\" -eq 0",
        "test -z \"$(grep a b || true)\"; out=$(a); test -z \"$out\"",
        "test \"$(a | head -1)\" = b",
        "for n in $(seq 3); do a; done",
        "until test -z \"$(a)\"; do b; done",
        "a | grep b >/dev/null; grep -q a b | c; echo a | grep -q a",
        "set +o pipefail; yes | head -1",
        "a | head -1 || true",
        "set +e; a; set -e; test -e b; c",
    ] {
        assert_eq!(lints(script), [], "{script}");
    }
}

#[test]
fn reads_what_bash_reads_and_no_more() {
    for script in [
        "a | b | c\nd >f 2>&1 <<<x &>>g",
        "cat <<A <<-'B'; b\na\nA\n\tb\n\tB\nc",
        "x=$(case a in (a|b) c ;; *) d ;& e) ;; esac)",
        "args=(\n a # it's\n \"b)\" $(c)\n)",
        "function f { a; }; g() ( b ); function h()\n{ c; } >f",
        "for ((i = 0; i < 2; i++)) do a; done; for x do b; done",
        "[[ a =~ ^(b|c)$ && (d < e) ]] || echo $'it\\'s' \"${a:-\"}\"}\" `b`",
        "if a; then b; elif c; then d; else e; fi; g <(f)x",
        "while read -r a; do b; done < <(c) |& d &",
        "echo done fi } a#b $(( (1 + 16#f) << 2 ))",
        "echo 'a",
        "a &&",
        "if a; then b",
        "a; ; b",
        "a )",
        "tool <file>",
        "done",
    ] {
        let mut bash = std::process::Command::new("bash");
        let is_bash = bash
            .args(["-n", "-c", script])
            .output()
            .unwrap()
            .status
            .success();
        assert_eq!(parse(script).is_ok(), is_bash, "{script}");
    }
}

#[test]
fn deep_nesting_is_refused_before_the_stack_runs_out() {
    for opener in [
        "( ",
        "$(",
        "\"$(",
        "${a:-",
        "{ ",
        "if ",
        "f() ",
        "function f ",
        "a=(",
        "<(",
    ] {
        let script = opener.repeat(100_000);
        assert!(
            matches!(parse(&script), Err(SyntaxError::Invalid(_))),
            "{opener}"
        );
    }
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn any_text_gives_lines_that_it_has(
        text in r#"(if |then |fi|case |in |esac|for |do |\[\[ |\]\]|<<|! |[aé2$(){}<>|&;#='"`\\ \n]){0,24}"#
    ) {
        let lines = text.split('\n').count();
        assert!(lints(&text).iter().all(|(line, _)| *line < lines));
        assert!(lines_of_first_command(&text).unwrap_or(1) <= lines);
    }
}
