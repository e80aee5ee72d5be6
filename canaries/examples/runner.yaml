fixture: examples
subjects: [docanary]
steps:
  - run: "echo 'runners: {shell: sh -e}' >>docanary.yaml"
  - {run: "example 'example: echo any'", stdin: "~~~shell\necho any text\ntest $0 = example.shell -a -f $0\n~~~\n"}
  - {run: docanary verify, stdout: 1 PASS}
  - {run: docanary verify --deny uncontrolled, exit: 1}
  - {run: "example 'example: greet'", stdin: "~~~shell\ngreet\nexit 3\n~~~\n"}
  - {run: docanary verify, exit: 1, stdout: 1 FAIL}
  - {run: "example 'example: greet, subjects: [greet]'", stdin: "~~~shell\ngreet\n~~~\n"}
  - {run: docanary verify, exit: 1, stdout: 1 VACUOUS}
  - {run: "example 'example: greet, controls: [{replace: {greet: exit 1}}]'", stdin: "~~~shell\ngreet\n~~~\n"}
  - {run: docanary verify --deny uncontrolled, stdout: 1 PASS}
  - {run: "example 'example: greet true'", stdin: "~~~shell\ngreet\nfalse\n~~~\n\n~~~shell\ngreet\ntrue\n~~~\n"}
  - {run: docanary verify, stdout: 1 PASS}
  - write: {lib/kettle: "echo boils\n"}
  - run: "echo 'env: {LIBRARY: $PROJECT/lib}' >>docanary.yaml"
  - {run: "example 'example: cd'", stdin: "~~~shell\ncd \"${LIBRARY:?}\"\n. ./kettle\n~~~\n"}
  - {name: the block finds a library through env, run: docanary verify, stdout: 1 PASS}
