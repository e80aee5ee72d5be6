# A GitLab job. Include this file and extend `.docanary` in an image that has docanary and git.
# It has no `rules`: one for merge requests would start a pipeline that lacks your other jobs.
.docanary:
  variables:
    # `--base` reads an earlier commit, which a shallow clone may lack.
    GIT_DEPTH: "0"
  script:
    - |
      base=${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}
      # Only a merge request's own pipeline names its base, and a branch's does not.
      if [ -z "$base" ]; then
        git fetch --quiet origin "refs/heads/$CI_DEFAULT_BRANCH"
        base=$(git merge-base FETCH_HEAD HEAD)
      fi
      docanary verify ${DOCANARY_ARGS:-} --base "$base" \
        --report junit=.docanary/junit.xml --report html=.docanary/report.html
  artifacts:
    when: always
    paths:
      - .docanary/receipt.json
      - .docanary/report.html
    reports:
      junit: .docanary/junit.xml
