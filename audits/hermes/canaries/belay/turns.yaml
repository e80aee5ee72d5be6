fixture: one-edit
subjects: [belay]
env:
  SETTINGS: |
    hooks:
      on_session_end:
        - command: tee $SANDBOX/end
setup:
  - run: [git switch -qc task, git commit -qam "save a", git config belay.autoWip true, echo mine >b.txt]
steps:
  - run: belay hook install hermes
  - {file: $HERMES_HOME/config.yaml, has: belay hook hermes}
  - run: hermes chat -Q --yolo --accept-hooks -q go
  - {name: a checkpoint precedes the edit, run: belay diff 1, stdout: {has: [-agent a, +unsaved a]}}
  - name: a WIP commit follows, without the user's file
    git: .
    commits: {task: 3}
    subjects: {task: "wip(agent): "}
    changed: {task: [a.txt]}
  - serve: MODEL
    replies:
      - tools: [{name: write_file, arguments: {path: c.txt, content: "half done\n"}}]
      - tools: [{name: terminal, arguments: {command: echo spoilt >a.txt; touch ../busy; sleep 300}}]
  - {start: turn, run: exec hermes chat -Q --yolo -q go}
  - {await: turn, file: ../busy}
  - {kill: turn, signal: INT, children: false}
  - {wait: turn, exit: 130}
  - {file: ../end, has: '"interrupted": true'}
  - {file: c.txt, is: half done}
  - {name: an interrupted turn makes none, git: ., commits: {task: 3}}
  - run: belay rollback 2 --yes
  - {file: a.txt, is: agent a}
  - {file: b.txt, is: mine}
  - {file: c.txt, absent: true}
controls:
  - name: an interrupted turn counts as completed
    replace:
      belay: |
        if [ "$2" = install ]; then
          "$REAL" "$@"
          # belay names itself by its full path, which would pass this stand-in by.
          exec sed -i "s|/[^ ]*/belay hook|$0 hook|" $HERMES_HOME/config.yaml
        fi
        sed 's/"completed": false/"completed": true/; s/"interrupted": true/"interrupted": false/' | "$REAL" "$@"
    fails-at: an interrupted turn makes none
