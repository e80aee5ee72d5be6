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
      links prose to code and tests, and leaves running the tests to you.
    not-inspected: other projects' behaviour, taken from their manuals
  - id: comparison-cost
    text: There is a claims file to keep for each document, and each control is one more run of its canary.
    canaries: [claim/upkeep, controls/each-runs]
prose:
  - The price in portability is bash and a Unix system; see the sandbox for what takes Linux.
  - Commands and their output in Markdown or Cram files
  - Transcripts are the tests, and you want them rewritten for you when the output changes
