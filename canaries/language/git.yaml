fixture: judge
subjects: [docanary]
steps:
  - write:
      fixtures/two.yaml: "commits: [{message: one, files: {a: x}}, {message: two, files: {b: y}}]"
  - run: |
      sed 's/ \(.*\)/ {fixture: two, steps: [{git: ., \1}]}/' <<'END' | judge --no-controls
      PASS commits: {main: 2, main~..main: 1}, subjects: {main: one}, same-tree: [main, HEAD], clean: true
      PASS branch: main, worktrees: 1, remotes: [], staged: [], changed: {main: [b]}, holds: x
      FAIL commits: {main: 1}
      FAIL subjects: {main~..main: one}
      FAIL same-tree: [main, main~]
      FAIL clean: false
      FAIL branch: other
      FAIL worktrees: 2
      FAIL remotes: [origin]
      FAIL staged: [a]
      FAIL changed: {main: []}
      FAIL changed: {main: [a, b]}
      FAIL holds: z
      END
  - name: a file that is only in the history, and a staged one
    run: |
      judge --no-controls <<'END'
      PASS {fixture: two, steps: [{run: 'git rm -q a; git commit -qm gone; touch c; git add c'}, {git: ., holds: x, staged: [c], clean: false}]}
      END
