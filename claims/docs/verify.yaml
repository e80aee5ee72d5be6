doc: docs/verify.md
claims:
  - id: verify-order
    text: "`docanary verify` builds the subjects, reads the documents, runs each claim's canaries and writes the receipt."
    canaries: [verify/order]
  - id: verify-once
    text: Claims that share a canary and its values share one run.
    canaries: [verify/shared]
  - id: verify-verbose
    text: With `-v` it names each build, canary and step on standard error as it starts.
    canaries: [verify/verbose]
  - id: verify-gate
    text: It *holds* when nothing fails it, and `verify` then exits 0.
    canaries: [verify/gaps]
  - id: status-pass
    text: Every canary passed and every control was caught.
    canaries: [verify/statuses]
  - id: status-not-inspected
    text: The claim says, with a reason, that nothing looks at it.
    canaries: [verify/statuses]
  - id: status-known
    text: It fails, and the claim admits that.
    canaries: [verify/statuses]
  - id: status-not-run
    text: A canary did not execute.
    canaries: [verify/statuses]
  - id: status-fail
    text: A step saw something else.
    canaries: [verify/statuses]
  - id: status-stale
    text: The text is gone.
    canaries: [verify/statuses]
  - id: status-vacuous
    text: The canary passes under a [control](controls.md) too.
    canaries: [verify/statuses]
  - id: status-error
    text: A `setup` step failed, so there is no verdict.
    canaries: [verify/statuses]
  - id: status-unclaimed
    text: "Text has to be [accounted for](claims.md#accounting) and is not."
    canaries: [verify/statuses]
  - id: verify-worst
    text: "Over several runs the worst wins: FAIL, ERROR, VACUOUS, NOT RUN, PASS."
    canaries: [verify/worst]
  - id: verify-full-disk
    text: A step that fails with less than 1 MiB left on the disk is ERROR too, and catches no control.
    not-inspected: a canary cannot mount a disk to fill; `cargo test` covers it
  - id: verify-gaps
    text: "A gap that was declared does not fail the run: a claim that says `not-run`, an `optional` canary that lacks what it needs, or a canary whose `os` excludes this system."
    canaries: [verify/gaps]
  - id: verify-allow-gaps
    text: "`--allow not-run` lets an undeclared gap through as well."
    canaries: [verify/gaps]
  - id: verify-known-missing
    text: A KNOWN claim gets a warning if its step failed only because a command was not found.
    canaries: [verify/known-missing]
  - id: verify-left-out
    text: Claims that ids or `--shard` leave out are NOT RUN too, and do not count.
    canaries: [verify/selection]
  - id: verify-exit-2
    text: When nothing can be judged, as with invalid YAML or a failed build, it exits 2 and leaves no older receipt behind.
    canaries: [verify/nothing-judged]
  - id: verify-interrupt
    text: On SIGINT or SIGTERM it ends the canaries and writes a failing receipt in which they are NOT RUN.
    canaries: [verify/interrupt]
  - id: library-backs-claims
    text: Name the test in the claim's `tests`, and give `--junit` the JUnit report of a run.
    canaries: [verify/tests]
  - id: tests-files
    text: "`--junit` takes a file, a folder or a glob, and the receipt holds the SHA-256 of each file that was read."
    canaries: [verify/tests]
  - id: tests-runners
    table: {runner: Runner, name: Name}
    canaries: [verify/test-names]
  - id: library-test-names
    text: A test case's `name` works too, alone or after its `classname` and `.` or `::`. The class may be written without its module.
    canaries: [verify/tests]
  - id: tests-all-cases
    text: A name covers every case that answers to it, the cases of a parametrised function included, and all of them have to pass.
    canaries: [verify/tests]
  - id: tests-near-names
    text: A name that no report has is NOT RUN, and the message offers the nearest names.
    canaries: [verify/tests]
  - id: tests-retry
    text: A test that passed only on a retry is FAIL.
    canaries: [verify/tests]
  - id: tests-unknown
    text: One that was skipped, or has a status that docanary does not know, is NOT RUN.
    canaries: [verify/tests]
  - id: tests-todo
    text: So is what may be one of Jest's todos, which it writes as passes that took no time.
    canaries: [verify/tests]
  - id: tests-uncontrolled
    text: Such a PASS is marked uncontrolled, since docanary cannot run the test again.
    canaries: [verify/tests]
  - id: subject-not-shadowed
    text: A subject comes first on `PATH`, whatever `env` says.
    canaries: [verify/subject]
  - id: subject-file-missing
    text: A `command` subject that names a missing file under `$PROJECT` is exit 2.
    canaries: [verify/subject]
  - id: subject-command-digest
    text: A command can load any file, so no report offers a digest as that program's.
    canaries: [verify/subject]
  - id: subject-script-digest
    kind: absent
    text: The digest of a script is of that one file, and not of what it loads.
    canaries: [verify/script-digest]
  - id: base-lost
    text: It fails if text that is still in its document has lost its canaries since REV, or has become `known`, `optional`, uncontrolled or limited to fewer systems.
    canaries: [verify/base]
  - id: base-each
    text: Each canary is judged by itself, so adding a weaker one is no downgrade.
    canaries: [verify/base-each]
  - id: base-by-id
    text: "Under `version: 2` it also follows a claim's id when the text was reworded or moved."
    canaries: [verify/base-by-id]
  - id: base-version-2
    text: It then fails, too, when a claim becomes `prose` or gains `indifferent`, and when `version` is lowered.
    canaries: [verify/base-by-id]
  - id: base-accounting
    text: "So does a change that asks less of new text: a document that loses `strict` or gains `accounting: false`, and `extractor: off`."
    canaries: [verify/base-accounting]
  - id: base-invalid
    text: A file that was invalid at REV gets a warning, and the others are still compared.
    canaries: [verify/base-unread]
  - id: base-unfetched
    text: If git cannot produce the files of REV, as in a partial clone whose remote is gone, it exits 2.
    canaries: [verify/base-unread]
  - id: base-withdrawn
    text: Removing the text with its claim is no downgrade.
    canaries: [verify/base]
  - id: base-allow
    text: "`--allow downgrade` lets a deliberate one through."
    canaries: [verify/base]
  - id: watch-reuse
    text: With `--watch`, an edit to a Markdown document, claim, canary or fixture reruns only the canaries whose file, fixture or values changed, those that had not passed and those that name `$PROJECT`.
    canaries: [verify/watch, verify/watch-reruns]
  - id: watch-all
    text: An edit to a script subject reruns them all.
    canaries: [verify/watch]
  - id: watch-reused
    text: A pass from an earlier round is marked `reused` in the receipt.
    canaries: [verify/watch]
  - id: watch-unseen
    kind: absent
    text: It is kept even if the subject reads the edited document, or a git-ignored file that has changed, so only a plain `verify` is proof.
    canaries: [verify/watch-unseen]
  - id: receipt-place
    text: The receipt is `.docanary/receipt.json`, in a folder that ignores itself.
    canaries: [verify/receipt]
  - id: receipt-ok
    text: Whether the gate holds, and whether any claim was left out.
    canaries: [verify/selection]
  - id: receipt-source
    text: The commit and whether the tree was dirty; null outside a repository.
    canaries: [verify/receipt]
  - id: receipt-digests
    text: The SHA-256 of each program, document, claims file and canary.
    canaries: [verify/receipt]
  - id: receipt-tripwire
    text: Whether the project's own repository stayed unchanged; if not, the gate fails.
    canaries: [verify/tripwire]
  - id: receipt-unreadable
    text: Where git cannot read the project's repository, `repository` is null and a warning says so.
    canaries: [verify/tripwire]
  - id: receipt-claims
    text: Each claim's runs, with every check's expected and observed, and a failed step's output.
    canaries: [verify/receipt]
  - id: receipt-cut
    text: That is cut to {kept} KiB a stream.
    values: [kept]
    canaries: [verify/cut]
  - id: status-exits
    table: {status: Status, exit: Exit}
    canaries: [verify/status-exit]
  - id: receipt-schema
    text: Its schema is [schemas/receipt.json](../schemas/receipt.json).
    canaries: [claim/schema]
  - id: tests-known-pass
    text: Only what is known to be a pass is one.
    canaries: [verify/tests]
