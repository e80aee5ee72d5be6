doc: docs/examples.md
claims:
  - id: example-sample
    block: "$ greet >said"
    canaries: [examples/sample]
  - id: example-commands
    text: The commands run one after another in one shell. Each must exit 0 and print the lines beneath it, where `...` stands for any text.
    canaries: [examples/console]
  - id: example-status
    text: A command may fail if the next one is `echo $?`, whose output is then the check.
    canaries: [examples/console]
  - id: example-comments
    text: "Under `version: 2`, lines that start with `#` are a comment if they open the block or follow a blank line, and a command follows them."
    canaries: [examples/console]
  - id: example-exit
    text: "`exit` | The code with which the last command has to end: a number, or `nonzero`."
    canaries: [examples/console]
  - id: example-steps
    text: "`setup`, `then` | [Steps](canaries.md) that run before and after the block. A script alone is a `run` step."
    canaries: [examples/console]
  - id: example-keys
    text: "`fixture`, `needs`, `subjects`, `controls`, `uncontrolled` | The same as in a [canary](canaries.md)."
    canaries: [examples/console]
  - id: example-runner
    text: "`example` can then name a block of that language by its first words. The block is saved as `example.LANGUAGE` in the working folder. That name is added to the runner, which must exit 0."
    canaries: [examples/runner]
  - id: example-more-words
    text: "If several blocks open with the same line, go on with the words of the next, on one line: `import kettle kettle.boil`."
    canaries: [examples/runner]
  - id: example-uncontrolled
    text: So such a claim is uncontrolled, unless it has `subjects` or `controls` of its own.
    canaries: [examples/runner]
  - id: example-update
    text: When a program's output changes on purpose, `docanary verify --update` rewrites the failing console examples in the document, shows the change and verifies the result. It keeps the lines with `...` that still match, and touches nothing else.
    canaries: [examples/update]
  - id: example-update-failure
    text: It leaves a block alone if one of its commands fails where it should not, and it never rewrites the output of a command that failed.
    canaries: [examples/update]
  - id: example-runner-output
    text: A block of another language is judged by its exit code. What it prints is not compared with anything.
    canaries: [examples/runner]
  - id: example-shown-result
    text: Nor is a result that the block shows, unless its runner does that, as `doctest` does for lines that start with `>>>`.
    canaries: [examples/shown-result]
  - id: example-update-refused
    text: "`--update` warns, and does not write output that the document would read as something else, such as a line that starts with a prompt."
    canaries: [examples/update]
  - id: example-library
    text: "To let the block import your library, point to it in `env`, as in `PYTHONPATH: $PROJECT/src`."
    canaries: [examples/runner]
prose:
  - A code block in a document can be its own canary. An `example` claim names the block, and docanary runs it in [the sandbox](sandbox.md).
  - Key beside `example` | Means
  - "Give a language a runner in `docanary.yaml`:"
  - Code that uses a library starts none of the project's subjects.
