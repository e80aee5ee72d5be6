doc: .venv/site/aider/website/docs/more/analytics.md
claims:
  - id: analytics-opt-in
    digest: {words: 9, sha256: 9132ee402b7dd61ba68ddc362903efa092316f77a5da9da810812ec7940c5700}
    canaries: [privacy/declined, privacy/accepted]
  - id: analytics-hold-no-code
    digest: {words: 15, sha256: 764a2ec2c5d5f8758509595dabf60594d0936eede1e1c6e69e5480bb8cb3ff09}
    canaries: [privacy/accepted]
  - id: analytics-off-for-a-session
    digest: {words: 9, sha256: 0c88ff35620cfbcaf73f12786924394bfaba446b1d66afa847f8d2ad56a055e9}
    canaries: [privacy/off-for-a-session]
  - id: analytics-off-for-ever
    digest: {words: 14, sha256: d9bc607439d8d17e780b856b9051b0a28f15d489a1b0370b3cb7664cb111dd14}
    canaries: [privacy/off-for-ever]
  - id: analytics-no-is-final
    digest: {words: 9, sha256: 731e76e6aeb660d7100e118661ba097c6b677aaeb5a1a756bc5dadcc77202734}
    canaries: [privacy/declined]
