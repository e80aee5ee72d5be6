# `unshare` makes the namespaces and mounts that bubblewrap would. The inner canaries aim at their
# project, which the outer sandbox leaves writable.
fixture: judge
subjects: [docanary]
nested-sandbox: true
needs: [unshare]
os: [linux]
boundaries: [writes]
optional: not every system allows user namespaces
setup:
  - write:
      fixtures/nesting.yaml: 'nested-sandbox: true'
      bin/jail: {mode: 755, text: "#!/bin/sh\nexec unshare --map-root-user --mount \"$@\"\n"}
steps:
  - run: |
      judge --no-controls <<'END'
      FAIL [{run: jail mount -t tmpfs none .}]
      PASS {nested-sandbox: true, steps: [{run: jail mount -t tmpfs none .}, {run: touch inside}]}
      PASS {fixture: nesting, steps: [{run: jail mount -t tmpfs none .}]}
      PASS {fixture: nesting, steps: [{run: touch "$PROJECT/new", exit: 1, stderr: Read-only}]}
      END
  - {file: new, absent: true}
  - name: a user namespace with no ids mapped may not make another
    run: |
      unshare --user judge --no-controls <<'END'
      NOT_RUN {nested-sandbox: true, steps: [{run: 'true'}]}
      END
