doc: belay-hook-help
claims:
  - id: help-hook-checkpoint
    text: Take a checkpoint before each of an agent's writes and shell commands
    canaries: [hook/checkpoint]
  - id: help-hook-install
    text: Add the hooks to an agent's settings
    canaries: [hook/install]
  - id: help-hook-uninstall
    text: Take the hooks out of an agent's settings
    canaries: [hook/install]
