name: Release checks

on:
  push:
    tags: ["v*"]

permissions: {}

concurrency:
  group: release-${{ github.ref }}

jobs:
  release:
    name: Install, verify and attest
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
      - name: Install from git and from the crates
        run: ci/install-check.sh
      - name: Build the binaries
        run: cargo install --locked --root target/dist --path harness && cargo install --locked --root target/dist --path flows
      - name: Verify those very binaries
        uses: ./ci/action # zizmor: ignore[self-repository] actionlint rejects the newer form
        with:
          program: target/dist/bin/docanary
          args: >-
            --release
            --subject docanary=target/dist/bin/docanary
            --subject belay=target/dist/bin/belay
            --report in-toto=target/dist/statement.json
            --report html=target/dist/report.html
      - name: Keep them with their statement
        uses: actions/upload-artifact@330a01c490aca151604b8cf639adc76d48f6c5d4 # v5
        with:
          name: release
          path: target/dist
