fixture: examples
subjects: [docanary]
steps:
  - {run: "example 'example: greet'", stdin: "Some  *text*.\n\n~~~console\n$ greet\nhi\n$ echo at 5\nat ...\n~~~\n"}
  - {run: docanary verify --update, stdout: {has: ["-hi\n+hello", 1 PASS]}}
  - {file: README.md, is: "Some  *text*.\n\n~~~console\n$ greet\nhello\n$ echo at 5\nat ...\n~~~\n"}
  - {run: "example 'example: greet'", stdin: "~~~console\n$ greet\nhi\n$ false\n~~~\n"}
  - {unchanged: README.md, during: [{run: docanary verify --update, exit: 1}]}
  - {run: "example 'example: greet; false, exit: 1'", stdin: "~~~console\n$ greet; false\nhi\n~~~\n"}
  - {unchanged: README.md, during: [{run: docanary verify --update, exit: 1}]}
  - {run: "example 'example: echo $ ls'", stdin: "~~~console\n$ echo $ ls\nhi\n~~~\n"}
  - {unchanged: README.md, during: [{run: docanary verify --update, exit: 1, stderr: was not updated}]}
