fixture: greeter
subjects: [docanary]
steps:
  - write:
      .gitignore: "word\n"
      word: hello
      bin/greet: "#!/bin/sh\ncd \"$PROJECT\"; grep -q Licence README.md || cat word\n"
  - {start: watcher, run: docanary verify --watch 2>&1}
  - {await: watcher, stdout: Watching}
  - run: echo bye >word; echo '## Licence' >>README.md
  - {await: watcher, stdout: Watching}
  - {file: .docanary/receipt.json, has: [Licence, '"ok": true', reused], lacks: FAIL}
  - {run: docanary verify, exit: 1, stdout: FAIL}
