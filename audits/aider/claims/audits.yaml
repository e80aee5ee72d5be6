doc: ../../docs/audits.md
claims:
  - id: analytics-seen
    text: Only once you agree, and with none of the prompt or code
    canaries: [privacy/declined, privacy/accepted]
  - id: update-check-seen
    text: Asks PyPI unless `--no-check-update` is given
    canaries: [privacy/update-check]
  - id: files-seen
    text: Two history files that hold your prompts, and a line in `.gitignore`
    canaries: [privacy/files-left]
