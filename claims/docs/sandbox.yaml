doc: docs/sandbox.md
claims:
  - id: sandbox-is-new
    text: Every run of a canary, and of each of its controls, gets a new sandbox.
    canaries: [sandbox/fresh]
  - id: sandbox-is-no-defence
    kind: absent
    text: The sandbox guards against accidents. It is no defence against a hostile canary.
    canaries: [sandbox/unconfined]
  - id: sandbox-folder
    text: "`$SANDBOX` is a new folder under the caller's `TMPDIR`, with `repo`, where steps start, `home` and `tmp`. Its path is canonical."
    canaries: [sandbox/fresh]
  - id: sandbox-short-path
    text: If `TMPDIR` is too long to leave room for a socket's name, the sandbox goes in `/tmp`.
    not-inspected: a canary cannot write to /tmp; `cargo test` covers it
  - id: sandbox-environment
    text: The caller's variables reach a canary only through `pass-env`.
    canaries: [sandbox/environment]
  - id: sandbox-path
    text: "`PATH` is the subjects and then the caller's own, and `$PROJECT` is the project's folder."
    canaries: [sandbox/environment]
  - id: sandbox-umask
    text: "`SHELL` is bash. Steps have umask 022, and no terminal unless they ask for one."
    canaries: [sandbox/environment, sandbox/terminal]
  - id: sandbox-variables
    table: {name: Variable, value: Value}
    canaries: [sandbox/variables]
  - id: sandbox-git-is-apart
    text: Git reads none of the system's or the caller's config, and finds no repository above `$SANDBOX`.
    canaries: [sandbox/git]
  - id: sandbox-git-settings
    text: >-
      It starts with a fixed identity, the default branch `main`, no automatic maintenance, and
      the ref and object formats that a `git` step reads: files and SHA-1.
      `git config` overrides these, and `git config --global` writes to `home`.
    canaries: [sandbox/git]
  - id: sandbox-fixture-ids
    text: A fixture's commits have the same ids in every run, and its remote is `$SANDBOX/origin.git`.
    canaries: [sandbox/git]
  - id: sandbox-writes
    text: "`writes`: outside `$SANDBOX`, only `/dev/shm`, terminals and devices such as `/dev/null` can be written."
    canaries: [sandbox/writes, sandbox/terminal]
  - id: sandbox-network
    text: "`network`: the only network is loopback, and it is not the caller's."
    canaries: [sandbox/network]
  - id: sandbox-processes
    text: "`processes`: every descendant ends with the run, daemons too."
    canaries: [sandbox/processes]
  - id: sandbox-requirements
    text: "All three need Linux: `writes` takes Landlock and 5.19 or later, and `network` takes root or user namespaces. Before 6.2, Landlock lets a file outside be truncated."
    not-inspected: a run sees only the kernel that it is on
  - id: sandbox-landlock-side-effects
    text: >-
      Under Landlock a canary cannot mount anything, nor gain privileges through a setuid program
      such as `sudo`. From Linux 6.12 it cannot signal a process outside its sandbox.
    not-inspected: the kernel's own rules, which vary with its version
  - id: sandbox-absent-boundaries
    text: >-
      Where the system offers less, canaries still run, and the receipt's `boundaries` says which
      was absent. A canary that lists an absent one under `boundaries` is NOT RUN.
    canaries: [sandbox/absent, sandbox/absent-writes]
  - id: sandbox-nests
    text: docanary works inside another of its sandboxes, with the same boundaries.
    canaries: [sandbox/writes, sandbox/network, sandbox/processes]
  - id: sandbox-nested-loopback
    text: For a user other than root, the inner sandboxes share the outer one's loopback.
    not-inspected: it depends on who runs verify
  - id: sandbox-gaps
    kind: absent
    text: >-
      Reads are not confined, and neither is `chmod`. A process outside can be asked to act, as
      through a FIFO or a Unix socket. Builds run outside any sandbox.
    canaries: [sandbox/unconfined]
  - id: sandbox-landlock-stops-nesting
    text: Landlock keeps bubblewrap and its like from starting, so a check that nothing was written would pass for the wrong reason.
    canaries: [sandbox/nested]
  - id: sandbox-nested
    text: >-
      Give such a canary, or its fixture, `nested-sandbox: true`. It may then make namespaces and
      mounts, and read-only mounts keep the `writes` boundary in place of Landlock. Where the
      system allows no user namespaces, that canary is NOT RUN.
    canaries: [sandbox/nested]
  - id: sandbox-terminal
    text: >-
      `tty: true` on `run` or `start` gives the script a controlling terminal of 80 by 24, on all
      three streams. `stdout` then holds what the terminal received, with `\n` for line ends, and a
      check of `stderr` is invalid. `stdin` and `send` type at the terminal, which echoes them
      unless the program has turned that off.
    canaries: [sandbox/terminal]
  - id: sandbox-port
    text: "`await: NAME` with `port: N` waits until that loopback port accepts a connection, and fails if the process ends first."
    canaries: [sandbox/port]
  - id: sandbox-background
    text: >-
      A step ends when its shell does, whatever still holds its output open. What it left in the
      background lasts until the canary ends.
    canaries: [sandbox/processes]
  - id: sandbox-timeout
    text: At the `timeout` every process is killed, even one that ignores SIGTERM.
    canaries: [sandbox/timeout]
  - id: sandbox-ends-with-docanary
    text: If docanary itself dies of SIGKILL, the processes still end, but the folder stays.
    canaries: [sandbox/killed]
  - id: sandbox-removal
    text: The folder is then removed, read-only parts too. `verify --keep` leaves the folder of a canary that failed, and names it.
    canaries: [sandbox/removal]
  - id: sandbox-macos
    text: It has none of the three boundaries, so only a step's process group is ended.
    not-inspected: nothing has been run on macOS
  - id: sandbox-identity
    text: "Under `version: 2`, a fixture with commits also puts the identity in `~/.gitconfig`, for libraries that read no other config."
    canaries: [sandbox/identity]
prose:
  - Neither program is built or tested on macOS.
  - Its bash is 3.2, in which a failing `[[ ]]` does not stop a script.
