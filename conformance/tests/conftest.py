import pickle
from functools import partial

import filelock
import pytest
from hypothesis import settings

from dsh_conformance.launch.testbed import open_testbed
from dsh_conformance.toolchain.settings import Settings
from support.command import invoke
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
def bed():
    with open_testbed(real_cell(), Settings(), "test") as bed:
        yield bed


@pytest.fixture(scope="session")
def gate(tmp_path_factory, worker_id):
    """One real run of both default hosts on Node 22.13 and 22.22, shared by all workers."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "gate"
    folder.mkdir(exist_ok=True)
    saved = folder / "outcome"
    with filelock.FileLock(folder / "lock"):
        if not saved.exists():
            outcome = invoke(folder, "run", "--node", "22.13", "--node", "22.22")
            saved.write_bytes(pickle.dumps(outcome))
    return pickle.loads(saved.read_bytes())


@pytest.fixture(scope="session")
def recorded(gate):
    """The real traces of each default host, by version."""
    cells = [cell for cell in gate.report["cells"] if cell["node"] == "22.22.2"]
    return {cell["dsh"]: gate.traces(cell) for cell in cells}
