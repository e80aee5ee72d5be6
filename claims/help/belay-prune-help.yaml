doc: belay-prune-help
claims:
  - id: help-belay-prune-applies
    text: Apply retention and the size cap to every project
    canaries: [checkpoint/auto-prune, checkpoint/cap, checkpoint/age-setting]
  - id: help-belay-prune-forget
    text: Drop every checkpoint of the project that is, or was, in this folder
    canaries: [checkpoint/forget]
  - id: help-belay-prune-repair
    text: Read the whole store, and drop the checkpoints that are damaged
    canaries: [checkpoint/damage]
