setup:
  - write:
      docanary.yaml: "docs: [README.md]\n"
      README.md: "One.\n\nTwo.\n"
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: named, text: One., tests: [a, c.a, "c::a"]}
          - {id: retried, text: Two., tests: [b]}
      junit.xml: <testsuite><testcase classname="c" name="a"/><testcase name="b"><flakyFailure/></testcase></testsuite>
steps:
  - {run: docanary verify --junit junit.xml, exit: 1, stderr: {has: [PASS named, FAIL retried]}}
