name: CI

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions: {}

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    name: Tests, lints and claims
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@8e8c483db84b4bee98b60c0593521ed34d9990e8 # v6
        with:
          persist-credentials: false
          fetch-depth: 0
      - name: Allow the user namespaces that confine the network
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Run every check
        run: bash .ci/run
      - name: Annotate the claims, and stop a downgrade
        id: docanary
        if: ${{ !cancelled() }}
        uses: ./ci/action # zizmor: ignore[self-repository] actionlint rejects the newer form
        with:
          program: target/debug/docanary
      - name: Keep the receipt and the report
        if: ${{ !cancelled() && steps.docanary.outputs.receipt }}
        uses: actions/upload-artifact@330a01c490aca151604b8cf639adc76d48f6c5d4 # v5
        with:
          name: docanary
          path: |
            ${{ steps.docanary.outputs.receipt }}
            ${{ steps.docanary.outputs.html }}
