version: 1
doc: README.md
claims:
  - {id: leaves-file, text: "`keeper save` never changes the file that it saves.", canaries: [save]}
  - {id: keeps, text: "It keeps the last {keep} copies.", values: [keep], canaries: [keep]}
  - {id: commits, digest: {words: 6, sha256: 14b6ab7cdb5ae05832d36af044460722c4b789c38a1723f3cd602ae2f17f1008}, canaries: [commit]}
  - {id: talks, text: It talks to a server., canaries: [post]}
  - {id: hears, text: It hears what you type., occurs: 1, canaries: [listen]}
  - {id: locks, text: One run at a time wins the lock., canaries: [lock]}
  - {id: modes, table: {mode: Mode, checks: Checks the copy}, canaries: [modes]}
  - {id: example, example: keeper save notes.txt, fixture: plain, setup: [touch other], needs: [cp]}
  - {id: block, block: keeper keep, canaries: [block]}
  - {id: known, text: It compresses copies., under: Limits, canaries: [compress], known: not yet, fails-at: smaller}
  - {id: fails, text: It encrypts copies., canaries: [compress]}
  - {id: vacuous, text: It signs copies., canaries: [vacuous]}
  - {id: uncontrolled, text: It is quick., canaries: [uncontrolled]}
  - {id: not-run, text: It runs on macOS., not-run: needs a Mac}
  - {id: stale, text: It always asks before it saves., canaries: [save]}
  - {id: optional, text: It mails you., canaries: [optional]}
  - {id: error, text: It needs a disk., canaries: [error]}
prose:
  - See the manual for details.
