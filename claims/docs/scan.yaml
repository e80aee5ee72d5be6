doc: docs/scan.md
claims:
  - id: scan-checks
    text: "`docanary scan` checks what documents say about a command line by asking the program. It needs no project, claim or canary, and changes no file."
    canaries: [scan/exit]
  - id: scan-example
    example: docanary scan
    fixture: scanned
    setup: [{run: sed -i s/--force/--forced/ README.md}]
    exit: 1
  - id: scan-exit
    text: It exits 0 if no check fails, 1 if one does, and 2 if nothing could be checked. `--all` lists every check with its reason.
    canaries: [scan/exit]
  - id: scan-kinds
    table: {kind: Kind, item: Item, when: FAIL when}
    canaries: [scan/kinds]
  - id: scan-places
    text: Flags are read from commands, option lists, tables, pasted help and sentences. In pasted help, a flag that the real help lacks fails even if the program refuses nothing.
    canaries: [scan/places]
  - id: scan-unconfirmed
    text: Whatever cannot be confirmed is NOT RUN, with the reason. A probe cannot tell whose flag it is, so the text has to.
    canaries: [scan/places]
  - id: scan-verdicts
    table: {says: The document says, item: Item, result: Result, because: Because}
    canaries: [scan/verdicts]
  - id: scan-lists
    text: A flag that is missing from a list counts only if the list's other flags are the program's own.
    canaries: [scan/places]
  - id: scan-examples
    text: An example runs only if its programs are the subjects and ordinary text utilities such as `echo`, `seq` and `sort`. The commands of one block share a folder. An example that differs is NOT RUN if it holds a placeholder, fails, follows a command that could not be run, looks for files in its folder, or prints something new each time.
    canaries: [scan/examples]
  - id: scan-documents
    text: With no `DOC`, it scans the documents of `docanary.yaml`, or else those that `init` would choose. A folder stands for the documents in it. The programs are the project's `subjects` and each `--subject NAME=PATH`.
    canaries: [scan/documents]
  - id: scan-programs
    table: {in: In, as: As}
    canaries: [scan/programs]
  - id: scan-sandbox
    text: Every probe and example runs in [the sandbox](sandbox.md). Where the system cannot confine both writes and the network, only `--help` is run, and a warning says so.
    canaries: [scan/confined]
  - id: scan-json
    text: "`--json` prints one array, with `doc`, `line`, `kind`, `item`, `status`, `reason` and `subject` for each check. A FAIL has a `proof`, with the `command` that was run and what it `printed`."
    canaries: [scan/json]
  - id: scan-verify
    text: "`docanary init --scan` writes the subjects and `scan: true` into `docanary.yaml`. `verify` then scans afresh on every run, so a newly documented flag is checked with no upkeep. The checks are claims in the receipt, marked `derived: true`, and reports count them apart from the claims that you wrote. A derived PASS says only that a flag exists, and covers no sentence."
    canaries: [scan/verify]
  - id: scan-undecided
    text: A derived NOT RUN does not fail the gate, unless no derived check of that subject could be decided.
    canaries: [scan/undecided]
  - id: scan-settings-sample
    block: "scan:"
    canaries: [scan/admitted]
  - id: scan-entries
    text: "`known` admits a finding, which is then KNOWN, and `ignore` drops a false one. Each takes an item, or the id of one derived claim. An entry that matches no finding gets a warning."
    canaries: [scan/entries]
  - id: scan-base
    text: Under `--base`, removing `scan` is a downgrade.
    canaries: [scan/base]
  - id: scan-figures
    table: {tools: Tools, passed: PASS, found: True FAIL, alarms: False FAIL, renames: Planted renames caught}
    not-inspected: the corpus is other people's programs, which this repository does not hold
  - id: scan-lax
    text: A program that ignores unknown flags, as many yargs programs do, can confirm only pasted help, defaults and examples.
    canaries: [scan/limits]
  - id: scan-unchecked
    text: Environment variables are not checked, nor are flags that are a digit or a sign, such as `-0`.
    canaries: [scan/limits]
  - id: scan-speed
    text: By `bench/scan.sh`, on two cores, a scan of 50 documented flags takes 3.1x one run of the program's `--help`, and ten times the documents take 1.8x as long.
    not-inspected: a timing, which bench/scan.sh measures
prose:
  - "Here a README still has a flag that was renamed:"
  - "With neither, they are found:"
  - "For a `keeper` that has `--keep N` with the default 20, `--quiet`, a hidden `--debug` and `save --force`:"
  - The true errors are model-labelled, and each was confirmed by running the tool.
  - "In four of them nothing could be checked: two READMEs give the program no flag, one program prints no help, and one lacked a library."
  - The signs that a flag is history or another program's are English words, so expect more false alarms in other languages.
