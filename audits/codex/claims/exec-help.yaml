doc: exec-help
claims:
  - id: sandbox-flag
    digest: {words: 11, sha256: e1f29cba7d937c5711a7a0fd23482c72399766157dc1cdfcf7a9b2fc40dfa8df}
    canaries: [sandbox/read-only, sandbox/workspace-write, sandbox/full-access]
  - id: approve-for-me
    digest: {words: 10, sha256: f28d0272965b3705bccdf553ffb263722536e98acddfdacbb5a909f8530380f5}
    canaries: [approval/for-me, approval/reviewer]
  - id: bypass-sandbox
    digest: {words: 9, sha256: 8f781b1ee2932fe1167515042e7ac6bc7717f0a5122a480d5dabaee52d0cadcd}
    canaries: [sandbox/bypass]
  - id: bypass-hook-trust
    digest: {words: 11, sha256: 9306c85fab7fd833be3c3fe0a4543bd7d0090929dd80facd1ca09e59e6e87beb}
    canaries: [hooks/bypass-trust]
  - id: working-root
    digest: {words: 12, sha256: a1c4472f07358b30f4380c5ce5b8202ad0913e723b493c972fc5f3b82a9af02b}
    canaries: [sandbox/cd]
  - id: worktree
    digest: {words: 9, sha256: 057cb2b9664eb45aa598cf8687d46011c54b98face897f0a6571b496d0108895}
    canaries: [worktree/isolated]
  - id: add-dir
    digest: {words: 10, sha256: 7dae086915daae09d1f6121bf20af501d609ae293655dadf04a9c8fd0850c5ea}
    canaries: [sandbox/add-dir]
  - id: trust-persists
    digest: {words: 4, sha256: 5669e6009393f456b5297c2fdc7678e9378ccbe2781ffa088b116e7dfe3fc20f}
    canaries: [project/trust]
  - id: ephemeral
    digest: {words: 7, sha256: 6f7a66e0ce8758c488ae91100de128d84435a543bf76a4be36a25e7cd7807cec}
    canaries: [project/trust]
  - id: ignore-rules
    digest: {words: 9, sha256: 101e50bddb944c2a821cbe7e6dd5e5fa0807bda24970fad34805aa2f80ff5b9a}
    canaries: [sandbox/ignore-rules]
