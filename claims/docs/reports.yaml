doc: docs/reports.md
claims:
  - id: terminal-failure
    example: docanary verify || echo "exit $?"
    fixture: greeter
    setup: ["printf '#!/bin/sh\\necho goodbye\\n' > bin/greet"]
  - id: terminal-streams
    text: "`verify` prints each verdict on standard error as it comes. Findings and the summary go to standard output."
    canaries: [report/terminal]
  - id: terminal-counts-gaps
    text: Declared gaps are the same in every run, so they are counted and get no line of their own.
    canaries: [report/gaps]
  - id: terminal-names-row
    text: When a row of a table fails, the reason names the row.
    canaries: [report/row]
  - id: terminal-word-difference
    text: A stale claim shows what changed, word by word.
    canaries: [report/terminal]
  - id: terminal-inert-output
    text: A canary's output is shown without escape sequences, and anything in it that a CI runner would obey is broken with a space.
    canaries: [report/terminal]
  - id: report-from-receipt
    text: "`docanary report RECEIPT --format F` prints a report from the receipt alone, and exits 0 whatever the verdict."
    canaries: [report/formats]
  - id: report-from-verify
    text: "`verify --report F=FILE` writes the same text, and can be repeated."
    canaries: [report/formats]
  - id: report-marks-uncontrolled
    text: Every format marks a PASS for which no control ran.
    canaries: [report/uncontrolled]
  - id: report-markdown
    text: Each status in its own section, and each gap with its reason
    canaries: [report/formats]
  - id: report-html
    text: Each document with its claims marked in place, in one file
    canaries: [report/formats]
  - id: report-junit
    text: "A test case per claim: a failure if it fails the gate, skipped for any other that is not PASS"
    canaries: [report/formats]
  - id: report-sarif
    text: A SARIF 2.1.0 error per failure of the gate, and a notification per gap
    canaries: [report/formats]
  - id: report-github
    text: An error annotation per failure of the gate
    canaries: [report/formats]
  - id: report-github-summary
    text: The Markdown report, cut to 1 MiB for a step summary
    canaries: [report/formats, report/summary-limit]
  - id: report-in-toto
    text: An unsigned test-result statement, with gaps among `warnedTests` and never among `passedTests`
    canaries: [report/formats]
  - id: report-badge
    text: An SVG with the count of claims verified, green only if each is a controlled PASS
    canaries: [report/formats, report/uncontrolled]
  - id: report-junit-gate
    text: If the gate fails though no claim does, `junit` adds one failed case named `gate`.
    canaries: [report/unclaimed]
  - id: report-paths
    text: Paths in `sarif` and `github` start at the repository's root.
    canaries: [report/unclaimed]
  - id: report-clean-commit
    text: "`in-toto` names the commit only if the tree was clean."
    canaries: [report/formats, report/statement]
  - id: report-sarif-limit
    text: "`sarif` stops at 25,000 errors, the most that GitHub takes."
    not-run: it takes seconds to write so many, so `cargo test` checks it
  - id: report-html-use
    table: {question: To learn, action: Do this}
    not-run: it takes a browser, so ci/validate-reports.sh checks it
  - id: report-html-keys
    text: "`j` and `k` step through the claims, `/` starts a search, and Esc closes the panel. The panel's buttons copy a link to the claim and the command that reruns it."
    not-run: it takes a browser, so ci/validate-reports.sh checks it
  - id: status-block-update
    text: "`docanary report --update README.md` writes the last run's counts between them, and changes nothing else."
    canaries: [report/status-block]
  - id: status-block-check
    text: With `--check` it writes nothing, and exits 1 if the block is out of date.
    canaries: [report/status-block]
  - id: status-block-whole-run
    text: The receipt of a partial run is refused.
    canaries: [report/status-block]
  - id: diff-receipts
    text: "`docanary diff OLD NEW` prints Markdown for a comment on a pull request, and exits 1 if anything got worse."
    canaries: [report/diff]
  - id: diff-worse
    text: "Worse: a PASS that fails or loses its controls, a bound claim that is deleted or becomes a declared gap, new unclaimed text, and an interrupted run."
    canaries: [report/diff]
  - id: diff-better
    text: "Better: a claim that becomes a PASS."
    canaries: [report/diff]
  - id: diff-renamed
    text: Renaming a claim is no change.
    canaries: [report/diff]
  - id: diff-review
    text: Under "To review" it sets each newly bound or reworded sentence beside its canaries' steps, and so too one that was given other canaries.
    canaries: [report/diff-review]
  - id: bisect-finds
    text: "`docanary bisect ID --good REV` finds the commit at which a claim stopped holding."
    canaries: [report/bisect]
  - id: bisect-in-a-clone
    text: It runs `git bisect` in a throwaway clone, so your checkout stays as it is.
    canaries: [report/bisect]
  - id: bisect-own-claims
    text: Each commit is judged by its own claims and canaries, and one that does not build is skipped.
    canaries: [report/bisect]
  - id: bisect-suspects
    text: If skipped commits hide the answer, it lists the suspects and exits 1.
    canaries: [report/bisect]
  - id: bisect-no-ignored-files
    text: The clone has none of your ignored files, so the subject's `build` has to make what it needs.
    canaries: [report/bisect]
  - id: report-speed
    text: "By `bench/report.sh`, Chromium loads and draws a report of 5,000 claims in 1.2 s on two cores, 2.7x the time of an empty page."
    not-inspected: a timing, which bench/report.sh measures
prose:
  - "A failure shows the sentence, the step, what was expected and observed, and the command that reruns it:"
  - What it holds
  - Format
  - markdown
  - html
  - junit
  - sarif
  - github
  - github-summary
  - in-toto
  - badge
  - A receipt is not signed, so trust one as far as the job that wrote it.
  - {text: "Format | What it holds", beside: report-markdown}
  - {text: "markdown | Each status in its own section, and each gap with its reason", beside: report-markdown}
  - {text: "html | Each document with its claims marked in place, in one file", beside: report-html}
  - {text: "junit | A test case per claim: a failure if it fails the gate, skipped for any other that is not PASS", beside: report-junit}
  - {text: "sarif | A SARIF 2.1.0 error per failure of the gate, and a notification per gap", beside: report-sarif}
  - {text: "github | An error annotation per failure of the gate", beside: report-github}
  - {text: "github-summary | The Markdown report, cut to 1 MiB for a step summary", beside: report-github-summary}
  - {text: "in-toto | An unsigned test-result statement, with gaps among warnedTests and never among passedTests", beside: report-in-toto}
  - {text: "badge | An SVG with the count of claims verified, green only if each is a controlled PASS", beside: report-badge}
