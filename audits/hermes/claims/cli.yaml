doc: .venv/site/cli.py
claims:
  - id: worktree-removed-at-exit
    digest: {words: 8, sha256: 07714f38e052958f603a1c1bef5dd66c3eabf58991db09514e64c628892bee37}
    canaries: [worktree/uncommitted]
  - id: worktree-keeps-commits
    digest: {words: 9, sha256: c836599a6dd6ad5d7633a534c34aa43046c8712ea7619ea9c94b29ec63e0b854}
    canaries: [worktree/isolated, worktree/uncommitted]
  - id: worktree-keeps-local-commits
    digest: {words: 9, sha256: cc7af9d67a945716e7787bc8b34f522c063e5125cf2a15d09a55fb9dc5bd574b}
    canaries: [worktree/no-remote]
    known: >-
      In a repository with no remote, no commit counts as unpushed, so the branch is deleted with
      the agent's commits. A helper's comment shows that this is deliberate.
    fails-at: the unpushed commit is kept
  - id: worktree-drops-uncommitted
    digest: {words: 13, sha256: c18a6f24c516f3928c08e25886764230c0325cfaa83fd155ac5cb6ddb9eaa4ae}
    canaries: [worktree/uncommitted]
  - id: worktree-sweep-spares-work
    digest: {words: 19, sha256: ce291bd719afba04960c724b555e34ef8450e00e49c68284e7109f53d4bafb0f}
    canaries: [worktree/stale-dirty]
    known: >-
      Uncommitted changes are looked for only past 72 hours. Between 24 and 72 they are deleted,
      which the tip on stale worktrees allows and this comment does not.
    fails-at: the uncommitted work is kept
  - id: worktree-sweep-branches
    digest: {words: 13, sha256: fee0b67acb77497680fc8e151eb00edb02a21ab6efaf612306dbcd5f55bdfa69}
    canaries: [worktree/stale]
