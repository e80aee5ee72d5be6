fixture: baseline
subjects: [belay]
setup:
  - run: 'mkdir sub; ln -s repo ../link; belay start elsewhere; touch "$(belay start ready)/a"'
steps:
  - {start: holder, run: "exec belay run first -- sh -c 'echo holding; read -r line'"}
  - {await: holder, stdout: holding}
  - name: a second task is refused
    run:
      - belay run second -- touch ran
      - cd ../link/sub; belay run second -- touch ran
      - belay land ready -m x
      - belay drop first
    exit: 3
    stderr: {has: ["refused: locked", first]}
  - {git: ., clean: true, commits: {main: 1}}
  - {name: another worktree has its own lock, run: belay run elsewhere -- true}
  - {send: holder, line: done}
  - {wait: holder, exit: 0}
  - run: belay run second -- true
controls:
  - name: the lock is not taken
    replace: {belay: 'if [ "$2" = first ]; then shift 3; exec "$@"; fi; exec "$REAL" "$@"'}
    fails-at: a second task is refused
