"""Hands jobs to pytest-xdist, apart from the user's own pytest set-up."""

import io
import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

import msgspec
import pytest

from dsh_conformance.engine import worker
from dsh_conformance.engine.job import Job, Played, Workers
from dsh_conformance.system.diagnosis import telling_line
from dsh_conformance.system.signals import terminate_children

_UNUSED_PLUGINS = ("cacheprovider", "tmpdir", "faulthandler", "legacypath")


class _Controller:
    def __init__(self, jobs: list[Job], on_played: Callable[[Played], None]) -> None:
        self._jobs = jobs
        self._on_played = on_played
        self.trouble = "the run ended before this was played"

    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[worker.JOBS] = self._jobs

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        plugins = (plugin for job in self._jobs for plugin in job.plugins.values())
        tarballs = set() if node.gateway.spec.popen else {p.tarball for p in plugins if p.tarball}
        node.workerinput[worker.PICKLED_JOBS] = pickle.dumps(self._jobs)
        node.workerinput[worker.TARBALLS] = {path: Path(path).read_bytes() for path in tarballs}

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            self.trouble = telling_line(report.longreprtext)
        sent = dict(report.user_properties).get(worker.PLAYED)
        if report.when == "call" and isinstance(sent, bytes):
            self._on_played(msgspec.msgpack.decode(sent, type=Played))

    def pytest_keyboard_interrupt(self) -> None:
        terminate_children()  # a signal sent to this process alone has not reached the workers


def distribute(jobs: list[Job], workers: Workers, on_played: Callable[[Played], None]) -> str:
    """Returns the reason to give for any job that did not come back."""
    # No argument is a path of this machine: a remote worker parses the same ones.
    arguments = [
        *("--pyargs", f"{__package__}.job_item", f"-p{worker.__name__}"),
        *(f"--config-file={os.devnull}", "--noconftest", "--disable-plugin-autoload"),
        *(f"-pno:{name}" for name in _UNUSED_PLUGINS),
        *("--import-mode=importlib", "--assert=plain", "--capture=no", "--tb=native"),
        *_xdist_arguments(workers, len(jobs)),
    ]
    controller, said = _Controller(jobs, on_played), io.StringIO()
    with _without_pytest_variables(), redirect_stdout(said):
        code = pytest.main(arguments, plugins=[controller])
    if code in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        return controller.trouble
    return f"pytest stopped: {telling_line(said.getvalue())}"


def _xdist_arguments(workers: Workers, jobs: int) -> Sequence[str]:
    count = min(jobs, (os.cpu_count() or 1) if workers.count is None else workers.count)
    if not workers.gateways and count <= 1:
        return []  # a single worker would only add its start-up
    where = [f"--tx={spec}" for spec in workers.gateways] or [f"-n{count}"]
    return ["-pxdist.plugin", "--dist=load", "--maxschedchunk=1", "--max-worker-restart=0", *where]


@contextmanager
def _without_pytest_variables() -> Iterator[None]:
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("PYTEST_")}
    try:
        yield
    finally:
        os.environ.update(hidden)
