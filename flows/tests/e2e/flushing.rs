//! What reaches the disk before its original goes, as a preloaded library sees it.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

use crate::support::World;

/// Logs what is flushed while the file `$ORIGINAL` is still there.
const SPY: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int fsync(int file) {
    char link[64], path[4096];
    FILE *log = fopen(getenv("LOG"), "a");
    sprintf(link, "/proc/self/fd/%d", file);
    if (realpath(link, path) && !access(getenv("ORIGINAL"), F_OK)) fprintf(log, "%s\n", path);
    return fclose(log);
}
"#;

/// `flushed GIT_DIR REF` asks for the ref, its commit and tree, the file `a`, and their folders.
const SCRIPT: &str = r#"
cc -shared -fPIC -o ../spy.so ../spy.c
spied() { : >../log; ORIGINAL=$1/a LOG=$WORLD/log LD_PRELOAD=$WORLD/spy.so "${@:2}"; test ! -e "$1/a"; }
flushed() {
  ref=$(git --git-dir "$1" for-each-ref --format='%(refname)' "$2" | tail -1)
  objects=$(git --git-dir "$1" rev-parse "$ref" "$ref:" "$ref:a" | sed 's|..|objects/&/|')
  for path in "$ref" $objects; do grep -xF "$1/$path" ../log; grep -xF "$1/${path%/*}" ../log; done
}
task=$(belay start t); (cd "$task"; echo dropped >a; git add a)
spied "$task" belay drop t; flushed "$PWD/.git" refs/belay
belay checkpoint
task=$(belay start t); (cd "$task"; echo landed >a; git add a; git commit -qm a)
spied "$task" belay land t -m a; flushed "$PWD/.git" refs/heads/main
spied "$PWD" belay rollback 1 --yes; flushed "$BELAY_HOME/store" refs/belay
"#;

#[test]
fn work_is_on_disk_before_land_drop_or_rollback_removes_it() {
    let world = World::with_repository();
    std::fs::write(world.path("spy.c"), SPY).unwrap();
    world.sh(SCRIPT);
}
