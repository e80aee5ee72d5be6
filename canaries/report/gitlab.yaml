# The job's script on a branch that gives up on a claim, in each kind of pipeline.
fixture: report-project
subjects: [docanary]
setup:
  - run: sed '1,/- |/d; /artifacts:/,$d' "$PROJECT/ci/gitlab.yml" > ../job.sh
  - run: |
      git remote add origin "$PWD"
      git checkout -qb topic
      sed -i.old '/polite/s/canaries: .greet./not-inspected: too hard/' claims/readme.yaml
      git commit -qam 'give up on a claim'
      # The default branch has since done the same, so its tip would show no downgrade.
      git branch -f main "$(git commit-tree -p main -m 'give up too' 'HEAD^{tree}')"
steps:
  - {run: CI_MERGE_REQUEST_DIFF_BASE_SHA=$(git rev-parse main~) sh -e ../job.sh, exit: 1, stdout: DOWNGRADE}
  - {run: CI_DEFAULT_BRANCH=main sh -e ../job.sh, exit: 1, stdout: DOWNGRADE}
  - {file: .docanary/junit.xml, has: <failure}
  - {file: .docanary/report.html, has: DOWNGRADE}
