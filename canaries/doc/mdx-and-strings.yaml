fixture: doc-reader
subjects: [docanary]
steps:
  - write:
      a.mdx: "import A from 'a'\nexport const b = 1\n\n{/* Hidden. */} It never writes.\n"
      a.json: '{"key": {"list": ["It never writes."]}, "two": ["It never", "writes."]}'
      a.yaml: "some key: It never writes.\n"
  - run: |
      . ./claim.sh
      binds a.mdx 'It never writes.'
      binds a.yaml 'It never writes.'
      misses a.yaml 'some key'
  - name: each string stands alone
    run: . ./claim.sh; check_claim a.json 'It never writes.'
    exit: 1
    stdout: {has: UNCLAIMED, lacks: STALE}
