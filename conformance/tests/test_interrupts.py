import json
import os
import signal
import subprocess

import psutil
import pytest

from support.command import ONE_CELL, PROGRAM, environment, invoke, processes_in, wait_until
from support.hosts import real_cell
from support.variants import FIXTURES


def start_run(tmp_path, workers):
    """Returns once a host is in the disposer that never ends."""
    real_cell()
    (temp := tmp_path / "temp").mkdir()
    argv = [PROGRAM, "run", "--node", "22.22", "--only", "boot.hanging-disposer-is-cut-off"]
    run = subprocess.Popen(
        [*argv, "-n", workers],
        cwd=tmp_path,
        env=environment(TMPDIR=temp),
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test runner in the background may have inherited an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: any(b"hanging" in p.read_bytes() for p in temp.glob("*/trace.jsonl")))
    return run, temp


@pytest.mark.parametrize("workers", ["1", "2"])
@pytest.mark.parametrize("how", ["ctrl-c", "sigterm"])
def test_an_interrupted_run_leaves_nothing_behind(tmp_path, workers, how):
    run, temp = start_run(tmp_path, workers)
    if how == "ctrl-c":
        os.killpg(run.pid, signal.SIGINT)
    else:
        run.terminate()
    _, stderr = run.communicate(timeout=60)
    assert run.returncode == 3
    assert stderr.endswith("dsh-conformance: interrupted\n")
    assert "Traceback" not in stderr
    assert (processes_in(tmp_path), list(temp.iterdir())) == ([], [])
    assert json.loads((tmp_path / "reports/latest/report.json").read_text())["complete"] is False


def test_a_host_does_not_outlive_a_harness_that_is_killed(tmp_path):
    run, temp = start_run(tmp_path, "1")
    hosts = processes_in(temp)
    assert hosts
    run.kill()
    run.communicate()
    wait_until(lambda: all(not h.is_running() or h.status() == psutil.STATUS_ZOMBIE for h in hosts))
    (trace,) = temp.glob("*/trace.jsonl")
    assert b"probe/finished" not in trace.read_bytes(), "it only ended at the host's own limit"

    argv = ["run", *ONE_CELL, "--only", "runtime"]
    assert invoke(tmp_path, *argv, "--keep", TMPDIR=temp).code == 0
    (kept,) = temp.iterdir()
    assert kept != trace.parent, "the next run removes the abandoned home"
    assert invoke(tmp_path, *argv, TMPDIR=temp).code == 0
    assert kept.exists()


def test_an_interrupted_check_leaves_nothing_behind(tmp_path):
    (temp := tmp_path / "temp").mkdir()
    argv = [PROGRAM, "check", FIXTURES / "plugins/exit-hang", *ONE_CELL]
    with subprocess.Popen(argv, cwd=tmp_path, env=environment(TMPDIR=temp)) as check:
        wait_until(lambda: list(temp.glob("*/home/.dsh/memory-gauge.txt")))
        check.terminate()
    assert (check.returncode, processes_in(tmp_path)) == (3, [])
    assert not list(temp.glob("dsh-conformance-*"))
