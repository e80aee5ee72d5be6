doc: .venv/site/aider/website/docs/git.md
claims:
  - id: undo-any-change
    digest: {words: 14, sha256: eea0b7684a0652df8d941f5b83905a8083aa2e2cc544f61a394d54eb500d172c}
    canaries: [chat/undo-new-file]
    known: /undo refuses, as a precaution and with a message, a commit that created a file.
    fails-at: the file is gone
  - id: offers-repository
    digest: {words: 16, sha256: e692889b5330d5fd4d2b9780d5ee41fb303cf127e5581766ea0667fcf34ca7db}
    canaries: [commit/no-repository]
  - id: commits-edits
    digest: {words: 14, sha256: a6b5847a2ca92b6020182fb6470fcd37bef792dcbd6493caeb1e6127dd23b10b}
    canaries: [commit/defaults]
  - id: commits-dirty-first
    digest: {words: 12, sha256: c3f6930ecfe794a7d456b5e5025d2b658044a8b7a30fb06f3e88a31b5affa7e0}
    canaries: [commit/defaults]
  - id: keeps-edits-apart
    digest: {words: 8, sha256: 643c764b6a80f696616f20c21ba3765bc4534d4a02232b3a89343611b0eb7e77}
    canaries: [commit/defaults]
  - id: never-loses-work
    digest: {words: 13, sha256: 5659fc9b58c15b4253a760ba2035b77f1517952271a18cf80a9c41ffddbe5277}
    canaries: [commit/hook-refuses]
    known: >-
      With --git-commit-verify, a hook can refuse the commit of the user's work. aider reports that
      and edits anyway, so git has no copy of the replaced lines.
    fails-at: the old text is in a commit or in the file
  - id: cares-for-uncommitted
    digest: {words: 14, sha256: bdac3b2dfa3bca370fc50a39b1f569492b7f674538bc16f4791035ce1451a523}
    canaries: [commit/untracked]
  - id: diff
    digest: {words: 13, sha256: 950df878ea25edc09da7dcf1c072208b66801070c301eb8f7ffdee71e9897b66}
    canaries: [chat/session]
  - id: undo
    digest: {words: 8, sha256: 856cc0dc0737d7e36fbf063a786c0530ecdfb23c29c1740a0b4f8172b739549d}
    canaries: [chat/session]
  - id: commit
    digest: {words: 11, sha256: eb8c405a94eda5182e29f36251040a345c942ef9c3eabd5015382c2e04dd932d}
    canaries: [chat/session]
  - id: git
    digest: {words: 8, sha256: 07e8b46c62234f046645247f4827e2fa04112981b9911654004767e4b9de7b83}
    canaries: [chat/session]
  - id: no-auto-commits
    digest: {words: 11, sha256: 230fe1be05d5d0a7a4d0423b4ce87778562842ce99be4967c10328f2d94a6a27}
    canaries: [commit/no-auto-commits]
  - id: no-dirty-commits
    digest: {words: 12, sha256: e20755616d61bf0b3a3913e7a9c99c266180a84dd8eeab87424e43aeb4001809}
    canaries: [commit/no-dirty-commits]
  - id: no-git
    digest: {words: 11, sha256: b2c0619e0bfaefa661437798f506696a82a686a381891c5bfe8dba6c84cff677}
    canaries: [commit/no-git]
  - id: hooks-on-request
    digest: {words: 9, sha256: 23681126eca15cdbabc0c34924b1525f476c2dd10df365e9e12cc0aebe62608b}
    canaries: [commit/options]
  - id: hooks-skipped
    digest: {words: 6, sha256: c817eee6ec47c2651315879b2b447356ac2be9302260a860f50ac78026d2e3fb}
    canaries: [commit/defaults]
  - id: weak-model-writes-message
    digest: {words: 21, sha256: caead2b7dda7c07a93911515dc2fbd8c43397e5fa8bc3bb299aa0b7abc5bfa35}
    canaries: [commit/defaults]
  - id: commit-prompt
    digest: {words: 10, sha256: 4a48f00181223910351a7cb06be1dffd47e571abfed0ff0e221a3fe522bb15a7}
    canaries: [commit/options]
  - id: marks-author
    digest: {words: 22, sha256: fa8a4a56587601e9162c8973f7e72517cae6193d69b28dffe87991fbfca4c185}
    canaries: [attribution/default]
    known: >-
      The co-author trailer is on by default and takes the place of both marks. --help says so,
      while this page presents the trailer as an option.
    fails-at: both names are marked
  - id: marks-committer
    digest: {words: 21, sha256: e3b78947825c8b4e4eeceb55e64c7ae1fa4f66465a8af8b6da60eafdb4bf915e}
    canaries: [commit/defaults]
  - id: marks-off
    digest: {words: 17, sha256: c2122116d9d9c15405331aae9761cdb77182ffd62187252dfe3ad2c31962166c}
    canaries: [attribution/off]
  - id: prefix-own
    digest: {words: 11, sha256: 2d6cee4c911af6f9dc965599d13286c06e6ce79c39ace96731fa1faabc0485dd}
    canaries: [commit/options]
  - id: prefix-all
    digest: {words: 16, sha256: 1a76c6353cb47824ceec8d83862fb4c7a76dcea09d927cd993b0e9357d1e2397}
    canaries: [attribution/prefix-all]
    known: Only commits of aider's own edits get the prefix, as with the flag for authors.
    fails-at: the dirty file's commit has it too
  - id: trailer-replaces-marks
    digest: {words: 19, sha256: c7bc94479c760497ce0ddac877987282e7e9d85c6eae2aad3e1bb4901ddb0a71}
    canaries: [commit/defaults, commit/options]
