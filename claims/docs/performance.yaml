doc: docs/performance.md
claims:
  - id: performance-figures
    table: {runner: Runner, ratio: Against the floor}
    not-inspected: a timing, which bench/peers.sh measures
  - id: performance-empty-canary
    text: 'An empty canary, `run: ":"`, costs {ratio} a bare `bash -c :`.'
    values: [ratio]
    not-inspected: a timing, which bench/peers.sh measures
  - id: performance-means
    text: >-
      A fixture is built once and then written from memory. A sandbox enters its boundaries once,
      however many steps it has. A step that is one plain command starts without bash. Git facts
      are read in process.
    not-inspected: internals, which show only in the timings
  - id: performance-workload-squash-canary-in-bench
    text: "The workload is the squash canary in bench/peers/: a task worktree, three WIP commits, a squash and eight checks, two at a time."
    not-inspected: no canary yet
  - id: performance-each-peer-runs-as-two
    text: "Each peer runs as two processes with half of the cases each, and copies a ready repository for each case."
    not-inspected: no canary yet
  - id: performance-machine-was-busy-with-other
    text: "The machine was busy with other work, so these are ratios of CPU time over 40 runs, which leave out the kernel's teardown of namespaces."
    not-inspected: no canary yet
  - id: performance-flows-git-commands
    text: The flow's git commands
    not-inspected: no canary yet
  - id: performance-docanary-sandbox-fixture-checks-receipt
    text: "docanary: sandbox, fixture, checks and receipt"
    not-inspected: no canary yet
  - id: performance-removing-sandboxes-in-background
    text: "Removing sandboxes, in the background"
    not-inspected: no canary yet
prose:
  - "73%"
  - "11%"
  - "6%"
