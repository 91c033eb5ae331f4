"""A machine that is not as it should be, and the package as a stranger installs it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.command import NEWEST, ONE_CELL, PROGRAM, REPOSITORY, environment
from support.hosts import real_cell
from support.variants import FIXTURES

QUICK = ("--only", "flush.explicit-flush-is-durable")


def in_namespaces(tmp_path, script, **env):
    """With no network but loopback, and mounts of its own."""
    unshare = ["unshare", "--map-root-user", "--net", "--mount"]
    tools = all(map(shutil.which, ("unshare", "ip")))
    if not tools or subprocess.run([*unshare, "true"]).returncode:
        pytest.skip("needs unshare and ip")
    real_cell()
    argv = [*unshare, "sh", "-ec", f'ip link set lo up; {script}; exec "$@"', "sh", PROGRAM]
    argv += ["run", *ONE_CELL, *QUICK, "--timeout", "10"]
    done = subprocess.run(
        argv, cwd=tmp_path, env=environment(**env), capture_output=True, text=True
    )
    assert "Traceback" not in done.stdout + done.stderr
    return done.returncode, done.stdout + done.stderr


def test_a_warm_run_needs_no_network(tmp_path):
    assert in_namespaces(tmp_path, "true")[0] == 0


@pytest.mark.sweep
def test_a_cold_run_says_that_there_is_no_network(tmp_path):
    code, said = in_namespaces(tmp_path, "true", DSH_CONFORMANCE_CACHE=tmp_path / "cache")
    assert (code, "the registry cannot be reached" in said) == (3, True), said


@pytest.mark.parametrize(("folder", "cause"), [("temp", "is full"), ("reports", "No space left")])
def test_a_full_disk_is_not_a_broken_host(tmp_path, folder, cause):
    for name in ("temp", "reports"):
        (tmp_path / name).mkdir()
    code, said = in_namespaces(
        tmp_path, f"mount -t tmpfs -o size=16k none {folder}", TMPDIR=tmp_path / "temp"
    )
    assert (code, cause in said) == (3, True), said


@pytest.mark.sweep
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_elsewhere_with_an_empty_cache(tmp_path, source):
    """NEWER_PYTHON names another interpreter to try, such as 3.13."""
    root = tmp_path / "a place 某处"
    python = os.environ.get("NEWER_PYTHON", sys.executable) if source == "git" else sys.executable
    subprocess.run([python, "-m", "venv", root / "venv"], check=True)
    pip = [root / "venv/bin/python", "-m", "pip", "--quiet"]
    package = f"git+{REPOSITORY.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "-w", root, REPOSITORY], check=True)
        (package,) = root.glob("*.whl")
    subprocess.run([*pip, "install", package], check=True)
    shutil.copytree(FIXTURES / "plugins/healthy-text-digest", root / "plugin")
    for name in ("empty", "temp"):
        (root / name).mkdir()
    env = environment(DSH_CONFORMANCE_CACHE=root / "cache", TMPDIR=root / "temp")
    for arguments in (["run", *ONE_CELL], ["check", "../plugin", "--dsh", NEWEST]):
        argv = [Path(root, "venv/bin/dsh-conformance"), *arguments]
        done = subprocess.run(argv, cwd=root / "empty", env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
