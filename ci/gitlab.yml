# A GitLab job. Include this file and extend `.docanary` in an image that has docanary and git.
.docanary:
  variables:
    DOCANARY_ARGS: ""
    # `--base` reads the merge request's base commit, which a shallow clone may lack.
    GIT_DEPTH: "0"
  script:
    - >-
      docanary verify $DOCANARY_ARGS
      ${CI_MERGE_REQUEST_DIFF_BASE_SHA:+--base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"}
      --report junit=.docanary/junit.xml
      --report html=.docanary/report.html
  artifacts:
    when: always
    paths:
      - .docanary/receipt.json
      - .docanary/report.html
    reports:
      junit: .docanary/junit.xml
