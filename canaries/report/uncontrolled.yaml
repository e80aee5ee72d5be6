fixture: greeter
subjects: [docanary]
steps:
  - run: docanary verify --report badge=../green
  - {file: ../green, has: "#1a7f37", lacks: uncontrolled}
  - run: docanary verify --no-controls --report={markdown=../m,html=../h,junit=../j,sarif=../s,github=../g,github-summary=../gs,in-toto=../i,badge=../b}
  - run: for report in m h j s g gs i b; do grep -qE '(\(|\*\*|1 )uncontrolled' ../$report; done
  - {file: ../b, lacks: "#1a7f37"}
