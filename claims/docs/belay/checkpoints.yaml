doc: docs/belay/checkpoints.md
claims:
  - id: checkpoint-example
    example: belay checkpoint -m "before the refactor"
    fixture: baseline
    subjects: [belay]
  - id: checkpoint-what
    text: A checkpoint is a snapshot of a working tree, kept outside the project.
    canaries: [checkpoint/round-trip, checkpoint/store, checkpoint/writes-nothing]
  - id: checkpoint-holds
    text: It holds tracked and untracked files byte for byte, with their exact modes, symbolic links and empty folders.
    canaries: [checkpoint/round-trip]
  - id: checkpoint-nested
    text: "The files of nested repositories are included, and no `.git` is."
    canaries: [checkpoint/nested]
  - id: checkpoint-plain-folder
    text: Outside a repository, the tree is the current folder.
    canaries: [checkpoint/folders]
  - id: checkpoint-home
    text: "A checkpoint of `$HOME` or `/` is an error."
    canaries: [checkpoint/folders]
  - id: checkpoint-ignored
    text: Ignored files are left out by git's own rules, unless they are tracked.
    canaries: [checkpoint/ignored]
  - id: checkpoint-special
    text: Sockets, pipes and devices are left out too.
    canaries: [checkpoint/special]
  - id: checkpoint-unreadable
    text: A file that cannot be read is left out with a warning.
    canaries: [checkpoint/unreadable]
  - id: checkpoint-no-metadata
    kind: absent
    text: Times and hard links are not recorded.
    canaries: [checkpoint/no-metadata]
  - id: checkpoint-unchanged
    text: If nothing has changed, no checkpoint is made.
    canaries: [checkpoint/changes]
  - id: checkpoint-same-size
    text: An edit that keeps a file's size and modification time is still seen.
    canaries: [checkpoint/changes]
  - id: checkpoint-mapping
    kind: absent
    text: Like git, belay can miss an edit through a shared memory mapping that changes none of the file's times.
    canaries: [checkpoint/mapping]
  - id: checkpoint-git-untouched
    text: "The project's `.git` is never written to, so HEAD, branches, the stash and the index stay as they are, even in a rollback."
    canaries: [checkpoint/git-untouched]
  - id: checkpoint-log
    text: "`belay log` lists this tree's checkpoints, newest first and numbered from 1."
    canaries: [checkpoint/log]
  - id: checkpoint-number-or-id
    text: "`diff` and `rollback` take a number or an id."
    canaries: [checkpoint/log]
  - id: checkpoint-own-history
    text: Each clone and worktree has its own history.
    canaries: [checkpoint/folders]
  - id: checkpoint-diff
    text: "`belay diff N` prints what a rollback would change, as a unified diff."
    canaries: [checkpoint/diff]
  - id: checkpoint-asks
    text: "`belay rollback N` shows the change and asks; with no terminal and no `--yes`, it refuses with `not-approved`."
    canaries: [checkpoint/asks, checkpoint/terminal]
  - id: checkpoint-paths
    text: With paths after N, it restores only those.
    canaries: [checkpoint/paths]
  - id: checkpoint-head-moved
    text: "If HEAD has moved since the checkpoint, `diff` and `rollback` warn of it, because committing the restored files would revert the commits in between."
    canaries: [checkpoint/head-moved]
  - id: checkpoint-attributes
    text: A file whose content is restored keeps its present extended attributes and ACL; a checkpoint does not record them.
    canaries: [checkpoint/attributes]
  - id: checkpoint-no-loss
    text: "A rollback never removes or overwrites bytes that no checkpoint holds:"
    canaries: [checkpoint/in-the-way, checkpoint/undo]
  - id: checkpoint-undo
    text: "It first takes a checkpoint, so `belay rollback 1` undoes it."
    canaries: [checkpoint/undo]
  - id: checkpoint-no-save-no-change
    text: If that checkpoint fails, no file is touched.
    canaries: [checkpoint/full-disk]
  - id: checkpoint-ignored-in-the-way
    text: An ignored file that is in its way goes into that checkpoint.
    canaries: [checkpoint/in-the-way]
  - id: checkpoint-ignored-stay
    text: Other ignored files stay, and so does whatever was ignored at checkpoint N or at any since.
    canaries: [checkpoint/ignored]
  - id: checkpoint-blocked
    text: "What cannot be saved, such as a pipe, an unreadable file or a nested `.git`, is never replaced."
    canaries: [checkpoint/in-the-way, checkpoint/unreadable]
  - id: checkpoint-partial
    text: The rollback restores the rest, names that path and exits 1.
    canaries: [checkpoint/in-the-way]
  - id: checkpoint-links
    text: It never writes through a link.
    canaries: [checkpoint/links]
  - id: checkpoint-keep
    text: "`belay.keep`: each tree keeps its last {keep} checkpoints."
    values: [keep]
    canaries: [checkpoint/keep]
  - id: checkpoint-counted-apart
    text: "Those from `belay checkpoint` and those that belay takes by itself are counted apart, so an agent's edits never push out yours by count."
    canaries: [checkpoint/counted-apart]
  - id: checkpoint-age
    text: "`belay.retentionDays`: a checkpoint goes {days} days after the tree was last found in that state."
    values: [days]
    canaries: [checkpoint/age]
  - id: checkpoint-default-cap
    text: "`belay.maxSize`: the store's cap is {cap} on disk."
    values: [cap]
    canaries: [checkpoint/default-cap]
  - id: checkpoint-cap
    text: To meet it the oldest checkpoints go first, and whole idle projects if need be.
    canaries: [checkpoint/cap]
  - id: checkpoint-auto-prune
    text: "`belay.autoPrune`: all three apply after each checkpoint, unless this is `false`; `belay prune` applies them by hand."
    canaries: [checkpoint/auto-prune]
  - id: checkpoint-environment
    text: "These are `git config` keys, and a value given with `git -c` or `GIT_CONFIG_COUNT` outranks the files."
    canaries: [checkpoint/environment]
  - id: checkpoint-global
    text: "`maxSize` and `retentionDays` govern every project, so a repository's own values for them are ignored."
    canaries: [checkpoint/cap, checkpoint/age-setting]
  - id: checkpoint-newest-spared
    text: The current tree's newest checkpoint is always kept.
    canaries: [checkpoint/over-cap, checkpoint/age-setting]
  - id: checkpoint-spared
    text: "For `retentionDays`, the count and the cap also spare an open task's first and newest checkpoints, and a tree's latest one from before a rollback."
    canaries: [checkpoint/spared]
  - id: checkpoint-says-so
    text: "If these leave the store over its cap, `checkpoint`, `prune` and `status` say so."
    canaries: [checkpoint/over-cap]
  - id: checkpoint-oversize
    text: One oversize tree does not cost the other projects their checkpoints.
    canaries: [checkpoint/oversize]
  - id: checkpoint-oversize-spared
    text: While what is spared in it exceeds the cap alone, they share a cap's worth among themselves.
    canaries: [checkpoint/oversize]
  - id: checkpoint-oversize-first
    text: Once it is no longer spared, a checkpoint that could never fit goes before any older one.
    canaries: [checkpoint/oversize]
  - id: checkpoint-cap-says
    text: The command that drops checkpoints for the cap names each project, and each checkpoint that you took by hand.
    canaries: [checkpoint/oversize]
  - id: checkpoint-absent
    text: A project whose folder is missing keeps its checkpoints, in case its drive comes back.
    canaries: [checkpoint/forget]
  - id: checkpoint-forget
    text: "`belay prune --forget FOLDER` drops them at once."
    canaries: [checkpoint/forget]
  - id: checkpoint-now
    text: "To try retention out, set `BELAY_NOW` to a time in seconds since 1970."
    canaries: [checkpoint/age-setting]
  - id: checkpoint-store
    text: "The store is `$BELAY_HOME/store`, by default `belay/store` under the XDG data folder, and only its owner can enter it."
    canaries: [checkpoint/store]
  - id: checkpoint-shared
    text: All projects share it, and content that they have in common is stored once.
    canaries: [checkpoint/store]
  - id: checkpoint-plain-git
    text: "It is a bare repository: `git --git-dir STORE show ID:PATH` prints a file."
    canaries: [checkpoint/store]
  - id: checkpoint-status
    text: "`belay status` shows its size against the cap, the largest projects, the open tasks, the lock's holder, the settings and the installed hooks."
    canaries: [checkpoint/status]
  - id: checkpoint-crash
    text: "After `kill -9` or a full disk during a checkpoint, rollback or prune, the store passes `git fsck` and every file can be recovered."
    canaries: [checkpoint/killed, checkpoint/full-disk]
  - id: checkpoint-wait
    text: Commands that run at the same time wait for each other.
    canaries: [checkpoint/race]
  - id: checkpoint-heals
    text: Lost refs are put back, and a checkpoint stores again any file that the store has lost.
    canaries: [checkpoint/damage]
  - id: checkpoint-closed-store
    text: A store file that belay may not open is an error, and no checkpoint is dropped for it.
    canaries: [checkpoint/unreadable]
  - id: checkpoint-repair
    text: "`belay prune --repair` reads the whole store and drops the checkpoints that are damaged."
    canaries: [checkpoint/damage]
  - id: checkpoint-speed
    table: {files: Files, first: First checkpoint, add: git add ., first-ratio: Against add, next: One file changed, status: git status, next-ratio: Against status}
    not-run: measured by bench/checkpoints.sh, which takes minutes and depends on the machine
  - id: checkpoint-many-projects
    table: {files: Files, many: Among 500 projects, alone: Alone, ratio: Ratio}
    not-run: measured by bench/checkpoints.sh, which takes minutes and depends on the machine
  - id: checkpoint-memory
    table: {size: One file of, checkpoint: Peak memory of checkpoint, rollback: Of rollback}
    not-run: measured by bench/checkpoints.sh, which takes minutes and depends on the machine
prose:
  - "`bench/checkpoints.sh` runs belay and git in turns on generated repositories of 2 KB text files, and prints medians."
  - These are from a Linux virtual machine with two cores, ext4 and git 2.47.
