fixture: watched
steps:
  - observe:
      network: {only: [$MODEL, $ANALYTICS], has: [$ANALYTICS]}
    during:
      - {run: aider --analytics --message my-own-words a.txt, stdin: "y\n", stdout: Allow collection}
  - requests: ANALYTICS
    body: {has: message_send, lacks: [my-own-words, unsaved a, agent a, dummy, user@example.invalid]}
