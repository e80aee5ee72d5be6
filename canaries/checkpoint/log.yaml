subjects: [belay]
setup:
  - run: mkdir ../other; cd ../other; belay checkpoint -m "of another tree"
steps:
  - {run: echo one >f; belay checkpoint -m first | cut -d' ' -f3, save: FIRST}
  - run: echo two >f; belay checkpoint -m second; echo three >f
  - {run: belay log, stdout: {matches: '\A 1  \w{12} .* second\n 2  \w{12} .* first\n\z'}}
  - run: belay log --json | tr -d ' \n'
    stdout: {matches: '\A\[\{"number":1,"id":"\w{40}","time":"[-\d]+T[:\d]+Z","message":"second"\},\{"number":2,'}
  - {run: belay diff 1, stdout: +two}
  - {run: belay diff "$FIRST", stdout: +one}
  - run: belay rollback 2 --yes
  - {file: f, is: one}
  - run: rm f; belay rollback "$FIRST" --yes
  - {file: f, is: one}
