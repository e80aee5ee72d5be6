# The job's script, with the variable that a merge request's pipeline would set.
fixture: report-project
env: {DOCANARY_ARGS: ""}
setup:
  - run: sed -n '/- >-/,/artifacts:/p' "$PROJECT/ci/gitlab.yml" | sed '1d;$d' | tr '\n' ' ' > ../job.sh
  - run: "sed -i.old '/polite/s/canaries: .greet./not-inspected: too hard/' claims/readme.yaml && rm claims/*.old"
steps:
  - {run: CI_MERGE_REQUEST_DIFF_BASE_SHA=$(git rev-parse HEAD) sh ../job.sh, exit: 1, stdout: DOWNGRADE}
  - {file: .docanary/junit.xml, has: <failure}
  - {file: .docanary/report.html, has: DOWNGRADE}
