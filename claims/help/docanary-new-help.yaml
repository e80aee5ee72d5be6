doc: docanary-new-help
claims:
  - id: help-new-starts
    text: Starts a canary for a claim and binds the claim to it. It fails until it is filled in
    canaries: [claim/new]
  - id: help-new-canary
    text: The canary's path under canaries/, without the extension. The default is the id
    canaries: [claim/new, claim/upkeep]
