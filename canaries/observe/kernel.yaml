# The probe is the one that `cargo test` uses. It makes the system call that its argument names.
fixture: observer
subjects: [docanary]
needs: [cc, unshare]
setup:
  - run: cc -w -static -pthread -o bin/probe "$PROJECT/harness/tests/e2e/steps/observe/probe.c"
steps:
  - run: |
      judge --no-controls <<'END'
      FAIL [{observe: {writes: {only: []}}, during: [{run: probe thread}]}]
      PASS [{observe: {writes: {only: []}}, during: [{run: probe io_uring}]}]
      ERROR [{observe: {reads: {never: [key]}}, during: [{run: probe handle}]}]
      ERROR [{observe: {network: {only: []}}, during: [{run: probe sctp}]}]
      ERROR [{observe: {network: {only: []}}, during: [{run: probe packet}]}]
      END
  - {file: .docanary/receipt.json, has: [target by probe, by a handle, cannot be followed]}
  - name: a user namespace with no ids mapped leaves it no privilege
    run: |
      unshare --user judge --no-controls <<'END'
      FAIL [{observe: {writes: {only: []}}, during: [{run: probe thread}]}]
      END
  - {file: .docanary/receipt.json, has: target by probe}
