doc: docs/extractor.md
claims:
  - id: extractor-finds
    text: "The extractor picks out promises: sentences and table rows that state a behaviour which a test could check. It reads English, Korean, Japanese, and Chinese in simplified or traditional characters."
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
    text: "That is why `init` pins the model with `extractor: 2`. A version that the binary lacks is exit 2."
    canaries: [extract/gate]
  - id: extractor-language
    text: "For a document in another language, `init`, `extract` and `check` warn that its promises are missed. Marking it `strict` guards all of its text, and ends the warning from `check`."
    canaries: [extract/language]
  - id: extractor-1
    text: "1 | Under `version: 1` | English and Korean"
    canaries: [extract/versions]
  - id: extractor-2
    text: "2 | Under `version: 2`, and with no project | Chinese and Japanese too, whose sentences need no space between them"
    canaries: [extract/versions]
  - id: extractor-plain
    text: "Extractor 2 also keeps a plain promise, one with \"never\", \"always\", \"only\" or \"by default\", when a code block follows it."
    canaries: [extract/plain]
  - id: extractor-offline
    text: The model is inside the binary and needs no network.
    canaries: [extract/offline]
  - id: extractor-same-result
    text: The same text gives the same result, however its lines are wrapped or ended.
    canaries: [extract/stable]
  - id: extractor-hidden
    text: The extractor never picks a heading, a comment or a code block.
    canaries: [extract/kinds]
  - id: extractor-setting
    text: The same words can be a promise under an option's heading and not under "Roadmap".
    canaries: [extract/stable]
  - id: extractor-neighbours
    text: Neighbouring sentences of a paragraph do not change each other's verdict.
    canaries: [extract/stable]
  - id: extractor-accuracy
    table: {documents: Test documents, promises: Promises, precision: Precision, recall: Recall, f1: F1, earlier: F1 of extractor 1}
    not-inspected: the corpus is other people's documents, which this repository does not hold
  - id: extractor-translations
    table: {language: Language, found: Found}
    not-inspected: the pages are other people's documents, which this repository does not hold
  - id: extractor-speed
    text: On the longest README of the corpus, 19 KB, a release build takes 12 ms, start-up included.
    not-inspected: a benchmark of a release build, and canaries run the debug build under load
  - id: extractor-trade
    text: "Extractor 2 misses fewer promises, and raises more false alarms."
    not-inspected: it rests on the corpus, which this repository does not hold
prose:
  - That is the mean of 30 runs of `hyperfine -N "docanary extract FILE"` on a two-core Intel Xeon.
  - "Setting: headings, list lead-in, table headers, and whether code follows"
  - "The training text is in `harness/training`: about 3,400 model-labelled sentences and rows, written for this purpose, with `§` before each promise."
  - {text: "A better model finds more, and so could turn a green project red.", beside: extractor-pinned}
  - {text: "extractor | Is the default | Reads", beside: extractor-1}
