doc: docs/canaries.md
claims:
  - id: lang-order
    text: Steps run in order and stop at the first that fails.
    canaries: [language/run]
  - id: lang-invalid
    text: A canary with no steps, an unknown key or a key with no value is invalid.
    canaries: [language/invalid]
  - id: lang-fixture
    text: "What the [sandbox](sandbox.md) starts with: by default, an empty folder."
    canaries: [language/fixtures]
  - id: lang-needs
    text: Programs and systems without which it is NOT RUN.
    canaries: [language/keys]
  - id: lang-boundaries
    text: "Any of `writes`, `network` and `processes`: where the sandbox lacks one, it is NOT RUN."
    canaries: [sandbox/absent]
  - id: lang-optional
    text: A reason that lets the gate hold when one of its `needs` is missing, unless `--deny optional` is given.
    canaries: [verify/gaps]
  - id: lang-optional-boundary
    text: The same goes for `boundaries`.
    canaries: [sandbox/absent]
  - id: lang-timeout
    text: The limit for `setup` and `steps` together.
    canaries: [language/keys]
  - id: lang-timeout-default
    text: The default is 60s.
    not-run: it would add a minute to every run
  - id: lang-env
    text: Variables for every step.
    canaries: [language/keys]
  - id: lang-setup
    text: Steps whose failure is ERROR, not FAIL.
    canaries: [language/keys]
  - id: lang-for-all
    text: "Runs it on generated values and shrinks a failure: `{n: {int: [1, 8]}}` sets `$N`."
    canaries: [language/for-all]
  - id: lang-generators
    text: "The other generators are `{choice: [a, b]}`, `file-name` and `file-content`."
    canaries: [language/for-all]
  - id: lang-cases
    text: Unless `cases` says otherwise, there are {cases} cases.
    values: [cases]
    canaries: [language/cases]
  - id: lang-run
    text: Runs `bash -euo pipefail`, and takes `stdout`, `stderr`, `stdin`, `in` and `env`.
    canaries: [language/run]
  - id: lang-exit
    text: "`exit` is 0 by default, a number, or `nonzero`, which 126, 127 and signals do not satisfy."
    canaries: [language/run]
  - id: lang-save
    text: "`save: NAME` keeps the trimmed output as a variable."
    canaries: [language/run]
  - id: lang-list
    text: In a list of scripts, each one's exit is checked.
    canaries: [language/run]
  - id: lang-write
    text: In place of TEXT, one of `text`, `template`, `size`, `link` and `folder`, with `mode` and `age`.
    canaries: [language/files]
  - id: lang-file
    text: "Checks that it exists, or `absent: true`; also a matcher's keys, `mode`, `link` and `max-bytes`, which sums a folder."
    canaries: [language/files]
  - id: lang-git
    text: Checks `commits` and `subjects` by revision or range, `same-tree`, `clean`, `branch` and `worktrees`.
    canaries: [language/git]
  - id: lang-git-sets
    text: "`remotes`, `staged` and `changed: {REV: [PATH]}` are exact sets."
    canaries: [language/git]
  - id: lang-holds
    text: "`holds: TEXT` finds it in a blob that a ref reaches."
    canaries: [language/git]
  - id: lang-unchanged
    text: Checks names, bytes and modes across the steps under `during`.
    canaries: [language/files]
  - id: lang-start
    text: "Leaves its `run` in the background, for `send: NAME` with `line`, and `wait: NAME`, which closes its input and takes `exit`. Without a `wait`, only a crash by a signal such as SEGV or ABRT, or exit 126 or 127, fails the canary."
    canaries: [language/background]
  - id: lang-await
    text: Waits for `stdout`, `stderr` or `file`, and fails if the process ends first.
    canaries: [language/background]
  - id: lang-await-twice
    text: Text awaited twice on `stdout` must come twice.
    canaries: [language/background]
  - id: lang-kill
    text: "Sends `signal`, by default TERM, to its process group, or with `children: false` to it alone."
    canaries: [language/background]
  - id: lang-race
    text: "Releases N copies of `run`, numbered in `$COPY`; `exits: {0: 1, 3: 7}` counts the results."
    canaries: [language/background]
  - id: lang-race-limit
    text: N is at most {most}.
    values: [most]
    canaries: [language/race-limit]
  - id: lang-serve
    text: Starts an HTTP server on loopback at `$NAME`, or adds `replies` to it.
    canaries: [language/serve]
  - id: lang-requests
    text: Checks the `count` and `body` of the requests that fit `where`.
    canaries: [language/serve]
  - id: lang-todo
    text: Always fails.
    canaries: [language/run]
  - id: lang-slips
    text: A script whose lines YAML joins gets a warning, as does a misspelt `$NAME` under `lacks` or `absent`.
    canaries: [language/invalid]
  - id: lang-matcher
    text: A matcher is a string that the text has, or any of `is`, `has`, `lacks` and `matches`, the last three with lists too.
    canaries: [language/matchers]
  - id: lang-is
    text: "`is` may leave out the last line end, and `^` and `$` match at each line."
    canaries: [language/matchers]
  - id: lang-expand
    text: "`$NAME` is expanded in paths, counts, `is`, `has` and `lacks`."
    canaries: [language/matchers]
  - id: lang-long
    text: Past {held} MiB, `is` and `matches` fail and say why, while `has` and `lacks` read on.
    values: [held]
    canaries: [language/long-output]
  - id: lang-replies
    text: A request gets the first unused reply whose `when` fits its `method`, `path`, `headers` and `body`, or else 404.
    canaries: [language/serve]
  - id: lang-reply-keys
    text: "A reply has `status`, `headers`, `repeat: true` and one of `body`, `json` and `events`."
    canaries: [language/serve]
  - id: lang-chat
    text: >-
      Or it plays a model, with `chat: TEXT`, `tools: [{name, arguments}]` or both. The end of the request's path chooses the
      API: `/chat/completions` or `/responses` for OpenAI's, `/messages` for Anthropic's. The answer streams if the request
      asks, and reports one token in and one out. A tool that takes free text has `input: TEXT` in place of `arguments`.
    canaries: [language/serve, language/models]
  - id: lang-named-events
    text: >-
      Under `version: 2`, `{event: NAME, data: DATA}` among `events` is a named event. At `/responses` and `/messages`, an
      event with a `type` is named after it.
    canaries: [language/models]
  - id: lang-sdks
    text: "`ci/sdks.sh` tries these replies on OpenAI's and Anthropic's Python SDKs."
    not-inspected: a check of its own, which `.ci/run` calls
  - id: lang-folder-fixture
    text: A folder under `fixtures/` becomes one commit.
    canaries: [language/fixtures]
  - id: lang-shared-setup
    text: A fixture's `needs`, `env` and `setup` come before those of each canary that uses it.
    canaries: [language/fixtures]
  - id: lang-shared-limits
    text: Its `boundaries` add to theirs, and its `timeout` holds for those that set none.
    canaries: [language/fixtures, sandbox/absent]
  - id: lang-sample
    block: "# canaries/git/commit.yaml"
    canaries: [language/sample]
  - id: lang-fixture-sample
    block: "# fixtures/started.yaml"
    canaries: [language/fixture-sample]
