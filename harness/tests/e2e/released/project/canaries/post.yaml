steps:
  - serve: API
    replies: [{when: {method: POST, path: /copies}, status: 201, json: {stored: true}}]
  - {run: keeper post "$API", stdout: stored}
  - {requests: API, where: {path: /copies}, count: 1, body: note}
