"""Runs the installed command as a user would."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from dsh_conformance.protocol import trace
from dsh_conformance.toolchain import cache

PROGRAM = str(Path(sys.executable).with_name("dsh-conformance"))
REPOSITORY = Path(__file__).parents[3]
NEWEST = "0.2.1-rc.2"
SEED_ERA = "0.1.5-rc.1"
ONE_CELL = ("--dsh", NEWEST, "--node", "22.22")


@dataclass
class Outcome:
    code: int
    stdout: str
    stderr: str
    out: Path

    @property
    def report(self):
        return json.loads((self.out / "report.json").read_text())

    @property
    def cell(self):
        (only,) = self.report["cells"]
        return only

    @property
    def results(self):
        return {result["id"]: result for result in self.cell["results"]}

    @property
    def failed(self):
        """The contracts that failed unexpectedly; snapshots aside."""
        return {
            id_
            for id_, result in self.results.items()
            if result["verdict"] == "fail" and not result["expected"] and "snapshot" not in id_
        }

    def traces(self, cell):
        return trace.decode((self.out / cell["traces"]["path"]).read_bytes())


def environment(**changes):
    """Never with the developer's own key or endpoint."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DEEPSEEK_", "GITHUB_"))}
    chosen = {"DSH_CONFORMANCE_CACHE": cache.root().parent, **changes}
    return inherited | {name: str(value) for name, value in chosen.items()}


def invoke(cwd, *arguments, machine=(), **env):
    argv = [*machine, PROGRAM, *map(str, arguments)]
    done = subprocess.run(argv, cwd=cwd, env=environment(**env), capture_output=True, text=True)
    assert "Traceback" not in done.stdout + done.stderr
    out = cwd / (argv[argv.index("--out") + 1] if "--out" in argv else "reports/latest")
    return Outcome(done.returncode, done.stdout, done.stderr, out)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def processes_in(directory):
    """The live processes whose working directory is below this one."""
    listed = psutil.process_iter(["cwd", "name"])
    return [process for process in listed if (process.info["cwd"] or "").startswith(str(directory))]
