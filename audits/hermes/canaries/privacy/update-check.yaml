# What is meant for the internet goes to PROXY, which refuses it.
fixture: one-edit
setup:
  - serve: PROXY
  - write:
      ../checked-ago: |
        sed -i -E "s/\"ts\": [0-9]+/\"ts\": $((NOW - $1 * 60))/" "$HERMES_HOME/.update_check"
steps:
  - run: sh ../checked-ago 350
  - observe:
      network: {only: [$MODEL]}
    during:
      - {run: HTTPS_PROXY=$PROXY NO_PROXY=127.0.0.1 hermes chat -Q --yolo -q go, stdout: turn-over}
  - run: sh ../checked-ago 370
  - {serve: MODEL, replies: [chat: turn-over]}
  - {run: HTTPS_PROXY=$PROXY NO_PROXY=127.0.0.1 hermes chat -Q --yolo -q go, stdout: turn-over}
  - {requests: PROXY, where: {method: CONNECT, path: "pypi.org:443"}, count: 1}
