#!/usr/bin/env bash
# Times a scan of a tool with 50 documented flags against the tool's own `--help`, and then a scan
# of ten times the documents. docs/scan.md gives the figures.
#
# usage: bench/scan.sh [DOCANARY]      (a release build; needs python3)
# ROUNDS (9) may be set, and PAGES (20).
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
rounds=${ROUNDS:-9} pages=${PAGES:-20}
# shellcheck source=bench/scratch.sh
. "$here/scratch.sh"
rm docanary.yaml

mkdir bin few many
cat >bin/tool <<'END'
#!/usr/bin/env python3
import argparse
parser = argparse.ArgumentParser(prog="tool", formatter_class=argparse.ArgumentDefaultsHelpFormatter)
for n in range(1, 51):
    parser.add_argument(f"--setting-{n}-of", default=n, help=argparse.SUPPRESS if n > 48 else "a number")
parser.parse_args()
END
chmod +x bin/tool

# Each flag stands in a table, a command and a sentence. Two are hidden, and have to be probed.
# shellcheck disable=SC2016 # the backticks are Markdown's
{
  printf '# tool\n\n## Options\n\n| Option | Default |\n|---|---|\n'
  for n in {1..50}; do printf '| `--setting-%d-of` | %d |\n' "$n" "$n"; done
  for n in {1..50}; do printf '\nPass `--setting-%d-of` to change it:\n\n    tool --setting-%d-of 7\n' "$n" "$n"; done
} >README.md
for ((n = 0; n < pages; n++)); do cp README.md "few/$n.md"; done
for ((n = 0; n < 10 * pages; n++)); do cp README.md "many/$n.md"; done
"$docanary" scan | grep -q ': 98 PASS'

contender() {
  case $1 in
  help) bin/tool --help ;;
  readme) "$docanary" scan ;;
  *) "$docanary" scan "$1" ;;
  esac
}

# Each round times everyone once, so that a slow spell falls on all alike.
TIMEFORMAT=%R
for ((round = 0; round < rounds; round++)); do
  for name in help readme few many; do
    { time contender $name >log 2>&1; } 2>>$name.times
  done
done

median() { sort -n "$1.times" | sed -n "$(((rounds + 1) / 2))p"; }
ratio() { awk -v what="$1" -v a="$(median "$2")" -v b="$(median "$3")" 'BEGIN { printf "%-44s %6.3f s %6.3f s %5.1fx\n", what, a, b, a / b }'; }
echo "Median of $rounds rounds."
ratio "a scan against one --help" readme help
ratio "$((10 * pages)) documents against $pages" many few
