fixture: report-project
subjects: [docanary]
steps:
  - write:
      README.md: "It greets.\n\nIt is very polite.\n\nIt waves.\n"
      canaries/greet.yaml: "steps: [{run: cat $PROJECT/noise >&2; false}]\n"
      noise: "\e[2Jwiped\n::error::forged\nsay ##[group]forged\n"
  - run: docanary verify
    exit: 1
    stderr: {has: [FAIL greets, STALE polite], lacks: The gate}
    stdout:
      has: ["It is {+very+} polite.", wiped, ": :error::forged", "## [group]forged", The gate does not hold.]
      lacks: ["\e", "[2J", "::error", "##["]
