uncontrolled: the program under test is docanary's own server, which no control replaces
steps:
  - serve: MODEL
    replies:
      - chat: "one \"line\"\nand 한 more"
        tools: [{name: read, arguments: {path: a.txt, lines: [1, 2]}}, {name: list}]
      - chat: done
  - run: client "$CLAIM_API" "$CLAIM_DELIVERY" "$MODEL"
    stdout:
      is: |
        ["one \"line\"\nand 한 more", [["read", {"path": "a.txt", "lines": [1, 2]}], ["list", {}]], 1, 1]
        ["done", [], 1, 1]
    stderr: {is: ""}
  - {requests: MODEL, where: {path: $CLAIM_API}, count: 2}
