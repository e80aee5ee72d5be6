fixture: report-project
subjects: [docanary]
steps:
  - run: for k in 1 2; do docanary verify --allow not-run --shard $k/2 --receipt ../$k.json; done
  - {run: docanary merge ../2.json ../1.json, stdout: {has: ['"ok": true', '"complete": true']}}
  - {run: docanary merge ../1.json, exit: 1, stdout: {matches: '"polite",\s*"status": "NOT RUN"'}}
  - {run: docanary verify --shard 2/2 --receipt ../flags.json}
  - {run: docanary merge ../1.json ../flags.json, exit: 2, stderr: flags}
  - run: chmod -x bin/broken && docanary verify --allow not-run --shard 2/2 --receipt ../edited.json && chmod +x bin/broken
  - {run: docanary merge ../1.json ../edited.json, exit: 2, stderr: uncommitted changes}
  - run: git commit -q --allow-empty -m next && docanary verify --allow not-run --shard 2/2 --receipt ../commit.json
  - {run: docanary merge ../1.json ../commit.json, exit: 2, stderr: differ in the commit}
  - run: cp bin/greet ../rebuilt && echo '# again' >> ../rebuilt
  - run: docanary verify --shard 2/2 --subject greet=../rebuilt --receipt ../subject.json
  - {run: docanary merge ../1.json ../subject.json, exit: 2, stderr: the subject greet}
  - run: echo >> README.md && docanary verify --shard 2/2 --receipt ../document.json
  - {run: docanary merge ../1.json ../document.json, exit: 2, stderr: the document README.md}
