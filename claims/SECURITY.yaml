doc: SECURITY.md
claims:
  - id: security-nothing-pushed-unasked
    text: "`belay publish` pushes nothing without approval, and `belay land` never pushes."
    canaries: [publish/approval, land/busy-checkout]
  - id: security-secrets-refused
    text: A likely secret is refused before it is committed or published, and its value is not printed.
    canaries: [wip/secret, publish/secret]
  - id: security-protected-branch
    text: WIP commits are refused on a protected branch.
    canaries: [wip/protected-branch]
  - id: security-one-task
    text: Of the tasks that belay runs, only one at a time holds a working tree.
    canaries: [lock/one-task, lock/race]
  - id: security-confined
    text: On Linux, a command under a profile with `confine` cannot write to your checkout from its worktree.
    canaries: [run/confined]
  - id: security-shell-can-leave
    kind: absent
    text: "A worktree is no sandbox: an unconfined shell can `cd` out of it and write to your checkout."
    canaries: [run/escape]
  - id: security-plain-git-is-unguarded
    kind: absent
    text: The guards bind belay's own commands only, so an agent that runs `git commit` itself gets past them.
    canaries: [run/escape]
  - id: security-reads-not-confined
    kind: absent
    text: Confinement does not limit reads, the network or changes to a file's mode.
    canaries: [run/confined-gaps]
  - id: security-git-folder-writable
    kind: absent
    text: In place, a confined command can write to `.git`, and so change the repository's profiles.
    canaries: [run/confined-gaps]
  - id: security-state-folder-writable
    kind: absent
    text: A confined agent can write to its own state folder, which holds its settings.
    canaries: [run/confined-state]
  - id: security-lock-is-advisory
    kind: absent
    text: Programs started without belay ignore the lock.
    canaries: [lock/advisory]
  - id: security-ignored-not-saved
    kind: absent
    text: Ignored files are not in checkpoints, so a rollback cannot bring back one that a command deleted.
    canaries: [task/ignored-not-saved]
  - id: security-secret-guard-misses
    kind: absent
    text: "The secret guard is a heuristic: it misses a plain password or an encoded token."
    canaries: [wip/secret-missed]
  - id: security-real-agents
    text: What Claude Code does with the flags that belay passes it is not tested.
    not-run: no audit runs it, so a stand-in records the flags instead
  - id: security-schedulers
    text: Whether launchd, cron or an IDE commits or pushes on your behalf is not inspected.
    not-inspected: launchd, cron and IDE settings are outside the sandbox
  - id: security-builds-unconfined
    kind: absent
    text: Verifying a project runs its builds outside any sandbox, so verify only what you would build.
    canaries: [sandbox/unconfined]
  - id: security-canary-environment
    text: The caller's variables reach a canary only through `pass-env`.
    canaries: [sandbox/environment]
  - id: security-canary-writes
    text: On Linux, a canary cannot write to your project or your home.
    canaries: [sandbox/writes]
  - id: security-canary-network
    text: On Linux, a canary's only network is loopback.
    canaries: [sandbox/network]
  - id: security-canary-processes
    text: On Linux, a canary's processes end with it, daemons too.
    canaries: [sandbox/processes]
  - id: security-boundaries-reported
    text: The receipt says which of these three the system did not enforce.
    canaries: [sandbox/absent, sandbox/absent-writes]
  - id: security-canary-reads
    kind: absent
    text: A canary can read whatever you can, and change a file's mode.
    canaries: [sandbox/unconfined]
  - id: security-canary-delegates
    kind: absent
    text: A canary can have a process outside the sandbox act for it.
    canaries: [sandbox/unconfined]
  - id: security-land-offline
    text: "`belay land` makes no network connection."
    canaries: [land/offline]
  - id: security-checkpoint-writes-nothing
    text: Taking a checkpoint writes nothing under the project.
    canaries: [checkpoint/writes-nothing]
  - id: security-observe-delegates
    kind: absent
    text: Work that a program hands to a process outside `during`, such as a daemon or a container engine.
    canaries: [observe/unseen]
  - id: security-observe-renamed
    kind: absent
    text: The old name of a file that is renamed and then read.
    canaries: [observe/unseen]
  - id: security-observe-contents
    text: What is sent over a connection, or what is done with a file once it is open.
    not-inspected: no key of `observe` can ask about either
  - id: security-observe-hostile
    text: A path that a hostile program changes after docanary has read it.
    not-inspected: seccomp_unotify(2) describes this race, and no canary tries to win it
prose:
  - Both programs guard against accidents. Neither is a defence against hostile code.
