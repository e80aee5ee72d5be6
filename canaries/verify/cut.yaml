fixture: greeter
subjects: [docanary]
steps:
  - name: each stream is whole up to the limit, and cut past it
    run: |
      limit=$((CLAIM_KEPT << 10))
      cuts() {
        echo "steps: [{run: 'printf %0$1d 0; printf %0$1d 0 >&2; false'}]" >canaries/greet.yaml
        docanary verify >/dev/null || test $? = 1
        grep -c 'cut: ' .docanary/receipt.json || true
      }
      echo "$(cuts $limit) $(cuts $((limit + 1))) $(cuts $((limit * 3)))"
    stdout: {is: 0 2 2}
  - name: what is kept of each fills the limit and no more
    run: |
      awk -F'"' -v limit=$((CLAIM_KEPT << 10)) '$2 ~ /^std(out|err)$/ && length($4) > limit - 1024 && length($4) <= limit { print $2 }' .docanary/receipt.json
    stdout: {is: "stdout\nstderr"}
