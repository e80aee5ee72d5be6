fixture: judge
subjects: [docanary]
steps:
  - run: |
      judge --no-controls <<'END'
      PASS [{run: seq 3, stdout: 2}, {run: seq 3, stdout: {has: [1, 3], lacks: [4, 5], matches: ['^2$', '^3$']}}]
      PASS [{run: echo a, stdout: {is: a}}, {run: echo a, stdout: {is: "a\n"}}]
      FAIL [{run: seq 3, stdout: 4}]
      FAIL [{run: seq 3, stdout: {is: 1}}]
      FAIL [{run: seq 3, stdout: {has: [1, 4]}}]
      FAIL [{run: seq 3, stdout: {lacks: [4, 3]}}]
      FAIL [{run: echo 12, stdout: {matches: '^2$'}}]
      PASS {env: {N: 1}, steps: [{write: {1: '1'}}, {file: $N, is: $N, has: $N}, {run: git init}, {git: ., worktrees: $N}]}
      FAIL {env: {N: 1}, steps: [{run: echo 1, stdout: {lacks: $N}}]}
      PASS [{run: seq 3, stdout: 1}, {run: echo UTC, stdout: {is: '${TZ}'}}]
      FAIL [{run: echo a; echo, stdout: {is: a}}]
      FAIL [{run: seq 3, stdout: {matches: ['1', '4']}}]
      FAIL [{run: 'printf "a\r\n"', stdout: {matches: '^a$'}}]
      END
    stdout: a carriage return