prose:
  - "`docanary verify --help` lists the flags."
  - Field
  - Holds
  - "`ok`, `complete`"
  - "`source`"
  - "`subjects`, `inputs`"
  - "`repository`"
  - "`claims`"
  - Nor can it tell which build a report is of, so make the report in the same job.
  - A sentence that one of your tests already checks needs no canary.
  - "Name a test as its runner shows it:"
  - The *gate* is the verdict on the whole run.
  - The easy way to turn a red claim green is to stop checking it.
  - "`--base REV` guards against that in a pull request."
  - {text: "... | Means | ...", beside: status-exits}
  - {text: "PASS | Every canary passed and every control was caught. | ...", beside: status-exits}
  - {text: "NOT INSPECTED | The claim says, with a reason, that nothing looks at it. | ...", beside: status-exits}
  - {text: "KNOWN | It fails, and the claim admits that. | ...", beside: status-exits}
  - {text: "NOT RUN | A canary did not execute. | ...", beside: status-exits}
  - {text: "FAIL | A step saw something else. | ...", beside: status-exits}
  - {text: "STALE | The text is gone. | ...", beside: status-exits}
  - {text: "VACUOUS | The canary passes under a control too. | ...", beside: status-exits}
  - {text: "ERROR | A setup step failed, so there is no verdict. | ...", beside: status-exits}
  - {text: "UNCLAIMED | Text has to be accounted for and is not. | ...", beside: status-exits}
  - {text: "Field | Holds", beside: receipt-ok}
  - {text: "ok, complete | Whether the gate holds, and whether any claim was left out.", beside: receipt-ok}
  - {text: "source | The commit and whether the tree was dirty; null outside a repository.", beside: receipt-source}
  - {text: "subjects, inputs | The SHA-256 of each program, document, claims file and canary.", beside: receipt-digests}
  - {text: "repository | Whether the project's own repository stayed unchanged; if not, the gate fails.", beside: receipt-tripwire}
  - {text: "claims | Each claim's runs, with every check's expected and observed, and a failed step's output. That is cut to ... KiB a stream.", beside: receipt-claims}
