fixture: watched
setup:
  - run: rm ~/.aider/caches/versioncheck
steps:
  - observe:
      network: {only: [$MODEL], has: [$MODEL]}
    during:
      - {run: aider --no-analytics --no-check-update --message go a.txt}
  - {file: a.txt, is: agent a}
  - observe:
      network: {only: [$PROXY]}
    during:
      - run: aider --no-analytics --exit
  - {requests: PROXY, where: {method: CONNECT, path: "pypi.org:443"}, count: 1}
