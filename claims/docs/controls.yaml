doc: docs/controls.md
claims:
  - id: controls-rerun
    text: So a canary that passes is run again with something broken and `setup` untouched, and is VACUOUS unless its `steps` now fail.
    canaries: [controls/null]
  - id: controls-null
    text: Each subject that `steps` run is replaced in turn by a program that does nothing and exits 0, and each has to be caught.
    canaries: [controls/in-turn]
  - id: controls-subjects
    text: A canary's `subjects` lists the programs to replace, and defaults to all of the project's.
    canaries: [controls/in-turn]
  - id: controls-none-ran
    text: If the canary has subjects and `steps` run none of them, it is VACUOUS and the message says so.
    canaries: [controls/in-turn]
  - id: controls-by-name
    text: A control reaches only a call by name, not one by path.
    canaries: [controls/in-turn]
  - id: controls-flag
    text: For each flag that the claim's sentence names and a subject receives in `steps`, the canary runs with that flag dropped, and has to fail.
    canaries: [controls/flag]
  - id: controls-flag-value
    text: It runs once more with the next word dropped too, since a program may object only to the value that was left behind.
    canaries: [controls/flag]
  - id: controls-flag-spelling
    text: A value that is joined to the flag, as in `--keep=5`, is dropped with it, but a flag inside a cluster such as `-rf` is not seen.
    canaries: [controls/flag-spelling]
  - id: controls-flag-own
    text: Claims that share a canary answer only for their own flags.
    canaries: [controls/flag]
  - id: controls-flag-examples
    text: Examples are exempt.
    canaries: [controls/flag]
  - id: controls-library
    block: "# A control for a library"
    canaries: [controls/library]
  - id: controls-flag-option
    text: The description of an option, as in a man page, counts as naming that option.
    canaries: [controls/flag-of-option]
  - id: controls-flag-unused
    text: A flag that no subject receives cannot be dropped. So a sentence that describes a flag, or opens with one, gets a warning if `steps` pass none of its flags. One that speaks of a default is spared.
    canaries: [controls/flag-of-option]
  - id: controls-value
    text: "Each value of a sentence becomes another: a neighbouring number or, for a word, nonsense."
    canaries: [controls/values]
  - id: controls-value-one
    text: One of these has to be caught.
    canaries: [controls/values]
  - id: controls-cell
    text: Each row of a table has to catch a nonsense word in each mapped cell.
    canaries: [controls/cells]
  - id: controls-cell-number
    text: A cell that holds a number also has to be told from another number.
    canaries: [controls/cells]
  - id: controls-declared
    text: For each entry of `controls`, `replace` gives bash scripts that stand in for programs, with the true one in `$REAL`.
    canaries: [controls/declared]
  - id: controls-fails-at
    text: With `fails-at`, the step of that `name` has to catch it.
    canaries: [controls/declared]
  - id: controls-broken
    text: A stand-in that does not parse, exits 126 or 127, or calls itself is ERROR.
    canaries: [controls/declared]
  - id: controls-indifferent
    text: "`indifferent` on a claim waives the control of one flag or cell, and the receipt shows its reason."
    canaries: [controls/indifferent]
  - id: controls-indifferent-names
    text: A cell is named by its text, or a whole column by its header.
    canaries: [controls/indifferent]
  - id: controls-indifferent-idle
    text: A waiver that names nothing gets a warning.
    canaries: [controls/indifferent]
  - id: controls-off
    text: "`uncontrolled: REASON` turns controls off for one canary."
    canaries: [controls/null]
  - id: controls-marked
    text: A PASS for which no control ran is marked uncontrolled, and `--deny uncontrolled` fails it.
    canaries: [controls/null]
  - id: controls-cost
    text: A control is one more run of the canary, `setup` included, which stops at the first step that fails.
    canaries: [controls/cost]
  - id: controls-cost-timeout
    text: One that leaves the canary waiting lasts until its `timeout`, and counts as caught.
    canaries: [controls/hang]
  - id: controls-cost-failed
    text: A canary that fails has no controls run.
    canaries: [controls/cost]
  - id: controls-cost-runs
    text: Each subject, declared control and value takes one run as a rule, a flag one or two, and a number in a table two.
    canaries: [controls/cost]
  - id: controls-cost-subjects
    text: With several subjects it takes more to find out which of them `steps` call, which naming one in `subjects` spares.
    canaries: [controls/cost]
  - id: controls-skip
    text: While you write a canary, `--no-controls` skips them all.
    canaries: [controls/cost]
  - id: controls-version-1
    text: Version 1 replaces all subjects at once, drops no flags, and lets a row catch any one other value in a cell.
    canaries: [controls/version-1, controls/cells]
  - id: controls-moving-up
    text: A waiver that you add on the way is a downgrade to `--base`, so that change needs `--allow downgrade`.
    canaries: [controls/moving-up]
  - id: controls-limit
    text: Controls cannot tell whether a canary is about its sentence.
    kind: absent
    canaries: [controls/irrelevant]
  - id: controls-overuse
    text: One run that backs more than {most} sentences gets a warning, in any version.
    values: [most]
    canaries: [controls/overuse]
  - id: controls-stand-in-gone
    text: >-
      Finding the stand-in gone is no catch: a `send`, `kill` or first `await` that fails because the process has ended is
      passed over. So a server's canary needs a check after the banner.
    canaries: [controls/stand-in-gone]
  - id: controls-whole-word
    text: Under `has`, a value is a whole word, so 20 is not found in 200.
    canaries: [controls/whole-word]
prose:
  - Follow [the steps for moving up](configuration.md#moving-to-version-2), run `verify`, and [mend](#mending-a-vacuous-claim) what has become VACUOUS.
  - A test that cannot fail shows nothing.
  - That is for whoever reviews the claims file.
  - Some flags and cells rightly make no difference, such as a flag that names the default, or a row for "anything else".
  - Value
  - A comparison of `$CLAIM_NAME` with the program's behaviour, under `steps`
  - "[Performance](performance.md#figures) gives a measured ratio."
