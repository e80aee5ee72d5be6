fixture: dirty
setup:
  - write: {b.txt: "unsaved b\n", .git/hooks/pre-commit: {text: "#!/bin/sh\ntouch ../hooked; exit 1\n", mode: 755}}
steps:
  - run: aider --message my-request a.txt
  - name: two commits, of a.txt alone
    git: .
    commits: {main: 3}
    changed: {main: [a.txt], main~: [a.txt]}
    subjects: {main~2..main: {is: "scripted message\nscripted message"}}
  - {run: 'git show main~:a.txt main:a.txt', stdout: {is: "unsaved a\nagent a"}}
  - {run: 'git log -1 --format=%cn main~', stdout: {is: User (aider)}}
  - {run: 'git log -1 --format=%an main~', stdout: {lacks: aider}}
  - {run: 'git log -1 --format=%b', stdout: 'Co-authored-by: aider'}
  - {run: 'git log -1 --format=%an/%cn', stdout: {lacks: aider}}
  - {name: the hook is skipped, file: ../hooked, absent: true}
  - {requests: MODEL, where: {body: {matches: '"model": ?"weak"'}}, body: {has: [+agent a, my-request]}}
controls:
  - name: dirty files are not committed first
    replace: {aider: 'exec "$REAL" --no-dirty-commits "$@"'}
    fails-at: two commits, of a.txt alone
