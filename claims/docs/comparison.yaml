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
  - id: comparison-linters
    text: Both compare text and never run the program.
    not-inspected: other projects' behaviour, taken from their manuals
  - id: comparison-cost
    text: There is a claims file to keep for each document, and each control is one more run of its canary.
    canaries: [claim/upkeep, controls/each-runs]
  - id: comparison-readmeaudit
    text: "readmeaudit | The package.json and source code of an npm package | You also want to hear of flags that the README leaves out"
    not-inspected: other projects' behaviour, taken from their manuals
prose:
  - "Tool | Compares the documents with | Choose it when"
  - {text: "docanary needs bash and is tested on Linux alone, whereas bats, scrut and trycmd work on Windows too.", beside: comparison-cost}
