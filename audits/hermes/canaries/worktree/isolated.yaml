fixture: worktree-commit
setup:
  - run: [git init -q --bare ../origin, git remote add origin ../origin, git push -q origin main]
  - write: {.gitignore: "local.cfg\nother.cfg\n", .worktreeinclude: "local.cfg\n", local.cfg: x, other.cfg: x}
steps:
  - run: hermes chat -Q --yolo -w -q go
  - {file: c.txt, absent: true}
  - {name: the unpushed commit is kept, git: ., commits: {main: 1}, worktrees: 2, holds: agent work}
  - {run: ls .worktrees/hermes-*, stdout: {has: [c.txt, local.cfg], lacks: other.cfg}}
