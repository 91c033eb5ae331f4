"""The GitHub Action: its shell steps, run as a runner would, and the workflows that use it."""

import re
import subprocess
import sys

import pytest
import yaml

from dsh_conformance.toolchain import cache
from dsh_conformance.versions import known
from support import actionlint
from support.command import NEWEST, REPOSITORY, environment

ACTION = yaml.safe_load((REPOSITORY / "action.yml").read_text())
SHELL_STEPS = [step for step in ACTION["runs"]["steps"] if "run" in step]


def run_action(workspace, *, skip=(), **inputs):
    """The exit code of the first step that fails, and the job summary."""
    temp, summary, output = workspace / "runner temp", workspace / "summary", workspace / "output"
    if not temp.exists():
        temp.mkdir()
        (temp / "dsh-conformance-cache").symlink_to(cache.root().parent)
        if "install" in skip:
            (temp / "dsh-conformance").symlink_to(sys.prefix)
    defaults = {name: spec.get("default", "") for name, spec in ACTION["inputs"].items()}
    context = {f"inputs.{name}": value for name, value in (defaults | inputs).items()}
    context |= {"runner.temp": str(temp), "steps.python.outputs.python-path": sys.executable}
    context |= {"steps.restore.outputs.cache-primary-key": "restored-"}
    files = {"GITHUB_OUTPUT": output, "GITHUB_STEP_SUMMARY": summary}
    summary.write_text("")
    for step in (step for step in SHELL_STEPS if step["id"] not in skip):
        output.write_text("")
        env = {
            k: re.sub(r"\$\{\{ (\S+) }}", lambda m: context[m[1]], v)
            for k, v in step["env"].items()
        }
        env = environment(**env, **files, RUNNER_TEMP=temp, GITHUB_ACTION_PATH=REPOSITORY)
        shell = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        if code := subprocess.run(shell, cwd=workspace, env=env).returncode:
            return code, summary.read_text()
        for line in output.read_text().splitlines():
            name, _, value = line.partition("=")
            context[f"steps.{step['id']}.outputs.{name}"] = value
    return 0, summary.read_text()


@pytest.mark.sweep
def test_cells_then_a_merge(tmp_path):
    code, summary = run_action(
        tmp_path, dsh=NEWEST, node="22.13 22.22", only="runtime", out="shards/a b"
    )
    assert (code, "| Node 22.13.0 | Node 22.22.2 |" in summary) == (0, True)
    again = {"skip": ["install"], "dsh": f"{NEWEST}\n", "node": "25\n", "only": "runtime"}
    assert run_action(tmp_path, **again, out="shards/c")[0] == 0
    code, summary = run_action(tmp_path, skip=["install"], command="report", reports="shards")
    assert (code, "| Node 22.13.0 | Node 22.22.2 | Node 25.8.2 |" in summary) == (0, True)


@pytest.mark.samples
def test_a_failure_fails_the_job_after_the_summary_is_written(tmp_path):
    code, summary = run_action(tmp_path, skip=["install"], dsh=NEWEST, node="22.13", only="llm")
    assert (code, "Could not judge" in summary) == (3, True)


@pytest.mark.parametrize(
    "name", ["command", "dsh", "node", "only", "subject", "manifest", "deviations", "baseline"]
)
def test_inputs_are_data(tmp_path, name):
    hostile = '--help $(touch made) `touch made`"; touch made; *'
    assert run_action(tmp_path, skip=["install"], **{name: hostile})[0] == 2
    assert not (tmp_path / "made").exists()


def test_no_input_is_exported_under_a_name_that_other_programs_read():
    (judge,) = (step for step in SHELL_STEPS if step["id"] == "judge")
    assert {name for name in judge["env"] if "INPUT_" not in name} == {"DSH_CONFORMANCE_CACHE"}


def names(temp, **inputs):
    """The cache key and the artifact's name."""
    skip = [step["id"] for step in SHELL_STEPS if step["id"] != "names"]
    assert run_action(temp.parent, skip=skip, **inputs)[0] == 0
    return dict(line.split("=", 1) for line in (temp.parent / "output").read_text().splitlines())


def test_the_cache_key_follows_the_hosts_that_were_installed(tmp_path):
    temp = tmp_path / "runner temp"
    entries = temp / "dsh-conformance-cache" / cache.root().name
    (entries / "dsh/npm-1.0.0").mkdir(parents=True)
    first = names(temp, dsh="latest")["cache"]
    (entries / "scratch/npm").mkdir(parents=True)
    assert first.startswith("restored-")
    assert names(temp, dsh="latest")["cache"] == first
    (entries / "dsh/npm-1.0.1").mkdir()
    assert names(temp, dsh="latest")["cache"] != first


def test_two_uses_upload_under_two_names(tmp_path):
    temp = tmp_path / "runner temp"
    one, other = (names(temp, dsh="npm:next\n./a b", node="24")["artifact"] for _ in range(2))
    assert one != other
    assert re.fullmatch(r"dsh-conformance-run-npm-next-\.-a-b-24-[0-9a-f]{8}", one)
    assert names(temp, artifact="mine")["artifact"] == "mine"


@pytest.mark.samples
def test_a_lone_downloaded_report_is_merged(tmp_path):
    reports = str(REPOSITORY / "reports/matrix")
    assert run_action(tmp_path, skip=["install"], command="report", reports=reports)[1]


def test_the_schedule_covers_the_other_nodes():
    workflow = yaml.safe_load((REPOSITORY / ".github/workflows/nodes.yml").read_text())
    matrix = workflow["jobs"]["cell"]["strategy"]["matrix"]
    assert matrix == {"dsh": list(known().dsh), "node": ["24", "26"]}


def test_no_expression_is_pasted_into_a_script():
    assert not [step for step in SHELL_STEPS if "${{" in step["run"]]


def test_the_workflows_pass_actionlint():
    done = actionlint.lint(REPOSITORY)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_release_gate_covers_the_known_matrix():
    workflow = yaml.safe_load((REPOSITORY / ".github/workflows/gate.yml").read_text())
    matrix = workflow["jobs"]["cell"]["strategy"]["matrix"]
    assert matrix == {"dsh": list(known().dsh), "node": known().default_nodes}
