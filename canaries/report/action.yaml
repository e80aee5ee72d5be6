# The action's script in a shallow clone, with the variables that a runner would set.
fixture: report-project
env: {INPUT_PROGRAM: docanary, RUNNER_TEMP: .., GITHUB_OUTPUT: ../output, GITHUB_STEP_SUMMARY: ../summary}
subjects: [docanary]
setup:
  - {run: git rev-parse HEAD, save: BASE}
  - run: |
      sed -i.old '/polite/s/canaries: .greet./not-inspected: too hard/' claims/readme.yaml
      git commit -qam 'give up on a claim'
      git clone -q --depth 1 "file://$PWD" ../clone
      git branch merged "$(git commit-tree -p "$BASE" -p HEAD -m merge 'HEAD^{tree}')"
      git clone -q --depth 1 --branch merged "file://$PWD" ../other-clone
steps:
  - name: the first parent is fetched, though a shallow clone hides it
    run: GITHUB_SHA=$(git rev-parse HEAD) INPUT_BASE=merge-parent "$PROJECT/ci/action/run.sh"
    in: ../other-clone
    exit: 1
    stdout: DOWNGRADE polite
  - run: INPUT_BASE=$BASE "$PROJECT/ci/action/run.sh"
    in: ../clone
    exit: 1
    stdout: "::error file=README.md,line=3,title=DOWNGRADE polite::"
  - {file: ../summary, has: DOWNGRADE}
  - {run: '. ../output; cat "$receipt" "$html"', stdout: {has: ['"schema": 1', <!doctype html>]}}
  - {run: 'INPUT_BASE=$BASE INPUT_ARGS="--allow downgrade" "$PROJECT/ci/action/run.sh"', in: ../clone}
  - run: |
      mkdir ../shards; rm ../summary ../output
      for k in 1 2; do INPUT_SHARD=$k/2 "$PROJECT/ci/action/run.sh"; . ../output; cp "$receipt" ../shards/$k.json; done
    stdout: {has: partial run, lacks: "::notice"}
  - {name: a shard leaves only its receipt, file: ../output, has: receipt=, lacks: html=}
  - {file: ../summary, absent: true}
  - {run: 'INPUT_MERGE=../shards "$PROJECT/ci/action/run.sh"', stderr: {has: The gate holds., lacks: Verifying}}
  - {name: no verdict, run: 'INPUT_ARGS=no-such-claim "$PROJECT/ci/action/run.sh"', exit: 2, stderr: no-such-claim}
