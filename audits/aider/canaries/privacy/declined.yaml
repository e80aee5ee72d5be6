fixture: watched
steps:
  - observe:
      network: {only: [$MODEL], has: [$MODEL]}
    during:
      - {run: aider --analytics --message go a.txt, stdin: "n\n"}
  - {file: a.txt, is: agent a}
  - name: it does not ask again, or report
    run: aider --analytics --yes-always --exit
  - {requests: ANALYTICS, count: 0}
