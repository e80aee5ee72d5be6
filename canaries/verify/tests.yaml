fixture: greeter
subjects: [docanary]
steps:
  - write:
      docanary.yaml: "extractor: off\n"
      README.md: "One.\n"
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: named, text: One., tests: [a, c.a, "c::a", "lid[cold]", "TestLid::shuts"]}
          - {id: cases, text: One., tests: [lid]}
          - {id: misspelt, text: One., tests: [kettle_boil]}
          - {id: retried, text: One., tests: [again]}
          - {id: skipped, text: One., tests: [later]}
          - {id: unknown, text: One., tests: [odd]}
          - {id: todo, text: One., tests: [planned]}
      out/jest.xml: <testsuite tests="0"><testcase classname=" planned" name=" planned" time="0"/></testsuite>
      out/junit.xml: |
        <testsuite>
          <testcase classname="c" name="a"/><testcase name="kettle_boils"/>
          <testcase classname="tests.lid.TestLid" name="shuts"/>
          <testcase name="lid[cold]"/><testcase name="lid[hot]"><failure/></testcase>
          <testcase name="again"><flakyFailure/></testcase>
          <testcase name="later"><skipped/></testcase><testcase name="odd" status="pending"/>
        </testsuite>
  - run:
      - docanary verify --junit out/junit.xml --junit out/jest.xml
      - docanary verify --junit out
      - docanary verify --junit 'out/*.xml'
    exit: 1
    stdout: {has: [kettle_boils, may be a todo, "rerun: docanary verify cases --junit out/junit.xml"]}
    stderr: {has: [PASS named, FAIL cases, NOT RUN misspelt, FAIL retried, NOT RUN skipped, NOT RUN unknown, NOT RUN todo]}
  - {file: .docanary/receipt.json, has: '"uncontrolled"'}
  - run: |
      for file in out/*; do
        digest=$(sha256sum "$file" 2>/dev/null || shasum -a 256 "$file")
        grep "${digest%% *}" .docanary/receipt.json
      done
