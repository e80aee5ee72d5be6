"""The action, the GitLab job and the hook, run with the variables that their hosts would set."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
import yaml
from conftest import DOCANARY, ROOT, Project


def commit(project: Project) -> str:
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in [["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "change"]]:
        project.run("git", *command).check_returncode()
    return project.run("git", "rev-parse", "HEAD").stdout.strip()


def edit(file: Path, old: str, new: str) -> None:
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture
def downgraded(tmp_path: Path) -> tuple[Project, str]:
    """A change that gives up on a claim, and the commit before it."""
    project = Project.greeter(tmp_path)
    base = commit(project)
    edit(project.path / "claims/readme.yaml", "canaries: [greet]", "not-inspected: too hard")
    commit(project)
    return project, base


def action(project: Project, **inputs: str) -> tuple[subprocess.CompletedProcess[str], Path]:
    """Runs the action's step, and gives the folder with its `output` and `summary`."""
    [step] = yaml.safe_load((ROOT / "ci/action/action.yml").read_text())["runs"]["steps"]
    given = {f"${{{{ inputs.{name} }}}}": value for name, value in inputs.items()}
    given["${{ inputs.program }}"] = DOCANARY
    temp = Path(tempfile.mkdtemp(dir=project.path.parent))
    done = project.run(
        *["bash", "-e", "-c", step["run"]],
        **{name: given.get(value, "") for name, value in step["env"].items()},
        GITHUB_ACTION_PATH=str(ROOT / "ci/action"),
        GITHUB_OUTPUT=str(temp / "output"),
        GITHUB_STEP_SUMMARY=str(temp / "summary"),
        RUNNER_TEMP=str(temp),
    )
    return done, temp


def test_the_action_fetches_the_base_and_stops_a_downgrade(downgraded: tuple[Project, str]) -> None:
    origin, base = downgraded
    origin.run("git", "clone", "--depth=1", origin.path.as_uri(), "../shallow").check_returncode()
    shallow = Project(origin.path.parent / "shallow")
    assert action(shallow)[0].returncode == 0
    done, temp = action(shallow, base=base)
    assert done.returncode == 1, done.stderr
    assert "::error file=README.md,line=3,title=DOWNGRADE" in done.stdout
    assert "DOWNGRADE" in (temp / "summary").read_text()
    assert action(shallow, base=base, args="--allow\n downgrade")[0].returncode == 0
    origin.run("git", "branch", "earlier", base).check_returncode()
    assert action(shallow, base="earlier")[0].returncode == 1
    assert action(shallow, base="0" * 40)[0].returncode == 2


def test_the_action_merges_shards_and_misses_none(tmp_path: Path) -> None:
    project = Project.greeter(tmp_path)
    shards = tmp_path / "shards"
    shards.mkdir()
    assert action(project, merge=str(shards))[0].returncode == 2
    for shard, merged in [(2, 1), (1, 0)]:
        done, temp = action(project, shard=f"{shard}/2")
        assert done.returncode == 0, done.stderr
        outputs = dict(line.split("=", 1) for line in (temp / "output").read_text().splitlines())
        shutil.copy(outputs["receipt"], shards / f"{shard}.json")
        assert action(project, merge=str(shards))[0].returncode == merged


def test_the_gitlab_job_stops_a_downgrade(downgraded: tuple[Project, str]) -> None:
    project, base = downgraded
    job = yaml.safe_load((ROOT / "ci/gitlab.yml").read_text())[".docanary"]
    script = ["sh", "-e", "-c", "\n".join(job["script"])]
    project.run("git", "remote", "add", "origin", project.path).check_returncode()
    for branch, tip, status in [("merged", "HEAD", 0), ("behind", base, 1)]:
        project.run("git", "branch", branch, tip).check_returncode()
        assert project.run(*script, CI_DEFAULT_BRANCH=branch).returncode == status
    assert project.run(*script, CI_MERGE_REQUEST_DIFF_BASE_SHA=base).returncode == 1
    for artifact in [*job["artifacts"]["paths"], job["artifacts"]["reports"]["junit"]]:
        assert (project.path / artifact).is_file()


def test_pre_commit_runs_the_hook(tmp_path: Path) -> None:
    hooks = Project(tmp_path / "hooks")
    hooks.path.mkdir()
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", hooks.path)
    commit(hooks)
    project = Project.greeter(tmp_path)
    commit(project)
    hook = ["pre-commit", "try-repo", str(hooks.path), "docanary-check", "--all-files"]
    assert project.run(*hook).returncode == 0
    edit(project.path / "README.md", "always", "seldom")
    done = project.run(*hook)
    assert done.returncode == 1 and "STALE" in done.stdout
