doc: docanary-new-help
claims:
  - id: help-new-starts
    text: Bind a claim to a new canary, which fails until it is filled in
    canaries: [claim/new]
  - id: help-new-canary
    text: The canary's path under canaries/, without the extension. The default is the id
    canaries: [claim/new, claim/upkeep]
