# The option is asked for once its description is bound, and the option after it is not.
subjects: [docanary]
steps:
  - write:
      docanary.yaml: "version: 2\nextractor: 'off'\ndocs: ['*.rst', '*.adoc', '*.1']\n"
      a.rst: "--keep  It *waits*.\n--other  Another.\n"
      a.adoc: "--keep:: It *waits*.\n--other:: Another.\n"
      a.1: ".TP\n--keep\nIt \\fBwaits\\fR.\n.TP\n--other\nAnother.\n"
      b.1: ".Dd\n.Bl -tag -width x\n.It Fl k\nIt waits.\n.It Fl o\nAnother.\n.El\n"
      claims/d.yaml: "doc: b.1\nclaims: [{id: d, text: It waits., canaries: [c]}]\n"
      canaries/c.yaml: "steps: [{run: 'true'}]\n"
      claims/a.yaml: "doc: a.rst\nclaims: [{id: a, text: It *waits*., canaries: [c]}]\n"
      claims/b.yaml: "doc: a.adoc\nclaims: [{id: b, text: It *waits*., canaries: [c]}]\n"
      claims/c.yaml: "doc: a.1\nclaims: [{id: c, text: It \\fBwaits\\fR., canaries: [c]}]\n"
  - run: docanary check
    exit: 1
    stdout: {has: ["4 matched, 0 stale, 4 unclaimed", "b.1:3", "a.rst:1", "a.adoc:1", "a.1:2"]}
