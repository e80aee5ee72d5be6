setup:
  - write:
      docanary.yaml: "docs: [README.md]\n"
      README.md: "One.\n\nTwo.\n\nThree.\n"
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: named, text: One., tests: [a, c.a, "c::a"]}
          - {id: retried, text: Two., tests: [b]}
          - {id: todo, text: Three., tests: [planned]}
      jest.xml: <testsuite tests="0"><testcase classname=" planned" name=" planned" time="0"/></testsuite>
      junit.xml: <testsuite><testcase classname="c" name="a"/><testcase name="b"><flakyFailure/></testcase></testsuite>
steps:
  - {run: docanary verify --junit junit.xml --junit jest.xml, exit: 1, stderr: {has: [PASS named, FAIL retried, may be a todo]}}
