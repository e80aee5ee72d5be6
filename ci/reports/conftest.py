"""A project with a claim of every status, and with text that tries to break out of a report."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

DOCANARY = os.environ["DOCANARY"]
NODE_MODULES = Path(os.environ["NODE_MODULES"])
ROOT = Path(__file__).parents[2]
HOSTILE = "<img src=x onerror=alert(1)> </script> ]]> | *a* [b](c) @all www.example.org 100%0A"

FILES = {
    "docanary.yaml": """
docs: [README.md, "read me, 한글.md"]
subjects: {greet: {path: bin/greet}}
""",
    "README.md": """# Greeter

It prints hello. It is quick. Except on Windows.

It prints goodbye.

It sings. It whistles. It waves. It bows. It nods.

It keeps the last 5 greetings.

| Word | Printed |
|---|---|
| hello | yes |
| welcome | yes |
| farewell | no |

<script>alert(1)</script>
""",
    "read me, 한글.md": "인사는 항상 출력됩니다.\n",
    "claims/readme.yaml": f"""
doc: README.md
claims:
  - {{id: passes, text: It prints hello., canaries: [greet]}}
  - {{id: bare, text: It is quick., canaries: [bare]}}
  - {{id: fails, text: It prints goodbye., canaries: [noisy]}}
  - {{id: known, text: It sings., canaries: [noisy], known: no voice}}
  - {{id: planned, text: It whistles., not-run: needs a speaker}}
  - {{id: unseen, text: It waves., not-inspected: "{HOSTILE}"}}
  - {{id: vacuous, text: It bows., canaries: [vacuous]}}
  - {{id: errs, text: It nods., canaries: [errs]}}
  - {{id: stale, text: It keeps the last 3 greetings., canaries: [greet]}}
  - {{id: words, table: {{word: Word, printed: Printed}}, canaries: [words]}}
  - {{id: gone, text: Zebras migrate northwards., canaries: [greet]}}
""",
    "claims/korean.yaml": """
doc: read me, 한글.md
claims: [{id: korean, text: 인사는 항상 출력됩니다., canaries: [noisy]}]
""",
    "canaries/bare.yaml": "uncontrolled: timing only\nsteps: [{run: greet}]",
    "canaries/words.yaml": """
uncontrolled: the rows are here for their colours
steps:
  - run: test "$(greet)" = "$CLAIM_WORD" && echo yes || echo no
    stdout: {is: $CLAIM_PRINTED}
""",
    "canaries/vacuous.yaml": "steps: [{run: greet}]",
    "canaries/errs.yaml": "setup: [{run: exit 1}]\nsteps: [{run: greet}]",
    "canaries/noisy.yaml": rf"""
steps:
  - run: |
      printf '\033[31mx\033[m\033[2J\007\000\377 <&\n::error::forged\r##[error]forged\n' >&2
      echo '``` {HOSTILE}' >&2
      greet
    stdout: goodbye
""",
}


@dataclass
class Project:
    path: Path

    @classmethod
    def greeter(cls, folder: Path) -> "Project":
        return cls(shutil.copytree(ROOT / "fixtures/greeter", folder / "project"))

    def run(self, *command: str | Path, **variables: str) -> subprocess.CompletedProcess[str]:
        path = f"{Path(DOCANARY).parent}:{os.environ['PATH']}"
        env = {"PATH": path, "HOME": str(self.path.parent)} | variables
        return subprocess.run(command, cwd=self.path, env=env, capture_output=True, text=True)

    def report(self, name: str) -> str:
        done = self.run(DOCANARY, "report", "--format", name)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def receipt(self) -> Any:
        return json.loads((self.path / ".docanary/receipt.json").read_text())


@pytest.fixture(scope="session")
def project(tmp_path_factory: pytest.TempPathFactory) -> Project:
    project = Project.greeter(tmp_path_factory.mktemp("mixed"))
    shutil.rmtree(project.path / "claims")
    for name, text in FILES.items():
        (project.path / name).parent.mkdir(exist_ok=True)
        (project.path / name).write_text(text)
    done = project.run(DOCANARY, "verify")
    assert done.returncode == 1, done.stderr
    assert len({claim["status"] for claim in project.receipt()["claims"]}) == 8
    return project
