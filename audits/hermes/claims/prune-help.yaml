doc: prune-help
claims:
  - id: prune-retention
    digest: {words: 11, sha256: 4125df42f3eb23142d75645cf9d24ea9c4829654dd0348166d0af6eb40d2eaf9}
    canaries: [store/commands]
  - id: prune-to-size
    digest: {words: 10, sha256: 03bc042aac6e2046825f2391521a3f517be10c6f27f0a307925034ecf8dfa4dc}
    canaries: [store/prune-cap]
    known: This too spares each folder's last snapshot, and exits 0 with the store over the size.
    fails-at: the store is under the cap
  - id: prune-keep-orphans
    digest: {words: 8, sha256: f5cbdf8db52c3c2fd589265992bda3948047ff2fa1e5ee77a57a9b8fbf4200d4}
    canaries: [store/commands]
