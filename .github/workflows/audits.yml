name: Audits

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions: {}

concurrency:
  group: audits

jobs:
  audit:
    name: Codex, Hermes Agent and aider against their documents
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@8e8c483db84b4bee98b60c0593521ed34d9990e8 # v6
        with:
          persist-credentials: false
      - name: Allow the user namespaces that confine the network
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Run the audits
        run: ci/audits.sh
      - name: Keep the receipts
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@330a01c490aca151604b8cf639adc76d48f6c5d4 # v5
        with:
          name: audits
          path: audits/*/.docanary/receipt.json
          include-hidden-files: true
