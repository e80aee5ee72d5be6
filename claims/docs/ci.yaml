doc: docs/ci.md
claims:
  - id: install-from-git
    block: cargo install --locked --git
    not-run: it builds both programs, which takes minutes, so ci/install-check.sh checks it
  - id: shards-example
    example: docanary verify --shard 1/2 --receipt .docanary/1.json
    fixture: report-project
  - id: release-example
    example: docanary verify --release --report in-toto=.docanary/statement.json
    fixture: greeter
  - id: completions
    text: "`docanary completions SHELL` prints completions for bash, zsh or fish."
    canaries: [report/shell-files]
  - id: man-pages
    text: "`docanary man FOLDER` writes a man page for each verb."
    canaries: [report/shell-files]
  - id: action-verifies
    text: The action runs `verify`, annotates what fails, writes the step summary, and exits as docanary did.
    canaries: [report/action]
  - id: action-outputs
    text: Its outputs `receipt` and `html` are the paths of the receipt and the HTML report.
    canaries: [report/action]
  - id: action-base
    text: The commit since which no claim may be downgraded, fetched if it is missing.
    canaries: [report/action]
  - id: action-merge-parent
    text: "`merge-parent` means the first parent of the pull request's merge commit."
    canaries: [report/action]
  - id: action-default-base
    text: That is the default for a pull request
    not-inspected: only GitHub itself evaluates the defaults in action.yml
  - id: action-args
    text: More arguments for `verify`
    canaries: [report/action]
  - id: action-shard
    text: "`K/N`, to run one share of the claims. A shard leaves only its receipt, and no annotations, summary or HTML"
    canaries: [report/action]
  - id: action-merge
    text: A folder of shards' receipts, to merge in place of a run
    canaries: [report/action]
  - id: action-default-program
    text: "Default: one built from the action's own commit"
    not-run: it builds docanary, which takes minutes and the network
  - id: gitlab-job
    text: >-
      The job stops a downgrade since the merge request's base or, in a branch's pipeline, since it left the default branch.
      It leaves a JUnit and an HTML report.
    canaries: [report/gitlab]
  - id: pre-commit-hook
    text: The hook runs the `docanary check` that is on your `PATH`.
    canaries: [report/hook]
  - id: merge-missing-shard
    text: A claim that no shard ran is NOT RUN and fails the gate, even under `--allow not-run`.
    canaries: [report/merge]
  - id: merge-foreign-shard
    text: Shards that differ in their commit, uncommitted edits, documents, subjects or gate flags are refused with exit 2.
    canaries: [report/merge]
  - id: release-statement
    text: The statement names the commit, and the SHA-256 of each program that was tested, unless it is a `command`.
    canaries: [report/statement, verify/subject]
prose:
  - The action, the GitLab job and our own workflows have not run on the hosted services.
  - "`URL` is this repository's address."
  - Input
  - Meaning
  - base
  - args
  - shard
  - merge
  - program
  - working-directory
  - The docanary to run.
  - A folder in the project
  - So build once, and hand each shard the program with `--subject`.
  - ".ci/run | Formatting, lints, the API's docs, tests, our claims and a scan. It then runs the scripts from here down to ci/formats.sh"
  - "ci/dependencies.sh | Licences, bans and sources, with cargo-deny; the library without its default features"
  - "ci/sdks.sh | The replies of serve, with OpenAI's and Anthropic's SDKs"
  - ci/validate-reports.sh
  - The reports, with other people's parsers and Chromium; the action, the job and the hook
  - {text: "Input | Meaning", beside: action-base}
  - {text: "base | The commit since which no claim may be downgraded, fetched if it is missing. merge-parent means the first parent of the pull request's merge commit. That is the default for a pull request", beside: action-base}
  - {text: "args | More arguments for verify", beside: action-args}
  - {text: "shard | K/N, to run one share of the claims. A shard leaves only its receipt, and no annotations, summary or HTML", beside: action-shard}
  - {text: "merge | A folder of shards' receipts, to merge in place of a run", beside: action-merge}
