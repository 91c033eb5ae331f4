"""The commands, in a Python from which what Windows lacks has been removed."""

import json
import sys

import pytest

from support.variants import FIXTURES

LIKE_WINDOWS = """
import os, runpy, signal, socket, sys
for module in ("fcntl", "pwd", "grp", "termios", "resource"):
    sys.modules[module] = None
lacking = {
    os: "fork setsid getsid killpg getuid geteuid getpgid uname pread sysconf O_NOFOLLOW O_PATH",
    signal: "SIGHUP SIGKILL SIGCHLD SIGPIPE",
    socket: "AF_UNIX",
}
for module, names in lacking.items():
    for name in names.split():
        delattr(module, name)
sys.argv = sys.argv[1:]
runpy.run_path(sys.argv[0], run_name="__main__")
"""
WINDOWS = [sys.executable, "-c", LIKE_WINDOWS]
STORED = FIXTURES / "stored-reports"


def test_what_starts_no_host_works(cli, tmp_path):
    header = {"type": "session", "version": 0, "id": "a", "createdAt": 1, "delegationDepth": 0}
    (tmp_path / "copy.jsonl").write_text(json.dumps(header) + "\n")
    for arguments, code in (
        (["log", "copy.jsonl"], 0),
        (["report", STORED / "run-schema-1", "--out", "run"], 0),
        (["report", STORED / "check-schema-1", "--out", "check"], 1),
        (["diff", STORED / "run-schema-1", "run"], 0),
    ):
        outcome = cli(*arguments, machine=WINDOWS)
        assert outcome.code == code, outcome.stderr


@pytest.mark.parametrize("arguments", ["run", "check .", "diff 0.1.5-rc.1 latest", "hosts install"])
def test_the_rest_says_to_use_wsl(cli, arguments):
    outcome = cli(*arguments.split(), machine=WINDOWS)
    assert (outcome.code, "use WSL" in outcome.stderr) == (3, True), outcome.stderr
