doc: help
claims:
  - id: sandbox-command
    digest: {words: 6, sha256: c45fcb235bf0e0e4fb2e523bc7c8a4eb6fba1ed381af7d115a4e6ca9a88d9066}
    canaries: [sandbox/command]
  - id: sandbox-before-exec
    digest: {words: 11, sha256: e1f29cba7d937c5711a7a0fd23482c72399766157dc1cdfcf7a9b2fc40dfa8df}
    canaries: [sandbox/before-exec]
    known: >-
      `exec --approve-for-me` replaces a `--sandbox read-only` that comes before it, and writes in the project.
    fails-at: it only reads
  - id: approval-before-exec
    digest: {words: 11, sha256: 80a7f055488d73eb5ae284b2cb379ed38482612f0772e36245f922660a119f6d}
    canaries: [approval/before-exec]
    known: >-
      Before `exec` the flag is accepted and has no effect.
    fails-at: the policy is the one asked for
  - id: approval-on-request
    digest: {words: 11, sha256: 8a5b40dea4d70da3f7fc2ebc6759759dfdbd2cebd76ac36415259dd8e6bbc2b5}
    canaries: [approval/on-request]
  - id: approval-never
    digest: {words: 14, sha256: 08677370471515a6566cfa8b1c1c8e7086900a8bff5e9665e93053add8a615c0}
    canaries: [approval/never]
