#!/usr/bin/env bash
# Runs the claims and canaries of the released commit against today's programs, since what a
# release offered has to keep working. Only the claims in excused.tsv may fail, and each must.
set -euo pipefail
# shellcheck source=ci/tools.sh
. "$(dirname "$0")/../tools.sh"
cd "$root"

release=b78e7de
need_program jq jq
# One at a time, as `verify` builds them: together they would be compiled afresh with more features.
cargo build --quiet --package docanary
cargo build --quiet --package git-belay
today=${CARGO_TARGET_DIR:-$root/target}/debug
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git archive "$release" | tar -x -C "$work"

# The release's own `--help` is the document, so that rewording the help excuses no promise in it.
released=${RELEASED_PROGRAMS:-$tools/$release/debug}
if [ ! -x "$released/docanary" ] || [ ! -x "$released/belay" ]; then
  cargo build --quiet --locked --workspace --manifest-path "$work/Cargo.toml" --target-dir "$tools/$release"
fi
ln -s "$released" "$work/released"
# shellcheck disable=SC2016 # docanary sets PROJECT.
sed -i 's|command: \([a-z]* \)|command: $PROJECT/released/\1|' "$work/docanary.yaml"

ci/released/store.sh "$released/belay" "$today/belay" >"$work/log" 2>&1 || { cat "$work/log"; exit 1; }
tail -1 "$work/log"
# One canary needs a version that is not known. It is moved up, so that its six claims need no excuse.
sed -i 's/version: 2/version: 99/; s/format version 2/format version 99/' "$work/canaries/claim/project.yaml"

status=0
(cd "$work" && "$today/docanary" verify --deny optional \
  --subject "docanary=$today/docanary" --subject "belay=$today/belay") >"$work/log" 2>&1 || status=$?
receipt=$work/.docanary/receipt.json
if [ "$status" -gt 1 ] || ! jq -e '.complete and .unclaimed == []' "$receipt" >/dev/null; then
  cat "$work/log"
  exit 1
fi

failing=$(jq -r '.claims[] | select(.status != "PASS" and .status != "NOT INSPECTED" and .gap != "declared") | .id' "$receipt" | sort)
excused=$(awk -F '\t' '!/^#/ && $2 != "" { print $1 }' ci/released/excused.tsv | sort)
if [ "$failing" != "$excused" ]; then
  cat "$work/log"
  comm -23 <(echo "$failing") <(echo "$excused") | sed -n 's/^./broken since the release: &/p'
  comm -13 <(echo "$failing") <(echo "$excused") | sed -n 's/^./excused, but it holds: &/p'
  exit 1
fi
echo "$(jq '[.claims[] | select(.status == "PASS")] | length' "$receipt") claims of $release pass, and $(wc -w <<<"$excused") are excused."
