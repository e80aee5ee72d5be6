doc: docs/comparison.md
claims:
  - id: comparison-drift
    text: >-
      docanary fails when a bound sentence is reworded, when an exception is added beside it, and
      when its canary would pass with the program doing nothing.
    canaries: [claim/stale, claim/accounting, controls/null]
  - id: comparison-others
    text: >-
      The first four check commands and their output, and do not read the prose around them. duvet
      does read prose, and fails too when a sentence that it quotes is reworded. It leaves running the
      tests to you, and can use their coverage report to show that a test reached the code.
    not-inspected: other projects' behaviour, taken from their manuals
  - id: comparison-cost
    text: There is a claims file to keep for each document, and each control is one more run of its canary.
    canaries: [claim/upkeep, controls/each-runs]
prose:
  - "Expected output is yours to keep up: nothing rewrites it."
  - The price in portability is bash and a Unix system, whereas bats, scrut and trycmd work on Windows too; see the sandbox for what takes Linux.
  - Commands and their output in Markdown or Cram files
  - Transcripts are the tests, and you want `scrut create` and `scrut update` to write them for you
