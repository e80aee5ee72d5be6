#!/usr/bin/env bash
# Compares what docanary reads in real pages with what docutils, Asciidoctor and mandoc show.
# The pages are those of some Debian packages, which are unpacked and not installed.
set -euo pipefail
# shellcheck source=ci/tools.sh
. "$(dirname "$0")/tools.sh"

need_program rst2html python3-docutils
need_program asciidoctor asciidoctor
need_program mandoc mandoc

pages=$tools/pages
if [ ! -d "$pages" ]; then
  packages=(coreutils dash docutils-doc git-doc git-man manpages openssh-client tmux)
  fetched=$(mktemp -d "$tools/pages.XXXXXX")
  (
    cd "$fetched"
    apt-get download -qq "${packages[@]}" || { apt-get update -qq && apt-get download -qq "${packages[@]}"; }
    for package in *.deb; do dpkg -x "$package" .; done
  )
  mv "$fetched" "$pages"
fi

cargo build --quiet --manifest-path "$root/Cargo.toml" --profile test --workspace --example sentences
sentences=${CARGO_TARGET_DIR:-$root/target}/debug/examples/sentences
python3 "$root/ci/formats/compare.py" "$sentences" "$pages/usr/share" "$@"