prose:
  - See also [slips in a script](scripts.md).
  - Key
  - Means
  - "`fixture`"
  - "`needs`, `os`"
  - "`boundaries`"
  - "`optional`"
  - "`timeout`"
  - "`env`"
  - "`setup`"
  - "`for-all`, `cases`"
  - "`subjects`, `controls`, `uncontrolled`"
  - See [Controls](controls.md).
  - Step
  - Does
  - "`run: SCRIPT`"
  - "`write: {PATH: TEXT}`"
  - "`file: PATH`"
  - "`git: PATH`"
  - "`unchanged: [PATH]`"
  - "`start: NAME`"
  - "`await: NAME`"
  - "`kill: NAME`"
  - "`race: N`"
  - "`serve: NAME`"
  - "`requests: NAME`"
  - "`todo: TEXT`"
  - {text: "Key | Means", beside: lang-fixture}
  - {text: "fixture | What the sandbox starts with: by default, an empty folder.", beside: lang-fixture}
  - {text: "needs, os | Programs and systems without which it is NOT RUN.", beside: lang-needs}
  - {text: "boundaries | Any of writes, network and processes: where the sandbox lacks one, it is NOT RUN.", beside: lang-boundaries}
  - {text: "optional | A reason that lets the gate hold when one of its needs is missing, unless --deny optional is given. The same goes for boundaries.", beside: lang-optional}
  - {text: "timeout | The limit for setup and steps together. The default is 60s.", beside: lang-timeout}
  - {text: "env | Variables for every step.", beside: lang-env}
  - {text: "setup | Steps whose failure is ERROR, not FAIL.", beside: lang-setup}
  - {text: 'for-all, cases | Runs it on generated values and shrinks a failure: {n: {int: \[1, 8]}} sets $N. The other generators are {choice: \[a, b]}, file-name and file-content. Unless cases says otherwise, there are ... cases.', beside: lang-for-all}
  - {text: "Step | Does", beside: lang-run}
  - {text: "run: SCRIPT | Runs bash -euo pipefail, and takes stdout, stderr, stdin, in and env. exit is 0 by default, a number, or nonzero, which 126, 127 and signals do not satisfy. save: NAME keeps the trimmed output as a variable. In a list of scripts, each one's exit is checked.", beside: lang-run}
  - {text: "write: {PATH: TEXT} | In place of TEXT, one of text, template, size, link and folder, with mode and age.", beside: lang-write}
  - {text: "file: PATH | Checks that it exists, or absent: true; also a matcher's keys, mode, link and max-bytes, which sums a folder.", beside: lang-file}
  - {text: 'git: PATH | Checks commits and subjects by revision or range, same-tree, clean, branch and worktrees. remotes, staged and changed: {REV: \[PATH]} are exact sets. holds: TEXT finds it in a blob that a ref reaches.', beside: lang-git}
  - {text: 'unchanged: \[PATH] | Checks names, bytes and modes across the steps under during.', beside: lang-unchanged}
  - {text: "start: NAME | Leaves its run in the background, for send: NAME with line, and wait: NAME, which closes its input and takes exit. Without a wait, only a crash by a signal such as SEGV or ABRT, or exit 126 or 127, fails the canary.", beside: lang-start}
  - {text: "await: NAME | Waits for stdout, stderr or file, and fails if the process ends first. Text awaited twice on stdout must come twice.", beside: lang-await}
  - {text: "kill: NAME | Sends signal, by default TERM, to its process group, or with children: false to it alone.", beside: lang-kill}
  - {text: "race: N | Releases N copies of run, numbered in $COPY; exits: {0: 1, 3: 7} counts the results. N is at most ....", beside: lang-race}
  - {text: "serve: NAME | Starts an HTTP server on loopback at $NAME, or adds replies to it.", beside: lang-serve}
  - {text: "requests: NAME | Checks the count and body of the requests that fit where.", beside: lang-requests}
  - {text: "todo: TEXT | Always fails.", beside: lang-todo}
