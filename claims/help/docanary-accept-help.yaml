doc: docanary-accept-help
claims:
  - id: help-accept-rebinds
    text: Rebind stale claims to their reworded text, and show the difference
    canaries: [claim/accept]
  - id: help-accept-all
    text: Rebind every stale claim
    canaries: [claim/accept]
  - id: help-accept-prune
    text: Remove the prose and the not-inspected claims whose text is gone
    canaries: [claim/accept]
