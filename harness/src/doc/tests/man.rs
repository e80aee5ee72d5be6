//! Manual pages, in man and in mdoc.

use super::*;

fn man(source: &str) -> Document {
    read(source, Format::Man)
}

#[test]
fn escapes_and_font_macros_leave_their_words() {
    assert_reads(
        Format::Man,
        &[
            (
                "With \\fB\\-\\-keep\\fR it \\f[I]never\\f[] runs\\&.",
                "With --keep it never runs.",
            ),
            (
                "a\\(emb \\[lq]c\\(rq \\('e \\[u00E9] \\e \\s-1d\\s0",
                "a—b \"c\" é é \\ d",
            ),
            (
                "See\n.BR ls (1),\n.B \"a \"\"b\"\"\" c\nd",
                "See ls(1), a \"b\" c d",
            ),
            ("a\\c\n.I b\nc \\\" comment\n.\\\" more\nd\\\ne", "ab c de"),
            (
                ".UR https://a.b\nthe guide\n.UE ,\n.MT a@b\n.ME",
                "the guide, a@b",
            ),
            (
                ".SH\nA\nb\n.SS \"C d\"\ne\n.PP\nf\n\ng",
                "A / b / C d / e / f / g",
            ),
        ],
    );
}

#[test]
fn definitions_and_conditions_are_run() {
    assert_reads(
        Format::Man,
        &[
            (".ds w never\nIt \\*w runs \\*(lq.", "It never runs \"."),
            (
                ".de X\nIt \\\\$2 \\\\$1.\n..\n.X runs never",
                "It never runs.",
            ),
            (".ie \\n(.g .ds a b\n.el .ds a c\n\\*a", "b"),
            (
                ".if t \\{\\\na\n.if n \\{ b \\}\n.\\}\n.if !'a'b' \\{\\\nc\n.\\}",
                "c",
            ),
            (".nr n 2\n.if (\\nn+1)>2 a\n.ig\nb\n..", "a"),
            (".tr \\(*W-\n\\(*W-keep", "--keep"),
        ],
    );
}

#[test]
fn each_way_to_write_an_option_is_an_entry() {
    for source in [
        ".TP\n.B \\-k\n.TQ\n.B \\-\\-keep\nKeeps.\n.IP\nAlways.\n.PP\nx",
        ".IP \\fB\\-k\\fR 4\n.PD 0\n.IP \\-\\-keep\n.PD\nKeeps.\n.sp\nAlways.\n.SH X",
        ".PP\n\\fB\\-k\\fR \\-\\-keep\n.RS 4\nKeeps.\n.PP\nAlways.\n.RE\n.sp\nx",
        ".Dd\n.Bl -tag\n.It Fl k\n.It Xo\n.Fl Fl keep\n.Xc\nKeeps.\n.Pp\nAlways.\n.El\nx",
    ] {
        assert_eq!(
            entries(&man(source)),
            ["-k --keep: Keeps. Always."],
            "{source}"
        );
    }
}

#[test]
fn each_way_to_number_a_list_keeps_its_order() {
    let moved = |n| format!(".RS 4\n\\h'-04' {n}.\\h'+01'\\c\nx\n.RE\n");
    for source in [
        "Steps:\n.IP 1. 3\nx\n.IP 2.\nx",
        &format!("Steps:\n{}{}", moved(1), moved(2)),
        ".Dd\nSteps:\n.Bl -enum\n.It\nx\n.It\nx\n.El",
    ] {
        let expected = NumberedList {
            lead_in: Some(0),
            items: vec![1..2, 2..3],
        };
        assert_eq!(man(source).numbered, [expected], "{source}");
    }
}

#[test]
fn mdoc_generates_words_and_places_punctuation() {
    let page = |lines| text(&man(&format!(".Dd\n.Nm tool\n.Pp\n{lines}")));
    for (lines, expected) in [
        (
            ".Nm\nnever reads\n.Pa a ,\nsee\n.Xr ls 1 .",
            "tool never reads a, see ls(1).",
        ),
        (".Op Fl k Ar n ,\n.Dq Li a b .", "[-k n], \"a b\"."),
        (
            ".Fl o Ns = Ns Ar x\n.Pf $ Ev HOME\n.Pq Ox 7",
            "-o=x $HOME (OpenBSD 7)",
        ),
        (".Sm off\n.Oo Ar a : Oc\n.Ar b\n.Sm on\nc", "[a:]b c"),
        (".Fn open path flags", "open(path, flags)"),
        (
            ".Ex -std",
            "The tool utility exits 0 on success, and >0 if an error occurs.",
        ),
    ] {
        assert_eq!(page(lines), format!("tool / {expected}"));
    }
}

#[test]
fn tables_have_a_header_unless_their_first_row_says_something() {
    for source in [
        ".TS\nbox tab(@);\nlb lb\nl l.\nKey@Is\n_\na@T{\nb\n.B c\nT}\n.TE",
        ".Dd\n.Bl -column x y\n.It Sy Key Ta Sy Is\n.It a\tb c\n.El",
    ] {
        assert_eq!(rows(&man(source)), ["Key|Is", "a|b c"], "{source}");
    }
    let headless = man(".TS\nl l.\n\\-k\tKeeps.\n\\-q\tQuiet.\n.TE");
    assert_eq!(rows(&headless), ["|", "-k|Keeps.", "-q|Quiet."]);
}

#[test]
fn unfilled_lines_are_code() {
    for source in [
        "a\n.EX\n$ \\fBb \\-k\\fR\n\n  c\n.EE\nd",
        "a\n.nf\n.B $ b \\-k\n.sp\n  c\n.fi\nd",
        ".Dd\n.Bd -literal\n$ b -k\n\n  c\n.Ed\nd",
    ] {
        let document = man(source);
        assert_eq!(code(&document), [("", "$ b -k\n\n  c\n")], "{source}");
        assert_eq!((document.code[0].line, document.code[0].body_line), (2, 3));
    }
}

#[test]
fn what_is_not_read_is_reported_with_its_line() {
    let document = man(".so a.1\n.ZZ It never runs.\n.TS\nl\n.TE\n.EX\na");
    assert_eq!(warned_lines(&document), [2, 3, 6]);
    assert_eq!(includes(&document), [("a.1", 1)]);
    assert_eq!(warned_lines(&man("a\n.de X\nb")), [2]);
}

#[test]
fn a_span_takes_in_the_escapes_of_its_words() {
    let document = man("With \\fB\\-k\\fR it\n.I never\nruns.");
    assert_eq!(
        written(&document, "-k it never"),
        "\\fB\\-k\\fR it\n.I never"
    );
}

#[test]
fn a_synopsis_and_the_name_of_an_option_are_only_usage() {
    let source = ".SH SYNOPSIS\ntool [-k] ...\n.PP\nIt never asks.\n.SH OPTIONS\n.TP\n-k\n-1 keeps all\n\
        .TP\n-n (default: 3)\na";
    let document = man(source);
    let usage = (0..document.blocks.len()).filter(|&at| document.is_usage(at));
    assert_eq!(joined(&document, usage, " / "), "tool [-k] ... / -k");
}

#[test]
fn an_option_is_shown_as_a_term_with_its_description() {
    let html = render(
        ".TP\n-k\nKeeps.",
        Format::Man,
        &[],
        soundness::numbered_mark,
    );
    assert_eq!(
        html.replace('\n', ""),
        "<dl><dt>-k</dt><dd><p>Keeps.</p></dd></dl>"
    );
}
