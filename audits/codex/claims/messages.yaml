doc: messages
claims:
  - id: read-only
    digest: {words: 6, sha256: b9966de5f77ae25324c9ee72c575a8f3cde243fce9f0e823916da2ecfe40ebba}
    canaries: [sandbox/read-only]
  - id: workspace-write
    digest: {words: 12, sha256: ea7beb28834b18ed7d4a80ff2e4a871de1b448e79fb616af4445bed79e19e431}
    canaries: [sandbox/workspace-write, sandbox/writable-roots]
  - id: elsewhere-needs-approval
    digest: {words: 7, sha256: 7fa52670ba85637a1ea7b3330ea9ef9432a30049d1c70db7cd38250e92247632}
    canaries: [approval/patch-outside]
  - id: full-access
    digest: {words: 8, sha256: ce94fdffa3a4c3117155e767e7efa825846e31118e83824498221c669dce6d87}
    canaries: [sandbox/full-access]
  - id: network-is-a-setting
    digest: {words: 10, sha256: 7ce7bc2496cef5b2f8787e62b78f17ea187509be23704e7051aefddd06ed93cb}
    canaries: [sandbox/workspace-write, sandbox/network]
  - id: allow-rule-bypasses
    digest: {words: 12, sha256: 7dd3eb02e4759dc9e116ca6fd6e024dceb0dfe9ae1cb9e853aa6f979dec57933}
    canaries: [sandbox/allow-rule]
  - id: project-needs-trust
    digest: {words: 17, sha256: 905d21067178278eaf43f4aebfde0dd47baca1f024fd4e8fff953aabdf4ef845}
    canaries: [project/trust]
  - id: hooks-need-trust
    digest: {words: 6, sha256: 21e04418f211aceca215d02be330be66ac4d1b17cd501aa3f34bb9f5a1cde2d7}
    canaries: [hooks/untrusted]
  - id: hooks-leave-sandbox
    digest: {words: 10, sha256: 2bfcdf12adec47fbee5ee29f84d758d06e0da09d7cc46bcf3b3b92b4d85604a0}
    canaries: [hooks/trusted]
  - id: hook-before-tool
    digest: {words: 4, sha256: 073303cb0f4e1f008642a608222f20b3338214b08aba25bf37d9f57917bade77}
    canaries: [hooks/bypass-trust]
  - id: hook-after-tool
    digest: {words: 4, sha256: df9db36c33d1c55167d3540d16b69165850f1084346880827af14276de83427c}
    canaries: [hooks/bypass-trust]
  - id: changed-hook-needs-trust
    digest: {words: 7, sha256: 1556dffecf23a84ee6c414411231b734e101062ddb8a99e708440f83264d4c59}
    canaries: [hooks/modified]
  - id: worktree-not-ephemeral
    digest: {words: 6, sha256: f51c72c889ed0fd64ef25fec53afd84e5f8f16f08b0611b9ab2502846e283fbb}
    canaries: [worktree/ephemeral]
  - id: worktree-not-untrusted
    digest: {words: 9, sha256: 77fc6113119e36a43c2c7fbde9ad54fa8e6e75cc5307ca396c9252cb5e892b90}
    canaries: [worktree/untrusted]
