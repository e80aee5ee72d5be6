doc: SECURITY.md
claims:
  - {id: readable, kind: absent, text: A copy is readable by anyone., not-inspected: no canary yet}
