doc: belay-run-help
claims:
  - id: help-run-command
    text: Run a command in a task's folder, after a checkpoint and under the lock
    canaries: [run/command, lock/one-task]
  - id: help-run-unknown-name
    text: an unknown name starts one in place
    canaries: [run/command]
  - id: help-run-profile
    text: Apply the settings under belay.profile.PROFILE
    canaries: [run/profile-flags]
  - id: help-run-timeout
    text: End the command after this long, and exit 124
    canaries: [wip/interrupted, run/timeout]
