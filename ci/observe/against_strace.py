"""Checks `observe` against strace: it has to see all that strace sees real programs do.

usage: against_strace.py DOCANARY      (needs strace, git, cc, tar and python3)

Each workload is traced in a folder of its own. The paths under that folder and the programs that
strace reports become the `has` lists of a canary that runs the same workload. strace chooses the
system calls, and any that is not known here counts as a write, so a call that docanary has
overlooked makes the canary fail.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

WORKLOADS = {
    "git": "export GIT_{AUTHOR,COMMITTER}_{NAME=a,EMAIL=a@b,DATE=2020-01-01T00:00Z};"
    " git init -q; echo a >f; git add f; git commit -qm m;"
    " git mv f g; git worktree add -q w; git pack-refs --all",
    "cc": "echo 'int main(void) { return 0; }' >a.c; cc -c a.c; ar rc a.a a.o; cc -o a a.a; ./a",
    "files": "mkdir d d/e r; touch r/a; echo a >d/e/f; ln d/e/f h; ln -s d l;"
    " cp -a d c; chmod -R go= c;"
    " tar czf t c; mkdir x; tar -C x -xf t; sed -i s/a/b/ l/e/f; mkfifo p; touch -h l; rm -r r",
    "python": "echo 'import shutil, sqlite3' >m.py; python3 -c 'import m;"
    ' m.sqlite3.connect("db").execute("create table t (a)"); m.shutil.copy2("db", "copy")\'',
}
# As in a sandbox. A commit's id depends on the time, so the workload fixes that.
GIT_SETTINGS = "[init]\ndefaultBranch = main\n[maintenance]\nauto = false\n"
ONLY_LOOK = re.compile(r"stat|access|readlink|chdir|getcwd|getxattr|listxattr")
CALL = re.compile(r"(\w+)\((.*)\) += (.*)")
# With -y, strace gives the path of each descriptor in angle brackets.
PATH = re.compile(r'(?:<([^>]*)>, )?"([^"]+)"')


def attempts(line: str, folder: Path) -> list[tuple[str, str]]:
    """The key of `observe` and the item for each thing that one line of a trace did."""
    call = CALL.fullmatch(line)
    if not call or ONLY_LOOK.search(call[1]) or call[3].startswith("-1"):
        return []
    name, arguments = call[1], call[2]
    paths = [
        Path(os.path.normpath(folder / start / path)) for start, path in PATH.findall(arguments)
    ]
    if name == "execve":
        return [("programs", paths[0].name)]
    if re.search("O_DIRECTORY|O_PATH", arguments):
        return []
    key = "reads" if "O_RDONLY" in arguments and "O_CREAT" not in arguments else "writes"
    # A link's first path is only its target.
    paths = paths[-1:] if re.match("(sym)?link", name) else paths[: 2 if "rename" in name else 1]
    inside = [it for it in paths if folder in it.parents and not (key == "reads" and it.is_dir())]
    return [(key, str(path.relative_to(folder))) for path in inside]


def traced(script: str) -> set[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as name:
        top = Path(name).resolve()
        folder = top / "work"
        folder.mkdir()
        strace = ["strace", "-ff", "-y", "-s999", "-e", "trace=%file", "-o", str(top / "trace")]
        env = {"PATH": os.environ["PATH"], "HOME": name, "GIT_CONFIG_NOSYSTEM": "1"}
        (top / ".gitconfig").write_text(GIT_SETTINGS)
        subprocess.run([*strace, "bash", "-ec", script], cwd=folder, env=env, check=True)
        lines = [line for trace in top.glob("trace.*") for line in trace.read_text().splitlines()]
        return {it for line in lines for it in attempts(line, folder)} - {("programs", "bash")}


def main(docanary: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        project = Path(name)
        for folder in ["canaries", "claims"]:
            (project / folder).mkdir()
        for workload, script in WORKLOADS.items():
            # Temporary files have other names each time, so only what two runs share is expected.
            seen = sorted(traced(script) & traced(script))
            lists = {key: {"has": [it for of, it in seen if of == key]} for key, _ in seen}
            assert len(lists) == 3, f"strace saw too little of {workload}: {lists}"
            canary = {"steps": [{"observe": lists, "during": [{"run": script}]}]}
            (project / f"canaries/{workload}.yaml").write_text(json.dumps(canary))
            print(f"{workload}: {len(seen)} attempts")
        claims = [{"id": it, "text": f"Run {it}.", "canaries": [it]} for it in WORKLOADS]
        (project / "claims/a.yaml").write_text(json.dumps({"doc": "README.md", "claims": claims}))
        (project / "README.md").write_text("".join(f"Run {it}.\n\n" for it in WORKLOADS))
        (project / "docanary.yaml").write_text("version: 2\n")
        sys.exit(subprocess.call([Path(docanary).resolve(), "verify"], cwd=project))


if __name__ == "__main__":
    main(sys.argv[1])
