doc: docs/claims.md
claims:
  - id: claims-sample
    block: "# claims/README.yaml"
    canaries: [claim/sample]
  - id: claims-shape
    text: "A claim needs an `id` that is unique in the project, one target and one backing."
    canaries: [claim/invalid]
  - id: claims-unknown-names
    text: An unknown key, canary or fixture is exit 2, with its file and line.
    canaries: [claim/invalid]
  - id: claims-text
    text: Words within one paragraph, list item or table cell.
    canaries: [claim/matching]
  - id: claims-values
    text: "Each listed `{name}` in `text` matches a run without spaces, which canaries get as `$CLAIM_NAME`."
    canaries: [claim/variables]
  - id: claims-digest
    text: "The same words by their hash, as `docanary extract --digest TEXT` prints it."
    canaries: [claim/digest]
  - id: claims-table
    text: "The table with these headers: each row is a run, with a variable for each named column."
    canaries: [claim/variables]
  - id: claims-rows
    text: Only, or all but, the table's rows that have one of these cells.
    canaries: [claim/variables]
  - id: claims-example
    text: The console block whose first command is this.
    canaries: [claim/example]
  - id: claims-block
    text: "The code block that starts with these words, which canaries get as `$CLAIM_BLOCK`."
    canaries: [claim/variables]
  - id: claims-row-text
    text: "To quote a whole row in `text`, put a bar between its cells: `--backup | true | Keeps a copy`."
    canaries: [claim/places]
  - id: claims-example-keys
    text: "An example's `fixture`, `setup`, `needs`, `subjects` and `uncontrolled` work as in a canary."
    canaries: [claim/example]
  - id: claims-canaries
    text: All of these canaries must pass.
    canaries: [claim/backings]
  - id: claims-tests
    text: "These cases must have passed in the file given to `verify --junit`."
    canaries: [claim/backings]
  - id: claims-gaps
    text: Nothing runs, and the receipt gives this reason.
    canaries: [claim/backings]
  - id: claims-known
    text: "Beside `canaries`: it fails for this reason, and is stale once it passes."
    canaries: [claim/backings]
  - id: claims-fails-at
    text: "Beside `known`: a failure at any other step is FAIL."
    canaries: [claim/backings]
  - id: claims-exact
    text: Matching is exact and case-sensitive, and never starts or ends inside a word.
    canaries: [claim/matching]
  - id: claims-layout
    text: Line breaks, emphasis, links and curly quotes make no difference.
    canaries: [claim/matching]
  - id: claims-code-span
    text: "Under `version: 2` a claim holds all of a code span or none of it, so one that ends in `git push` does not match `git push --force`."
    canaries: [claim/matching]
  - id: claims-occurs
    text: "A target must occur exactly once, or as often as `occurs` says."
    canaries: [claim/occurs]
  - id: claims-under
    text: "With `under: HEADING`, only that section counts; `under: Linux > Limits` tells equal headings apart."
    canaries: [claim/occurs]
  - id: claims-twin-tables
    text: "For twin tables in one section, `under` can quote the paragraph that leads into one of them."
    canaries: [claim/occurs]
  - id: claims-stale
    text: A claim that does not match is STALE, and the error shows the nearest text.
    canaries: [claim/stale]
  - id: claims-lapsed
    text: "If it is `not-inspected`, it only warns, and so does its new wording."
    canaries: [claim/stale]
  - id: claims-lapsed-beside
    text: "Under `version: 2`, new wording beside a bound claim is UNCLAIMED all the same."
    canaries: [claim/stale]
  - id: claims-check
    text: Exits 1 on stale or unclaimed text, and runs nothing.
    canaries: [claim/check]
  - id: claims-accept
    text: Rebinds a stale claim to its new wording, or exits 1 if it finds none.
    canaries: [claim/accept]
  - id: claims-accept-all
    text: "Rebinds every stale claim and, under `version: 2`, every reworded `prose` entry."
    canaries: [claim/accept]
  - id: claims-prune
    text: "Removes the `prose` and `not-inspected` entries whose text is gone."
    canaries: [claim/accept]
  - id: claims-new
    text: Binds a claim to a new canary, which fails until it is filled in.
    canaries: [claim/new]
  - id: claims-edits
    text: These edits keep a file's comments, order and line ends.
    canaries: [claim/upkeep]
  - id: claims-accept-shows
    text: "So `accept` prints the change and names the canaries to read again, and it warns when a negation was added or lost."
    canaries: [claim/accept]
  - id: claims-accept-moves
    text: "If a sentence moved to another document, `accept` moves its claim to that document's claims file."
    canaries: [claim/moves]
  - id: claims-accept-sibling
    text: "In a git repository it does not rebind a claim to a sentence that was there before, however alike the two are."
    canaries: [claim/moves]
  - id: claims-scale
    text: "On 5,000 claims in a 1 MB document, `check` takes 0.3 s of CPU and 49 MB: 8.5 and 2.5 times what a tenth of both takes."
    not-inspected: a timing depends on the machine; bench/scale.sh measures it
prose:
  - Key
  - Points at
  - Means
  - Command
  - Does
  - text
  - values
  - digest
  - table
  - rows, except-rows
  - example
  - block
  - canaries
  - tests
  - not-run, not-inspected
  - known
  - fails-at
  - check
  - accept ID
  - accept --prune
  - new ID
  - Documents has the details.
  - "Measured by `bench/scale.sh`: release build, least of five runs, two Intel Xeon cores."
  - {text: "Key | Points at", beside: claims-text}
  - {text: "text | Words within one paragraph, list item or table cell.", beside: claims-text}
  - {text: "values | Each listed {name} in text matches a run without spaces, which canaries get as $CLAIM_NAME.", beside: claims-values}
  - {text: "digest | The same words by their hash, as docanary extract --digest TEXT prints it.", beside: claims-digest}
  - {text: "table | The table with these headers: each row is a run, with a variable for each named column.", beside: claims-table}
  - {text: "rows, except-rows | Only, or all but, the table's rows that have one of these cells.", beside: claims-rows}
  - {text: "example | The console block whose first command is this.", beside: claims-example}
  - {text: "block | The code block that starts with these words, which canaries get as $CLAIM_BLOCK.", beside: claims-block}
  - {text: "Key | Means", beside: claims-canaries}
  - {text: "canaries | All of these canaries must pass.", beside: claims-canaries}
  - {text: "tests | These cases must have passed in the file given to verify --junit.", beside: claims-tests}
  - {text: "not-run, not-inspected | Nothing runs, and the receipt gives this reason.", beside: claims-gaps}
  - {text: "known | Beside canaries: it fails for this reason, and is stale once it passes.", beside: claims-known}
  - {text: "fails-at | Beside known: a failure at any other step is FAIL.", beside: claims-fails-at}
  - {text: "Command | Does", beside: claims-check}
  - {text: "check | Exits 1 on stale or unclaimed text, and runs nothing.", beside: claims-check}
  - {text: "accept ID | Rebinds a stale claim to its new wording, or exits 1 if it finds none.", beside: claims-accept}
  - {text: "accept --prune | Removes the prose and not-inspected entries whose text is gone.", beside: claims-prune}
  - {text: "new ID | Binds a claim to a new canary, which fails until it is filled in.", beside: claims-new}
  - {text: "Accounting explains prose, and what happens to text that has no claim.", beside: claims-shape}
  - {text: "accept --all | Rebinds every stale claim and, under version: 2, every reworded prose entry.", beside: claims-accept-all}
  - {text: Only a person can tell whether a canary still shows what its sentence now says., beside: claims-accept-shows}
