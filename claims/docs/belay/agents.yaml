doc: docs/belay/agents.md
claims:
  - id: profile-restricts
    text: Under any profile, `claude` gets `--restricted` and `codex` gets `--sandbox`.
    canaries: [run/profile-flags]
  - id: profile-mistakes
    text: A missing profile, an unknown key, or an agent flag such as `--dangerously-skip-permissions` is a usage error.
    canaries: [run/profile-refusals]
  - id: profile-real-agents
    text: It is tried only on a stand-in that records its arguments, so whether it obeys these flags, or a hook's refusal, is not tested.
    not-run: no audit runs Claude Code
  - id: profile-tools
    text: "`claude` gets the list as `--tools`, with `--strict-mcp-config`, and `hermes` gets it as `--toolsets`."
    canaries: [run/profile-flags]
  - id: profile-tools-codex
    text: "`codex` gets the `read-only` sandbox if no listed tool writes, and otherwise `workspace-write`."
    canaries: [run/profile-flags]
  - id: profile-approve-writes
    text: "`claude` gets `--permission-mode default` in place of `acceptEdits`, and `codex` gets `--sandbox read-only --ask-for-approval on-request`."
    canaries: [run/profile-flags]
  - id: profile-approve-other
    text: Any other command, `codex exec` included, cannot be made to ask, so with no terminal at which to approve the whole run it is refused with `not-approved`.
    canaries: [run/profile-refusals]
  - id: profile-confine
    text: On Linux, Landlock limits the command's writes to the task's folder, a temporary folder of its own, and each path in the profile's `writable` key.
    canaries: [run/confined]
  - id: profile-confine-git
    text: In a worktree, that rules out `git add`.
    canaries: [run/confined]
  - id: profile-confine-hooks
    text: belay's hooks block every write until `$BELAY_HOME` is listed as `writable`.
    canaries: [run/confined-hooks]
  - id: profile-confine-or-refuse
    text: Where Landlock cannot be enforced, the command is not started.
    canaries: [run/unenforceable]
  - id: profile-confine-agents
    text: "`codex` is left to its own sandbox, and so is `claude` unless its tools include one such as `Bash`."
    canaries: [run/agents-confined]
  - id: profile-checkpoints
    text: By default `claude` also gets belay's hooks through `--settings`.
    canaries: [run/profile-flags]
  - id: profile-no-checkpoints
    text: With `false` it does not, and `run` takes no checkpoint.
    canaries: [run/profile-refusals]
  - id: hook-install
    text: "`belay hook install AGENT` adds belay's hooks to the agent's settings, and `belay hook uninstall AGENT` takes them out."
    canaries: [hook/install]
  - id: hook-install-keeps-settings
    text: Both keep your other settings and are safe to repeat.
    canaries: [hook/install]
  - id: hook-checkpoints
    text: The hooks take a checkpoint before every write, patch or shell command, and before any tool that belay does not know.
    canaries: [hook/checkpoint]
  - id: hook-blocks
    text: If it cannot be taken, they answer that the tool is blocked.
    canaries: [hook/block]
  - id: hook-auto-wip
    text: With `belay.autoWip`, which is off by default, a completed turn ends in a WIP commit of only the paths that changed during the agent's tool calls.
    canaries: [hook/auto-wip]
  - id: hook-auto-wip-guarded
    text: The guards apply.
    canaries: [hook/auto-wip]
  - id: hook-interrupted-turn
    text: An interrupted turn commits nothing, and its paths wait for the next completed one.
    canaries: [hook/auto-wip]
  - id: hook-approval
    text: Codex and Hermes skip a hook that you have not approved, so start the agent once at a terminal and approve belay's hooks there.
    not-run: it takes the real agents, and the audits show it in hooks-need-trust and hooks-one-shot
  - id: hook-fails-open
    text: An agent runs the tool anyway if belay itself is missing or too slow.
    not-run: it takes the real agents, and the audits show a missing belay in belay-missing
  - id: hook-fail-closed
    text: Against that, Hermes's hook is installed with `fail_closed`
    canaries: [hook/install]
  - id: hook-fail-closed-unknown
    text: which Hermes 0.19.0 does not know yet.
    not-run: it takes the real Hermes, and its audit shows it in belay-missing
  - id: hook-files
    table: {program: Program, file: Hooks are installed in}
    canaries: [hook/settings-file]
  - id: hook-install-follows
    text: They follow `CLAUDE_CONFIG_DIR`, `CODEX_HOME`, `HERMES_HOME` and Hermes's active profile.
    canaries: [hook/other-homes]
  - id: hook-readers
    text: A tool that is known to write nothing is never blocked.
    canaries: [hook/block]
  - id: hook-tree-of-edit
    text: An edit gets a checkpoint of the repository that holds each file it names, through `~` and links, wherever the agent was started.
    canaries: [hook/trees]
  - id: hook-tree-of-command
    text: Any other tool gets one of the agent's working folder, which for Hermes is `TERMINAL_CWD`.
    canaries: [hook/trees, hook/checkpoint]
  - id: hook-spares-keys
    text: If that folder is no repository and holds the agent's own settings and keys, as a home folder does, the tool is blocked.
    canaries: [hook/trees]
  - id: hook-reads-no-command
    text: belay does not read a shell command, so it cannot know that a `cd` or a path in one leads to another project.
    canaries: [hook/trees]
  - id: profile-confine-creates
    text: A `writable` path that does not exist yet is created as a folder.
    canaries: [run/confined-state]
  - id: profile-confine-state
    text: Shared memory and a known agent's own state folder stay writable too.
    canaries: [run/confined-state]
  - id: profile-allow
    text: "A profile holds or the run is refused. These are usage errors, unless the profile's `allow` key lists the name that the error gives:"
    canaries: [run/profile-allow]
  - id: profile-refuses-overrides
    text: A flag, subcommand or variable that switches off hooks, widens the sandbox or outlives the task's lock.
    canaries: [run/profile-allow]
  - id: profile-refuses-unknown
    text: A flag that belay does not know, since agents gain flags faster than belay learns them.
    canaries: [run/profile-allow]
  - id: profile-refuses-settings
    text: A Codex `-c` setting, other than those for the model, its instructions and the display.
    canaries: [run/profile-allow]
  - id: profile-refuses-rules
    text: A Codex rule that lets a command out of the sandbox, where belay cannot have it ignored.
    canaries: [run/profile-allow]
  - id: profile-codex-settings
    text: belay overrides what Codex's own settings say about writable folders, the network and who approves.
    canaries: [run/codex-settings]
  - id: profile-codex-servers
    text: If the profile limits writes, it also turns off Codex's plugins and MCP servers, which run outside the sandbox.
    canaries: [run/codex-settings]
  - id: agents-by-name
    text: belay knows three coding agents, by the file name of their program.
    canaries: [run/profile-flags]
prose:
  - The audits run belay under Codex 0.177.3 and Hermes 0.19.0, and older ones may lack a flag that belay passes.
  - Claude Code has `--restricted` from 2.1.248.
  - A profile is a group of git settings for `belay run --profile`.
