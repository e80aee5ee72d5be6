doc: .venv/site/hermes_cli/config.py
claims:
  - id: opt-in
    digest: {words: 10, sha256: c1fea08511196667775256c9e9fe99769947917012a0894358b859e28250b90d}
    canaries: [checkpoint/opt-in, checkpoint/before-edits]
  - id: snapshot-limit
    digest: {words: 7, sha256: 7e1fd7bf0da9592ab7286f96733eaa225c3964d7440035086a2aa4ba03f7c147}
    canaries: [checkpoint/limits]
  - id: snapshot-limit-collects
    digest: {words: 9, sha256: 8f1d89e10e7f331a5516dd89294ca011caecbc1c33037ef891cdce2b26e07dad}
    canaries: [checkpoint/limits]
  - id: cap-is-hard
    digest: {words: 7, sha256: edd0559a0bcc66abb323c965ea62889b334e729e67181024e6859997dd1b9a63}
    canaries: [store/hard-cap]
    known: Each folder's last snapshot is spared on purpose, so enough folders exceed any cap.
    fails-at: the store is under the cap
  - id: cap-drops-oldest
    digest: {words: 20, sha256: e4d59bfb9554e3b48052e89153d8942b4cc03b27a1da4c584a9fcae96719be58}
    canaries: [store/just-over-cap]
    known: >-
      Space is freed only after the last round, so no round sees the size fall, and a project
      is cut to one snapshot where dropping its oldest would have been enough.
    fails-at: only the oldest is dropped
  - id: cap-off
    digest: {words: 5, sha256: 8a1cba0a30de9f9eaadd18b949a6250a0d07ae554463d96cb8b91057c73ad63b}
    canaries: [checkpoint/limits]
  - id: file-size-limit
    digest: {words: 11, sha256: 3e667c2e10dc25742f936fcd41a01f4a53658ff39e641dcbd33a4dd63a694ede}
    canaries: [checkpoint/limits]
  - id: sweep-daily
    digest: {words: 12, sha256: 17041f1f3c56d1a1ea7b359cad7bdb1c380c126ccea057c00a0f59bc1c54ef06}
    canaries: [store/sweep]
  - id: sweep-orphans
    digest: {words: 9, sha256: 6aaeca5c0330bb664d019373e97198bf555035d69918d8f4ab78e56b6430bf44}
    canaries: [store/sweep, store/growth]
  - id: sweep-idle
    digest: {words: 9, sha256: 56c1b6012c4cea3510108756b35ba4d26d3aa7943ecd116718a30a800643e5ce}
    canaries: [store/sweep]
  - id: sweep-collects
    digest: {words: 9, sha256: e5624cfdd014bef6733c783e44b4124d304782167f38a99fd734d913f1bab1e3}
    canaries: [store/sweep]
  - id: sweep-archives
    digest: {words: 4, sha256: 017abf494708fbb0a7dd8b5e32bd6f39eb6260ccb84b08257c77e7e1496ba44d}
    canaries: [store/sweep]
  - id: hooks-approval-is-kept
    digest: {words: 8, sha256: 324462676fdaabb674717b996dc12afccdb089aee6fc00c4b48a965877367389}
    canaries: [hooks/consent]
  - id: logs-in-home
    digest: {words: 5, sha256: 6a74a6d42a7cd3257f9b65cb6c44a22791358c402faf8be4498cd461ceec9427}
    canaries: [privacy/files-left]
  - id: no-session-files
    digest: {words: 6, sha256: dda282ecb9f10331e718f3eff3cbd0030224262ad25374d9b17e9a01f137c96f}
    canaries: [privacy/files-left]
