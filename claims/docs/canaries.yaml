doc: docs/canaries.md
claims:
  - id: lang-sample
    block: "# canaries/git/commit.yaml"
    canaries: [language/sample]
  - id: lang-order
    text: Steps run in order and stop at the first that fails.
    canaries: [language/run]
  - id: lang-invalid
    text: A canary with no steps, an unknown key or a key with no value is invalid.
    canaries: [language/invalid]
  - id: lang-name
    text: "`steps` | What to do and to check. Each may have a `name`, for reports and for `fails-at`."
    canaries: [language/name]
  - id: lang-setup
    text: "`setup` | Steps that come first. If one fails, the result is ERROR and not FAIL."
    canaries: [language/keys]
  - id: lang-fixture
    text: "`fixture` | What the [sandbox](sandbox.md) starts with: by default, an empty folder."
    canaries: [language/fixtures]
  - id: lang-env
    text: "`env` | Variables for every step."
    canaries: [language/keys]
  - id: lang-timeout
    text: "`timeout` | The limit for `setup` and `steps` together, with a unit, such as `50ms` or `5m`."
    canaries: [language/keys]
  - id: lang-needs
    text: "`needs`, `os` | Programs and systems without which it is NOT RUN."
    canaries: [language/keys]
  - id: lang-boundaries
    text: "`boundaries` | Any of `writes`, `network` and `processes`: where the sandbox lacks one, it is NOT RUN."
    canaries: [sandbox/absent, sandbox/absent-writes]
  - id: lang-optional
    text: "`optional` | The reason why a missing program or boundary does not fail the run, unless `--deny optional` is given."
    canaries: [verify/gaps, sandbox/absent]
  - id: lang-timeout-default
    text: The default timeout is 60s.
    not-run: it would add a minute to every run
  - id: lang-run
    text: "`run: SCRIPT` runs the script under `bash -euo pipefail`, and fails unless it exits 0."
    canaries: [language/run]
  - id: lang-list
    text: Given a list of scripts, it checks the exit code of each.
    canaries: [language/run]
  - id: lang-exit
    text: "`exit` | The code to expect: a number, or `nonzero`, which 126, 127 and signals do not satisfy."
    canaries: [language/run]
  - id: lang-streams
    text: "`stdout`, `stderr` | A [matcher](#matchers) for what the script printed there."
    canaries: [language/run]
  - id: lang-inputs
    text: "`stdin`, `in`, `env` | Its input, the folder to run in, and variables for this script."
    canaries: [language/run]
  - id: lang-save
    text: "`save: NAME` | Keeps the trimmed output as the variable `$NAME`, for later steps."
    canaries: [language/run]
  - id: lang-race
    text: "`race: N` releases N copies of its `run` at once, numbered in `$COPY`, and `exits: {0: 1, 3: 7}` says how many must end with each code."
    canaries: [language/background]
  - id: lang-todo
    text: "`todo: TEXT` always fails, and so marks a canary that is not finished."
    canaries: [language/run]
  - id: lang-matcher
    text: A string alone is short for `has`.
    canaries: [language/matchers]
  - id: lang-is
    text: "`is` | The whole text is this, with or without its last line end."
    canaries: [language/matchers]
  - id: lang-has
    text: "`has` | The text contains this, or each of a list."
    canaries: [language/matchers]
  - id: lang-lacks
    text: "`lacks` | The text does not contain this, or any of a list."
    canaries: [language/matchers]
  - id: lang-matches
    text: "`matches` | This regular expression, or each of a list, is found. `^` and `$` match at each line."
    canaries: [language/matchers]
  - id: lang-expand
    text: "`$NAME` and `${NAME}` are expanded in paths, counts, `is`, `has` and `lacks`."
    canaries: [language/matchers]
  - id: lang-step-env
    text: "Under `version: 2` a step's matchers also see the variables of its own `env`."
    canaries: [language/negative]
  - id: lang-paths
    text: A path is relative to the working folder, and `~` is the sandbox's home.
    canaries: [language/files]
  - id: lang-sizes
    text: "A size is a number of bytes, or has a unit: `2kB` is 2,000 bytes and `2KiB` is 2,048."
    canaries: [language/files]
  - id: lang-write
    text: "`write: {PATH: TEXT}` makes files. In place of TEXT it takes these keys:"
    canaries: [language/files]
  - id: lang-write-text
    text: "`text`, `template` | A file with this text. In a template, `$NAME` is expanded."
    canaries: [language/files]
  - id: lang-write-size
    text: "`size` | A file of this size."
    canaries: [language/files]
  - id: lang-write-link
    text: "`link`, `folder: true` | A symbolic link to this target, or an empty folder."
    canaries: [language/files]
  - id: lang-write-mode
    text: "`mode`, `age` | The permissions in octal, and the time since the last change, such as `3d`."
    canaries: [language/files]
  - id: lang-file
    text: "`file: PATH` checks that something is there."
    canaries: [language/files]
  - id: lang-file-text
    text: "`is`, `has`, `lacks`, `matches` | Its text, as a matcher does."
    canaries: [language/files]
  - id: lang-file-mode
    text: "`mode`, `link` | Its permissions, and the target of a symbolic link."
    canaries: [language/files]
  - id: lang-file-size
    text: "`max-bytes` | Its size, or the sum of all the files in a folder."
    canaries: [language/files]
  - id: lang-absent
    text: "`absent: true` | That nothing is there. The path may then be a pattern, such as `**/*.tmp`."
    canaries: [language/files]
  - id: lang-unchanged
    text: "`unchanged: [PATH]` runs the steps under `during`, and checks that these files and folders kept their names, bytes and modes."
    canaries: [language/files]
  - id: lang-git
    text: "`git: PATH` checks the repository there."
    canaries: [language/git]
  - id: lang-git-commits
    text: "`commits: {REV: N}` | How many commits a revision or a range has."
    canaries: [language/git]
  - id: lang-git-subjects
    text: "`subjects: {REV: MATCHER}` | The subject lines of those commits."
    canaries: [language/git]
  - id: lang-git-tree
    text: "`same-tree: [REV, REV]` | That the revisions have identical files."
    canaries: [language/git]
  - id: lang-git-state
    text: "`clean`, `branch`, `worktrees` | Whether all is committed, the branch that is checked out, and the number of working trees."
    canaries: [language/git]
  - id: lang-git-sets
    text: "`remotes`, `staged`, `changed: {REV: [PATH]}` | Exactly which remotes exist, which paths are staged, and which a commit changed."
    canaries: [language/git]
  - id: lang-holds
    text: "`holds: TEXT` | That some file in the history of a ref has this text."
    canaries: [language/git]
  - id: lang-start
    text: "`start: NAME` | Leaves its `run` in the background."
    canaries: [language/background]
  - id: lang-send
    text: "`send: NAME` | Writes its `line` to the process's input."
    canaries: [language/background]
  - id: lang-await
    text: "`await: NAME` | Waits for `stdout`, `stderr`, `file` or `port`, and fails if the process ends first. Text awaited twice on `stdout` must come twice."
    canaries: [language/background, sandbox/port]
  - id: lang-kill
    text: "`kill: NAME` | Sends `signal`, by default TERM, to its process group, or with `children: false` to it alone."
    canaries: [language/background]
  - id: lang-wait
    text: "`wait: NAME` | Closes its input, waits for its end, and checks `exit`, `stdout` and `stderr`."
    canaries: [language/background]
  - id: lang-crash
    text: "Without a `wait`, the way that a process ends fails the canary only if it is a crash: a signal such as SEGV or ABRT, or exit 126 or 127."
    canaries: [language/background]
  - id: lang-rest
    text: So when a check, `send` or `kill` comes straight after `start`, docanary first lets the process come to rest, which means that it has ended or waits for something. It does the same at the canary's end, and before it decides that some output lacks a text.
    canaries: [language/timing]
  - id: lang-serve
    text: "`serve: NAME` starts an HTTP server on loopback at `$NAME`, or adds `replies` to it."
    canaries: [language/serve]
  - id: lang-replies
    text: A request gets the first unused reply whose `when` fits its `method`, `path`, `headers` and `body`, or else 404.
    canaries: [language/serve]
  - id: lang-reply-keys
    text: "A reply has `status`, `headers`, `repeat: true` and one of `body`, `json` and `events`."
    canaries: [language/serve]
  - id: lang-requests
    text: "`requests: NAME` checks the `count` and `body` of the requests that fit `where`."
    canaries: [language/serve]
  - id: lang-header-case
    text: The case of a header's name does not matter.
    canaries: [language/serve]
  - id: lang-chat
    text: "A reply can play a model, with `chat: TEXT`, `tools: [{name, arguments}]` or both. The end of the request's path chooses the API: `/chat/completions` or `/responses` for OpenAI's, `/messages` for Anthropic's. The answer streams if the request asks, and reports one token in and one out. A tool that takes free text has `input: TEXT` in place of `arguments`."
    canaries: [language/serve, language/models]
  - id: lang-named-events
    text: "Under `version: 2`, `{event: NAME, data: DATA}` among `events` is a named event. At `/responses` and `/messages`, an event with a `type` is named after it."
    canaries: [language/models]
  - id: lang-sdks
    text: "`ci/sdks.sh` tries these replies on OpenAI's and Anthropic's Python SDKs."
    not-inspected: a check of its own, which `.ci/run` calls
  - id: lang-for-all
    text: "`for-all: {n: {int: [1, 8]}}` runs the canary on several values of `$N`, and shrinks a failure to the simplest one."
    canaries: [language/for-all]
  - id: lang-generators
    text: "The other generators are `{choice: [a, b]}`, `file-name` and `file-content`."
    canaries: [language/for-all]
  - id: lang-cases
    text: Unless `cases` says otherwise, there are {cases} cases.
    values: [cases]
    canaries: [language/cases]
  - id: lang-fixture-sample
    block: "# fixtures/started.yaml"
    canaries: [language/fixture-sample]
  - id: lang-folder-fixture
    text: A folder under `fixtures/` becomes one commit.
    canaries: [language/fixtures]
  - id: lang-shared-setup
    text: A fixture's `needs`, `env` and `setup` come before those of each canary that uses it.
    canaries: [language/fixtures]
  - id: lang-shared-limits
    text: Its `boundaries` add to theirs, and its `timeout` holds for those that set none.
    canaries: [language/fixtures, sandbox/absent]
  - id: lang-shared-optional
    text: Its `optional` excuses its own `needs`, and not theirs.
    canaries: [language/fixtures]
  - id: lang-empty-variable
    text: "`absent` fails if its path starts with an empty variable, and so does `lacks` if its text is one."
    canaries: [language/negative]
  - id: lang-unread-request
    text: "`count: 0` fails if the server got something that it could not read, such as TLS or a compressed body to search."
    canaries: [language/serve]
  - id: lang-unset
    text: "A variable that nothing sets gets a warning under `lacks` and `absent`. Under `version: 2` the canary is then ERROR."
    canaries: [language/negative, language/invalid]
  - id: lang-colours
    text: "Under `version: 2`, `lacks` also finds a text that has colour codes within it."
    canaries: [language/negative]
  - id: lang-false-start
    text: "Under `version: 2`, a missing file or command, an unset variable or a syntax error in the script is not the failure that `exit` expects. If it is what you mean, check `stderr` too."
    canaries: [language/negative]
  - id: lang-missing-command
    text: "Under `version: 2`, a `run` step fails if bash did not find one of its commands, or `grep` its file, even after `!` or in a condition."
    canaries: [language/negative]
  - id: lang-long
    text: Past {held} MiB, `is` and `matches` fail and say why, while `has` and `lacks` read on.
    values: [held]
    canaries: [language/long-output]
  - id: lang-race-limit
    text: A race has at most {most} copies.
    values: [most]
    canaries: [language/race-limit]
  - id: lang-crlf
    text: "`$` does not match before a carriage return. The failure says when that is the cause."
    canaries: [language/matchers]
  - id: lang-absent-variable
    text: In a pattern under `absent`, a variable is a plain name even if it holds `*`, unless it is a value from the document.
    canaries: [language/files]
  - id: lang-rest-limit
    text: A process that keeps working is not waited for beyond half a second of processor time. One that sleeps is at rest, so use `await` for what it does later.
    canaries: [language/timing]
prose:
  - A canary is a YAML file under `canaries/` that runs the real program in a throwaway folder and checks what it did. This page is the reference. To start from a working canary, see [Recipes](recipes.md).
  - Key | Means
  - "`for-all`, `cases` | See [Generated values](#generated-values)."
  - "`subjects`, `controls`, `uncontrolled` | See [Controls](controls.md)."
  - See also [slips in a script](scripts.md).
  - Key beside `run` | Means
  - "`tty: true` | See [Terminals and ports](sandbox.md#terminals-and-ports)."
  - A matcher says what some text has to be like.
  - Key | Holds if
  - Key under a path | Makes
  - Key beside `file` | Checks
  - To see what a program attempts anywhere, use [`observe`](observe.md).
  - Key beside `git` | Checks
  - Step | Does
  - A verdict should not depend on which process is quicker.
  - A fixture is a starting point that canaries share.
  - A check that something does not happen can hold for the wrong reason. docanary closes the ways that it knows of.
