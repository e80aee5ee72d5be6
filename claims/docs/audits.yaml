doc: docs/audits.md
claims:
  - id: audits-method
    text: >-
      Each installs a pinned release, binds sentences of its files and `--help` by `digest`, and runs it against a
      scripted model with no network but loopback.
    not-run: &audits only ci/audits.sh shows this, and it installs the tools and takes minutes
  - id: audits-counts
    table: {tool: Tool, run: Claims run, pass: PASS, known: KNOWN}
    not-run: *audits
  - id: audits-divergences
    table: {tool: Tool, claim: Claim, what: What happens, loses: Can lose work}
    not-run: *audits
  - id: audits-growth-cause
    text: >-
      The cap never drops a project's last snapshot, and only the sweep, which that setting turns off, or a manual
      `prune` removes a project. So about 8 MB of distinct files in each is enough.
    not-run: *audits
  - id: audits-growth-experiment
    text: >-
      `cap-spares-last` shows it in small: four projects of 1 MiB hold 4 MiB under a cap of 1, even once their folders
      are gone. With `auto_prune: true`, the next start frees it.
    not-run: *audits
  - id: audits-belay
    text: >-
      With `belay hook install hermes` and `belay.autoWip`, a checkpoint precedes the real Hermes's edit, a WIP commit
      follows its turn, an interrupted turn makes none, and `belay rollback` restores the files.
    not-run: *audits
  - id: audits-timing
    text: Both checkpoint one tree of 10,000 files, in turn.
    not-run: *audits
  - id: audits-times
    table: {checkpoint: Checkpoint, belay: belay, hermes: Hermes, ratio: Ratio}
    not-run: *audits
  - id: audits-timed-span
    text: belay's times include starting its process, and Hermes's leave out starting Python.
    not-run: *audits
  - id: audits-observed
    text: >-
      The audits observe what Hermes and aider try to reach and to write. A scripted server plays the analytics host, and
      another plays a proxy that refuses every request.
    not-run: *audits
  - id: audits-connections
    table: {tool: Tool, analytics: Analytics, update: Update check, leaves: Leaves in the project}
    not-run: *audits
  - id: audits-codex-hooks
    text: >-
      Once its hooks are trusted, a checkpoint precedes the real Codex's patch or command, a WIP commit follows its turn,
      and Codex does not run a tool that belay blocks. If belay is missing, Codex runs the tool.
    not-run: *audits
  - id: audits-codex-profile
    text: >-
      A profile holds against settings that ask for full access, more writable folders, the network, an automatic
      reviewer and an MCP server, and against an allow rule.
    not-run: *audits
  - id: audits-hermes-worktree
    text: Under `-w`, the checkpoint is of the worktree.
    not-run: *audits
  - id: audits-hermes-gateway
    text: Under the gateway it is of the project, and Hermes's keys stay out of the store.
    not-run: *audits
  - id: audits-hermes-home
    text: Started in the home folder, Hermes can edit a project's file, and does not run a command that belay blocks.
    not-run: *audits
  - id: audits-hermes-profile
    text: The hooks run under Hermes's active profile.
    not-run: *audits
  - id: audits-hermes-confined
    text: A profile's `tools` and `confine` hold.
    not-run: *audits
  - id: audits-hermes-fails-open
    text: If belay is missing, Hermes runs the tool in spite of `fail_closed`.
    not-run: *audits
prose:
  - "`audits/` holds docanary projects for three tools that others wrote."
