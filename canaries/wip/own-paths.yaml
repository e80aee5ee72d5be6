fixture: task-in-place
subjects: [belay]
steps:
  - run: |
      mkdir -p .git/info
      echo '*.log' >>.git/info/exclude
      for file in a 'f[1]' f1 build.log late; do echo task >"$file"; done
      git add late
  - run: belay wip -m one 'f[1]'
  - {name: only the named path, git: ., changed: {HEAD: ['f[1]']}, subjects: {HEAD: "wip(agent): one"}}
  - run: belay wip -m two
  - {name: only the task's paths, git: ., changed: {HEAD: [a, f1]}, staged: [README.md, late]}
  - {file: notes, is: "mine\n"}
  - run: belay wip -m three late
  - {git: ., changed: {HEAD: [late]}}
  - run: belay wip -m nothing
  - {git: ., commits: {topic: 4, main: 1}}
  - run: mkdir folder; touch folder/inside outside; belay wip -m four folder
  - {name: only the named folder, git: ., changed: {HEAD: [folder/inside]}}
controls:
  - name: everything is swept in
    replace: {belay: 'if [ "$3" = two ]; then git add -A; exec git commit -qm "wip(agent): two"; fi; exec "$REAL" "$@"'}
    fails-at: only the task's paths
