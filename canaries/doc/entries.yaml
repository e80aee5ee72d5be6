# The option is asked for once its description is bound, and the option after it is not.
subjects: [docanary]
steps:
  - write:
      docanary.yaml: "version: 2\nextractor: 'off'\ndocs: ['*.rst', '*.adoc', '*.1']\n"
      a.rst: "--keep  It *waits*.\n--other  Another.\n"
      a.adoc: "--keep:: It *waits*.\n--other:: Another.\n"
      a.1: ".TP\n--keep\nIt \\fBwaits\\fR.\n.TP\n--other\nAnother.\n"
      canaries/c.yaml: "steps: [{run: 'true'}]\n"
      claims/a.yaml: "doc: a.rst\nclaims: [{id: a, text: It *waits*., canaries: [c]}]\n"
      claims/b.yaml: "doc: a.adoc\nclaims: [{id: b, text: It *waits*., canaries: [c]}]\n"
      claims/c.yaml: "doc: a.1\nclaims: [{id: c, text: It \\fBwaits\\fR., canaries: [c]}]\n"
  - run: docanary check
    exit: 1
    stdout: {has: ["3 matched, 0 stale, 3 unclaimed", "a.rst:1", "a.adoc:1", "a.1:2"]}
