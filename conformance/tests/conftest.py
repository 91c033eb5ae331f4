import pickle
import subprocess
import sys
from functools import partial

import filelock
import pytest
from hypothesis import settings

from dsh_conformance.launch.testbed import open_testbed
from dsh_conformance.toolchain.settings import Settings
from support.command import NEWEST, ONE_CELL, invoke
from support.hosts import HostCopy, real_cell

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
def cli(tmp_path):
    return partial(invoke, tmp_path)


@pytest.fixture
def host_copy(tmp_path):
    return HostCopy(tmp_path / "a host 主机")


@pytest.fixture
def busy_cores():
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2)]
    yield
    for spinner in spinners:
        spinner.kill()
        spinner.wait()


@pytest.fixture
def bed():
    with open_testbed(real_cell(), Settings(), "test") as bed:
        yield bed


@pytest.fixture(scope="session")
def run_once(tmp_path_factory, worker_id):
    """Makes a real run that all workers share."""

    def run(name, *arguments):
        base = tmp_path_factory.getbasetemp()
        folder = (base if worker_id == "master" else base.parent) / name
        folder.mkdir(exist_ok=True)
        saved = folder / "outcome"
        with filelock.FileLock(folder / "lock"):
            if not saved.exists():
                saved.write_bytes(pickle.dumps(invoke(folder, "run", *arguments)))
        return pickle.loads(saved.read_bytes())

    return run


@pytest.fixture(scope="session")
def gate(run_once):
    """Both default hosts on Node 22.13 and 22.22."""
    return run_once("gate", "--node", "22.13", "--node", "22.22")


@pytest.fixture(scope="session")
def recorded_in_a_browser(run_once):
    outcome = run_once("browser", *ONE_CELL, "--only", "browser")
    assert outcome.code == 0, outcome.stdout
    return {NEWEST: outcome.traces(outcome.cell)}


@pytest.fixture(scope="session")
def recorded(gate):
    """The real traces of each default host, by version."""
    cells = [cell for cell in gate.report["cells"] if cell["node"] == "22.22.2"]
    return {cell["dsh"]: gate.traces(cell) for cell in cells}
