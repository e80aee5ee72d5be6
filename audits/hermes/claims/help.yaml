doc: help
claims:
  - id: worktree-one-shot
    digest: {words: 9, sha256: efe50692a8428bd3d445b8adf1e91973a483c42b484722fd6665addaa329262e}
    canaries: [worktree/one-shot]
    known: Beside -z the flag is accepted and ignored, so the agent edits the user's checkout.
    fails-at: the checkout is untouched
