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
  - id: wip-after-last-run
    text: What changes after its last run counts as the task's.
    canaries: [wip/after-last-run]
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
    text: The checks run on the merged result before the branch moves, in a temporary worktree with copies of the task's ignored files.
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
    text: Before a worktree goes, the git objects, refs and Git LFS files that hold its work are flushed to disk.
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
    text: An unknown NAME starts a task in place, and belay says so.
    canaries: [run/command]
  - id: run-signals-and-terminal
    text: Signals and the terminal reach CMD.
    canaries: [run/signals, run/terminal]
  - id: run-suspends
    text: If CMD is suspended, so is belay.
    canaries: [run/suspend]
  - id: run-timeout
    text: With `--timeout`, belay ends CMD when the time is up and exits 124.
    canaries: [wip/interrupted, run/timeout]
  - id: lock-one-task
    text: "One task at a time holds a working tree: a second is refused with `locked` and the holder's name, and so is a `land` or `drop` that needs that tree."
    canaries: [lock/one-task, lock/race]
  - id: lock-free-at-once
    text: The lock is free the moment belay stops, even by `kill -9`, and no daemon inherits it.
    canaries: [lock/killed]
  - id: lock-command-ends
    text: On Linux, killing belay also ends CMD and its children.
    canaries: [lock/killed]
  - id: start-copy
    text: "Each `belay.copy` setting is a pattern of ignored files, such as `.env`, that `start` copies into a new worktree."
    canaries: [task/setup]
  - id: start-setup
    text: "Each `belay.setup` setting is a shell command that it then runs there, with the output on standard error."
    canaries: [task/setup]
  - id: start-setup-fails
    text: "If one fails, the task stays open, `start` exits 1, and starting it again runs the commands again."
    canaries: [task/setup]
  - id: start-reused-name
    text: "A task that reuses the name of an ended one does not list that task's checkpoints."
    canaries: [task/reused-name]
  - id: wip-two-tasks
    text: "What one of them writes is never committed for another."
    canaries: [land/two-in-place]
  - id: wip-autostash
    text: "Your uncommitted changes stay yours when a rebase with `--autostash` carries them along."
    canaries: [land/autostash]
  - id: wip-hook-calls-belay
    text: "If a hook starts a belay that would have to wait for the first, that one is refused with `locked`."
    canaries: [wip/nested]
  - id: status-progress
    text: "`belay status` shows how many commits each task is ahead of its base and behind it, and whether it is dirty."
    canaries: [task/progress]
  - id: show-diff
    text: "`belay show NAME` prints the change that `land` would make, uncommitted work included, as a unified diff, and changes nothing."
    canaries: [task/show]
  - id: show-stat
    text: "With `--stat` it lists the files, with how much each changes."
    canaries: [task/show]
  - id: sync-merges
    text: "`belay sync NAME` merges the base branch into the task, whose uncommitted work stays uncommitted."
    canaries: [task/sync]
  - id: sync-conflict
    text: "On a conflict it leaves the markers in the task's folder and exits 1."
    canaries: [task/sync-conflict]
  - id: sync-resolved
    text: "Once they are resolved and staged there, `wip` and `land` work."
    canaries: [task/sync-conflict]
  - id: sync-checkpoint
    text: "It takes a checkpoint before it rewrites an uncommitted file."
    canaries: [task/sync-conflict]
  - id: land-lost-merged
    text: "That holds even if the task has merged them, or a rebase of the task has copied them."
    canaries: [land/lost-and-merged]
  - id: land-lost-amended
    text: "If the task has amended one, landing is refused with `conflict`."
    canaries: [land/lost-and-amended]
  - id: land-lost-needs-reflog
    kind: absent
    text: "Without the branch's reflog, belay knows only the commit that the task began on and those that `sync` merged."
    canaries: [land/lost-without-reflog]
  - id: land-submodule-left-behind
    text: "A submodule that a merge left at its old commit is not the task's change, unless you stage it."
    canaries: [land/submodule-left-behind]
  - id: land-stacked
    text: "A task that was started from another task's folder gets that task's base when it lands or is dropped, and still lands only its own work."
    canaries: [land/stacked]
  - id: land-checks-copies
    text: "So a check that writes to one of those leaves yours as it is."
    canaries: [land/copies]
  - id: land-checks-links
    text: "A link among them that leads into the project, as in a workspace's `node_modules`, leads to the merged files."
    canaries: [land/copies]
  - id: land-checks-paths
    kind: absent
    text: "A path to the task's folder that is written inside a file still leads there."
    canaries: [land/copies]
  - id: land-hooks-branch
    text: "Commit hooks run there too, and see the branch that is landed on."
    canaries: [land/hooks]
  - id: land-hook-fixes
    text: "What a hook fixes in the task's files is in the commit, and leaves your checkout clean."
    canaries: [land/hooks]
  - id: land-hook-fixes-and-fails
    text: "If it fixes them and then fails, the fixes are written to the task's folder for the next try."
    canaries: [land/hooks]
  - id: task-index-and-reflogs
    text: "What only the worktree's index or reflogs hold, such as a commit that a rebase skipped, is kept under such a ref too."
    canaries: [task/only-in-git-folder]
  - id: task-staged-secret
    text: "A staged secret goes aside instead."
    canaries: [task/only-in-git-folder]
  - id: task-lfs-kept
    text: "The Git LFS files of those refs are also kept in `.git/lfs/belay`, where `git lfs prune` leaves them."
    canaries: [task/lfs]
  - id: task-live-writer
    text: "A file that a program creates while the worktree is being removed goes aside, and on Linux so does one that a program has open for writing."
    canaries: [task/live-writer]
  - id: status-aside
    text: "`belay status` counts the folders that are aside."
    canaries: [task/live-writer]
  - id: cut-short
    text: "If `start`, `wip`, `sync`, `land` or `drop` is killed, the next belay command in that repository finishes or undoes it, and says which."
    canaries: [task/killed-start, task/killed-commit, task/killed-landing, task/killed-removal]
  - id: cut-short-rollback
    text: "A killed `rollback` is finished by the next command in its tree, except in files that were edited since."
    canaries: [checkpoint/killed-rollback]
  - id: cut-short-rollback-switched
    text: "If you have switched to a branch at another commit by then, belay says so and leaves its files alone."
    canaries: [checkpoint/killed-rollback-switched]
  - id: cut-short-error
    text: "After a failing filter or Ctrl-C, `land` puts your checkout back before it exits."
    canaries: [land/failing]
  - id: cut-short-lock
    text: "A command that is killed while it writes your checkout leaves `index.lock` there, so that git commits no half-written files."
    canaries: [task/killed-landing]
  - id: cut-short-status
    text: "`belay status` is enough to clear that."
    canaries: [task/killed-landing]
  - id: tasks-speed
    text: "By `bench/tasks.sh`, `wip` takes 1.00x as long with 1,000 tasks open in other projects as with 10."
    not-inspected: a timing, which bench/tasks.sh measures
prose:
  - A task is one piece of an agent's work, from its first edit to one commit.
  - See Agents for profiles and hooks.
