fixture: examples
needs: [python3]
subjects: [docanary]
steps:
  - run: "echo 'runners: {python: python3, pycon: python3 -m doctest}' >>docanary.yaml"
  - {run: "example 'example: 1 + 1'", stdin: "~~~python\n1 + 1\n3\n~~~\n"}
  - {run: docanary verify, stdout: 1 PASS}
  - {run: "example 'example: \">>> 1 + 1\"'", stdin: "~~~pycon\n>>> 1 + 1\n3\n~~~\n"}
  - {run: docanary verify, exit: 1, stdout: {has: [1 FAIL, "Got:"]}}
