doc: ../../docs/audits.md
claims:
  - id: belay-under-codex
    text: >-
      Once its hooks are trusted, a checkpoint precedes the real Codex's patch or command, a WIP commit follows its turn,
      and Codex does not run a tool that belay blocks.
    canaries: [belay/turn]
  - id: belay-missing
    text: If belay is missing, Codex runs the tool.
    canaries: [belay/missing]
  - id: profile-holds
    text: >-
      A profile holds against settings that ask for full access, more writable folders, the network, an automatic
      reviewer and an MCP server, and against an allow rule.
    canaries: [belay/settings, belay/other-lines]
