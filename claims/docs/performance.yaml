doc: docs/performance.md
claims:
  - id: performance-figures
    table: {runner: Runner, ratio: Against the floor}
    not-inspected: a timing, which bench/peers.sh measures
  - id: performance-empty-canary
    text: 'An empty canary, `run: ":"`, costs {ratio} a bare `bash -c :`.'
    values: [ratio]
    not-inspected: a timing, which bench/peers.sh measures
  - id: performance-output
    text: From 100 MB to 1 GB of a step's output, memory stays at 30 MB and the receipt at 102 KB, by `bench/output.sh`.
    not-inspected: a benchmark of a release build
  - id: performance-means
    text: >-
      A fixture is built once and then written from memory. A sandbox enters its boundaries once,
      however many steps it has. Git facts are read in process.
    not-inspected: internals, which show only in the timings
  - id: performance-observe
    table: {watched: What is watched, observe: observe, strace: strace -f}
    not-inspected: a timing, which bench/observe.sh measures
  - id: performance-observe-memory
    text: From 10,000 to a million forbidden opens, memory stays under 18 MB and the receipt under 4 KB.
    not-inspected: a benchmark of a release build
  - id: performance-own-verify
    text: "Once the development builds are made, this repository's own `verify` takes 47 s, as the median of five runs."
    not-inspected: a timing, which the last lines of `cargo run -- verify` give
# The benchmark's method.
prose:
  - "The workload is the squash canary in `bench/peers/`: a task worktree, three WIP commits, a squash and eight checks, two at a time."
  - Each peer runs as two processes with half of the cases each, and copies a ready repository for each case.
  - Everyone gets a sandbox's git settings, with automatic maintenance off.
  - These are ratios of wall time for 100 runs, as the median of 7 rounds.
  - "`RUNS=20 ROUNDS=5 bench/observe.sh` puts the same canary under one `observe`, and has `strace -f` trace the same kinds of call."
