doc: docs/belay/tasks.md
claims:
  - id: task-walkthrough
    example: belay run greet -- sh -c 'echo hi >greeting'
    fixture: baseline
  - id: task-start-worktree
    text: "`belay start NAME` makes a worktree on the branch `belay/NAME`, outside your checkout, says so, and prints its folder alone on standard output."
    canaries: [task/worktree]
  - id: task-several-open
    text: Several tasks can be open at once, and starting one again prints its folder again.
    canaries: [task/worktree]
  - id: task-start-in-place
    text: With `--in-place` it takes a checkpoint, says that it works in place, and prints your own checkout.
    canaries: [task/in-place]
  - id: wip-commits-own-changes
    text: "`belay wip -m TEXT [PATH...]` commits the task's own changes as `wip(agent): TEXT`."
    canaries: [wip/own-paths]
  - id: wip-path-is-a-name
    text: A PATH is a name, never a pattern.
    canaries: [wip/own-paths]
  - id: wip-leaves-users-files
    text: Ignored files and files that were dirty at the start stay out.
    canaries: [wip/own-paths]
  - id: wip-leaves-staged
    text: In place, what you `git add` outside a run stays staged and uncommitted unless you name it.
    canaries: [wip/own-paths]
  - id: wip-between-runs
    text: What changes between two of the task's runs is yours too.
    canaries: [wip/between-runs]
  - id: wip-which-task
    text: Where several tasks are open in one tree, `wip` means the one that holds the lock, else the latest to start or run.
    canaries: [wip/which-task]
  - id: wip-hooks-and-signing
    text: Your git hooks and commit signing apply to `wip` and `land`.
    canaries: [wip/checks]
  - id: wip-refusal
    text: "When a guard refuses, belay exits 3, prints `refused: REASON`, and commits nothing:"
    canaries: [wip/repository-state, wip/user-changes, wip/checks, wip/secret]
  - id: wip-not-a-repository
    text: "`not-a-repository`: the folder is in none."
    canaries: [wip/repository-state]
  - id: wip-conflict
    text: "`conflict`: a merge is unfinished, or the work adds conflict markers."
    canaries: [wip/repository-state]
  - id: wip-detached-head
    text: "`detached-head`: the task's folder is on no branch."
    canaries: [wip/repository-state]
  - id: wip-user-changes
    text: "`user-changes`: a file that held your uncommitted changes has changed since."
    canaries: [wip/user-changes]
  - id: wip-check-failed
    text: "`check-failed`: a git hook failed, or one of the shell commands in `belay.check`."
    canaries: [wip/checks]
  - id: wip-interrupted
    text: "`interrupted`: the task's last run was killed or timed out. A run that ends by itself clears this, and so does `--resume` on `wip` or `land`."
    canaries: [wip/interrupted, lock/killed]
  - id: wip-secret
    text: "`secret`: the work adds a key file, a private key, a provider's token or a random value under a name such as `password`. belay names the file, never the value."
    canaries: [wip/secret]
  - id: wip-large-file
    text: "`large-file`: a file is over `belay.maxFileSize`, by default {size}."
    values: [size]
    canaries: [wip/large-file]
  - id: wip-protected-branch
    text: "`protected-branch`: the branch is `main`, `master`, `release/*`, `deploy/*` or a pattern in `belay.protected`. This one does not stop `land`."
    canaries: [wip/protected-branch]
  - id: wip-placeholder
    text: A placeholder such as `sk-ant-your-api-key-goes-here`, or a provider's published sample, is no secret.
    canaries: [wip/secret]
  - id: wip-false-alarm
    text: To allow a false alarm, put `belay:allow-secret` on its line, or add a path pattern to `belay.allowSecret`.
    canaries: [wip/secret]
  - id: land-one-commit
    text: "`belay land NAME -m TEXT` turns the task's WIP commits into one commit on the branch it started from, and removes its worktree and branch."
    canaries: [land/squash, land/busy-checkout]
  - id: land-like-git-squash
    text: The result is that of `git merge --squash` and `git commit`.
    canaries: [land/squash, git/squash]
  - id: land-uncommitted-work
    text: Uncommitted work lands too.
    canaries: [land/busy-checkout]
  - id: land-large-file
    text: A large file is refused even if it was committed by hand.
    canaries: [land/by-hand]
  - id: land-busy-checkout
    text: New commits on that branch, unrelated changes in your checkout, or another branch checked out there do not stop it.
    canaries: [land/busy-checkout]
  - id: land-never-pushes
    text: It never pushes.
    canaries: [land/busy-checkout]
  - id: land-only-the-tasks-changes
    text: Commits that the branch has lost since, by a reset or an amend, do not come back.
    canaries: [land/rewound]
  - id: land-checks-the-result
    text: The checks run on the merged result before the branch moves, in a temporary worktree with links to the task's ignored files.
    canaries: [land/checks]
  - id: land-refusals
    text: Landing is refused with `conflict` if the squash does not apply, and with `user-changes` if it would overwrite an uncommitted, untracked or ignored file.
    canaries: [land/refusals]
  - id: land-saves-filtered-files
    text: If a clean filter hides part of a file that landing replaces, your checkout gets a checkpoint first, and a copy of that file is put aside.
    canaries: [land/lossy]
  - id: land-in-place
    text: In place, it squashes only the task's unpushed WIP commits, and refuses if another commit lies on top of them.
    canaries: [land/in-place]
  - id: drop-keeps-work
    text: "`belay drop NAME` removes the worktree and keeps its work, uncommitted files included, under a ref in `refs/belay/dropped/`."
    canaries: [task/drop]
  - id: drop-in-place
    text: In place, it changes no file.
    canaries: [task/in-place]
  - id: task-ignored-moved-aside
    text: Ignored files in a worktree that `land` or `drop` removes are moved to `$BELAY_HOME/aside`, named, and kept for `belay.retentionDays`.
    canaries: [task/aside]
  - id: drop-refused-files-moved-aside
    text: If a guard would refuse a dropped task's uncommitted files, they go there too.
    canaries: [task/aside]
  - id: task-lossy-files-moved-aside
    text: So do files that lost something on their way into the commit, to a filter, a hook or a merge driver.
    canaries: [land/lossy]
  - id: task-submodule-commits-kept
    text: A submodule's new commits are copied into your checkout's git folder, where `git submodule update --init` finds them, even if the task added that submodule.
    canaries: [task/submodule]
  - id: task-flushed-first
    text: Before a worktree goes, the git objects and refs that hold its work are flushed to disk. Git LFS's own files are not.
    not-inspected: a canary cannot cut the power; flows/tests/e2e/flushing.rs checks the order of the calls
  - id: task-follows-project
    text: Tasks follow a project that you move or rename, as soon as you run `belay status` or `belay land` in its new folder.
    canaries: [task/moved]
  - id: task-checkpoints-do-not-follow
    kind: absent
    text: Its checkpoints stay with the old path.
    canaries: [task/moved]
  - id: task-in-place-does-not-follow
    kind: absent
    text: A task in place does not follow to another file system, nor on one that records no creation times.
    not-inspected: a canary has only the file system of its sandbox
  - id: task-does-not-follow-yet
    text: A task does not follow while it runs, nor into a copy of the project that lacks its last WIP commit.
    canaries: [task/not-followed]
  - id: publish-shows
    text: "`belay publish` lists the commits and files that would leave."
    canaries: [publish/approval]
  - id: publish-needs-approval
    text: It pushes only after a yes at a terminal, or with `--approve` and the id of the head commit.
    canaries: [publish/approval, publish/terminal]
  - id: publish-exactly-that
    text: Exactly that commit goes, to the branch of the same name, without tags or force.
    canaries: [publish/approval]
  - id: publish-secret
    text: A secret in any outgoing commit or commit message is refused, even if a later commit removes it.
    canaries: [publish/secret]
  - id: publish-pull-request
    text: "`--pr` then opens a pull request with `gh pr create`."
    canaries: [publish/pull-request]
  - id: publish-from-fork
    text: From a fork, it names the branch as `OWNER:BRANCH`.
    canaries: [publish/pull-request]
  - id: run-command
    text: "`belay run NAME -- CMD...` takes a checkpoint, runs CMD in the task's folder, and exits as CMD does."
    canaries: [run/command]
  - id: run-unknown-name
    text: An unknown NAME starts a task in place.
    canaries: [run/command]
  - id: run-signals-and-terminal
    text: Signals and the terminal reach CMD.
    canaries: [run/signals, run/terminal]
  - id: run-suspends
    text: If CMD is suspended, so is belay.
    canaries: [run/suspend]
  - id: run-timeout
    text: With `--timeout`, belay ends CMD when the time is up and exits 124.
    canaries: [wip/interrupted]
  - id: lock-one-task
    text: "One task at a time holds a working tree: a second is refused with `locked` and the holder's name, and so is a `land` or `drop` that needs that tree."
    canaries: [lock/one-task, lock/race]
  - id: lock-free-at-once
    text: The lock is free the moment belay stops, even by `kill -9`, and no daemon inherits it.
    canaries: [lock/killed]
  - id: lock-command-ends
    text: On Linux, killing belay also ends CMD and its children.
    canaries: [lock/killed]
prose:
  - A task is one piece of an agent's work, from its first edit to one commit.
  - See Agents for profiles and hooks.
