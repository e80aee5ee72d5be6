doc: docs/belay/agents.md
claims:
  - id: profile-restricts
    text: Under any profile, `claude` gets `--restricted` and `codex` gets `--sandbox`.
    canaries: [run/profile-flags]
  - id: profile-mistakes
    text: A missing profile, an unknown key, or an agent flag such as `--dangerously-skip-permissions` is a usage error.
    canaries: [run/profile-refusals]
  - id: profile-real-agents
    text: Whether the real Claude Code, Codex and Hermes obey them, or a hook's refusal, is not tested.
    not-run: the agents are not installed with this project, and Claude Code and Codex need an account and the network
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
    text: Any other command cannot be made to ask, so with no terminal at which to approve the whole run it is refused with `not-approved`.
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
    text: "`belay hook install AGENT` adds belay's hooks to `~/.claude/settings.json` or `~/.hermes/config.yaml`, and `belay hook uninstall AGENT` takes them out."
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
  - id: hook-hermes-approval
    text: "Hermes asks you to approve new hooks, and `hermes -z` skips those that were never approved."
    not-run: it takes the real Hermes, and the audit's claim hooks-one-shot shows the skipping
prose:
  - A profile is a group of git settings for `belay run --profile`.
  - These flags are tested on stand-ins that record their arguments.
