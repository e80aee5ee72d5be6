doc: help
claims:
  - id: dirty-commits-flag
    digest: {words: 9, sha256: 6f2b40c846f8d812db4a9915f31b84590bdc97be893007a70504e9efd783fd14}
    canaries: [commit/only-dirty-commits]
    known: >-
      --no-auto-commits turns these off too, even beside --dirty-commits, so unsaved lines are
      replaced with no copy in git.
    fails-at: the old text is kept
  - id: trailer-by-default
    digest: {words: 13, sha256: 9c9bb5a1d3c9477cbc6caff487893820d40254b0616a1dbb79884ae9e1a3cb23}
    canaries: [commit/defaults]
  - id: commit-flag
    digest: {words: 11, sha256: 22431cec97904fb5e1cb1bde40c203ae01f6811faf86f0c5360c8950872001a9}
    canaries: [commit/pending]
  - id: dry-run
    digest: {words: 7, sha256: e9c674e885a6a8517250747678c6e1457ff134a20ecdce054a8d786b1ace7309}
    canaries: [dry-run/edit, dry-run/new-file]
  - id: update-check
    digest: {words: 7, sha256: 727d09d146172352ded742697025b69c6a272a668474f503eb1088cbc37090d9}
    canaries: [privacy/update-check]
  - id: chat-history-file
    digest: {words: 7, sha256: abd5ae1697d030c797a76617b5017f49d2df4d6830fe9d67990123cebac2f67c}
    canaries: [privacy/files-left]
  - id: input-history-file
    digest: {words: 8, sha256: 4cb7c52003682ed8d835e717c607588b41246d250ea3fa9338be822d2841782a}
    canaries: [privacy/files-left]
  - id: ignores-own-files
    digest: {words: 7, sha256: ce8fd4cb8a70ed5b169c7c688f30ec11cb67bfee67e95f641f338f6841ba13a1}
    canaries: [privacy/files-left]
