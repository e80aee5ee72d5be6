fixture: task-to-kill
subjects: [belay]
os: [linux]
steps:
  - unchanged: [a, z, $TASK]
    name: the checkout is put back
    during:
      - {run: echo 'if test -d .git && grep -q new a; then exit 1; fi' >~/on-smudge; belay land t -m work, exit: 1}
      - {git: ., clean: true}
      - run: echo 'if test -d .git && grep -q new a; then . ~/stop; fi' >~/on-smudge; SIGNAL=INT belay land t -m work || echo $?
        stdout: "130"
  - {file: .git/index.lock, absent: true}
  - {git: ., clean: true, commits: {main: 2}}
  - run: belay land t -m work
