fixture: greeter
subjects: [docanary]
os: [linux]
boundaries: [network]
optional: not every system offers the boundary
setup:
  - write:
      canaries/greet.yaml: |
        steps:
          - {name: no route leads anywhere, run: tail -n +2 /proc/self/net/route, stdout: {is: ""}}
          - {serve: OWN, replies: [{body: reached}]}
          - run: exec 3<>"/dev/tcp/127.0.0.1/${OWN##*:}"; printf 'GET / HTTP/1.0\r\n\r\n' >&3; cat <&3
            stdout: reached
steps:
  - name: this sandbox's loopback is new, and has carried nothing
    run: grep lo /proc/self/net/dev
    stdout: {matches: '^ *lo:( +0)+$'}
  - run: docanary verify --no-controls
  - {file: .docanary/receipt.json, has: ['"status": "PASS"', '"network": true']}
