#!/usr/bin/env bash
# What a canary's output costs `docanary verify`: 100 MB against 1 GB, with the text that a
# matcher must find at the very end. Exits 1 if memory or the receipt grows by a tenth.
#
# usage: bench/output.sh [DOCANARY]    (needs GNU time)
set -euo pipefail

# shellcheck source=bench/scratch.sh
. "$(dirname "$0")/scratch.sh"
echo 'It prints no error.' >README.md
echo '{doc: README.md, claims: [{id: it, text: It prints no error., canaries: [it]}]}' >claims/it.yaml

# measure BYTES: the peak memory and the receipt's size, in KB.
measure() {
  echo "steps: [{run: 'head -c $1 <(yes); echo error', stdout: {lacks: error}}]" >canaries/it.yaml
  "$timer" -q -f %M -o memory "$docanary" verify >log 2>&1 || true
  grep -q 'FAIL it' log || { cat log >&2; exit 2; }
  echo "$(cat memory) $(($(wc -c <.docanary/receipt.json) / 1000))"
}

small=$(measure 100000000)
large=$(measure 1000000000)
echo "$small $large" | awk '{
  printf "100 MB to 1 GB of output: memory %.1f to %.1f MB (%.2fx), receipt %d to %d KB (%.2fx)\n",
    $1 / 1000, $3 / 1000, $3 / $1, $2, $4, $4 / $2
  exit $3 / $1 > 1.1 || $4 / $2 > 1.1
}'
