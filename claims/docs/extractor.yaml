doc: docs/extractor.md
claims:
  - id: extractor-finds
    text: "The extractor picks out promises: sentences and table rows, in English or Korean, that state a behaviour which a test could check."
    canaries: [extract/kinds]
  - id: extractor-example
    example: printf '# tuck\n\nA lovely tool. It never overwrites a file. Thanks to our sponsors!\n' > a.md
  - id: extractor-unclaimed
    text: A promise that no claim or `prose` entry covers is UNCLAIMED.
    canaries: [extract/gate]
  - id: extractor-off
    text: "`extractor: off` in `docanary.yaml` turns that rule off."
    canaries: [extract/gate]
  - id: extractor-pinned
    text: "`init` pins the model with `extractor: 1`, and a version that the binary lacks is exit 2."
    canaries: [extract/gate]
  - id: extractor-offline
    text: The model is inside the binary and needs no network.
    canaries: [extract/offline]
  - id: extractor-same-result
    text: The same text gives the same result, however its lines are wrapped or ended.
    canaries: [extract/stable]
  - id: extractor-hidden
    text: Headings, comments and code blocks are never promises.
    canaries: [extract/kinds]
  - id: extractor-setting
    text: The same words can be a promise under an option's heading and not under "Roadmap".
    canaries: [extract/stable]
  - id: extractor-neighbours
    text: Neighbouring sentences of a paragraph do not change each other's verdict.
    canaries: [extract/stable]
  - id: extractor-accuracy
    table: {documents: Test documents, promises: Promises, precision: Precision, recall: Recall, f1: F1}
    not-inspected: the corpus is other people's documents, which this repository does not hold
  - id: extractor-speed
    text: On the longest README of the corpus, 19 KB, a release build takes 8 ms, start-up included.
    not-inspected: a benchmark of a release build, and canaries run the debug build under load
prose:
  - That is the mean of 30 runs of `hyperfine -N "docanary extract FILE"` on a two-core Intel Xeon.
  - "Setting: headings, list lead-in, table headers, and whether code follows"
  - "The training text is in `harness/training`: about 2,400 model-labelled sentences and rows, written for this purpose, with `§` before each promise."
