doc: belay-publish-help
claims:
  - id: help-publish-approved
    text: Show what would leave, and push the current branch once approved
    canaries: [publish/approval]
  - id: help-publish-approve
    text: Approve without a terminal, by the id of the head commit
    canaries: [publish/approval]
  - id: help-publish-pr
    text: Then open a pull request with gh
    canaries: [publish/pull-request]
