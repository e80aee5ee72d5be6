#!/usr/bin/env bash
# The body of the GitHub action: verify or merge, report, and exit as docanary did.
set -euo pipefail

out=$(mktemp -d "$RUNNER_TEMP/docanary.XXXXXX")
receipt=$out/receipt.json

docanary=${INPUT_PROGRAM:-}
if [ -z "$docanary" ]; then
  # From its own folder, where the project's toolchain file and cargo settings do not reach.
  (cd "$GITHUB_ACTION_PATH/../../harness" && cargo install --quiet --locked --root "$RUNNER_TEMP/docanary" --path .)
  docanary=$RUNNER_TEMP/docanary/bin/docanary
fi

# The commit into which GitHub merged the pull request for this run. The base that the event names can be older.
# If it cannot be read, this prints a name that docanary will refuse.
merge_parent() {
  git cat-file -e "$GITHUB_SHA^{commit}" 2>/dev/null || git fetch --quiet --no-tags -- origin "$GITHUB_SHA" || true
  # From the object itself, since a shallow clone hides a commit's parents.
  git cat-file commit "$GITHUB_SHA" | sed -n '2s/^parent //p' | grep . || echo "$GITHUB_SHA^1"
}

verify() {
  local args=()
  read -r -d '' -a args <<<"${INPUT_ARGS:-}" || true
  if [ -n "${INPUT_SHARD:-}" ]; then
    args+=(--shard "$INPUT_SHARD")
  fi
  local base=${INPUT_BASE:-}
  if [ "$base" = merge-parent ]; then
    base=$(merge_parent)
  fi
  if [ -n "$base" ]; then
    # A checkout has one commit by default. If the fetch fails, docanary names the missing base.
    if ! git cat-file -e "$base^{commit}" 2>/dev/null &&
      git fetch --quiet --no-tags -- origin "$base"; then
      base=$(git rev-parse FETCH_HEAD)
    fi
    args+=(--base "$base")
  fi
  "$docanary" verify ${args[@]+"${args[@]}"} --receipt "$receipt"
}

merge() {
  local shards=() shard
  while IFS= read -r -d '' shard; do
    shards+=("$shard")
  done < <(find "$INPUT_MERGE" -type f -name '*.json' -print0)
  "$docanary" merge ${shards[@]+"${shards[@]}"} >"$receipt"
}

status=0
if [ -n "${INPUT_MERGE:-}" ]; then
  merge || status=$?
else
  verify || status=$?
fi

if [ -s "$receipt" ]; then
  echo "receipt=$receipt" >>"$GITHUB_OUTPUT"
  # Shards stay quiet, since the job that merges them would say everything again.
  if [ -z "${INPUT_SHARD:-}" ]; then
    "$docanary" report "$receipt" --format github
    "$docanary" report "$receipt" --format github-summary >>"$GITHUB_STEP_SUMMARY"
    "$docanary" report "$receipt" --format html >"$out/report.html"
    echo "html=$out/report.html" >>"$GITHUB_OUTPUT"
  fi
fi
exit "$status"
