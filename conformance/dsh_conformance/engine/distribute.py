"""Hands jobs to pytest-xdist, apart from the user's own pytest set-up."""

import io
import os
import pickle
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import pytest

from dsh_conformance.console import tell
from dsh_conformance.engine import worker
from dsh_conformance.engine.job import Played, Workers
from dsh_conformance.system.diagnosis import telling_line
from dsh_conformance.system.signals import raise_if_interrupted, terminate_children

_UNUSED_PLUGINS = ("cacheprovider", "tmpdir", "faulthandler", "legacypath")


MAX_CRASHES = 2
"""A job that was with this many workers when they died is taken for the cause."""

OnPlayed = Callable[[int, Played | None], None]


class _Controller:
    def __init__(self, count: int, make: worker.MakeJob, on_played: OnPlayed) -> None:
        self._make = make
        self._on_played = on_played
        self._unplayed = set(range(count))
        self._crashes: Counter[int] = Counter()
        self._held: dict[object, int] = {}
        """The job that each worker has asked for last."""
        self.dead: list[str] = []
        """The specs of the workers that died in the latest session."""
        self.trouble = "the run ended before this was played"

    @property
    def waiting(self) -> list[int]:
        return sorted(n for n in self._unplayed if self._crashes[n] < MAX_CRASHES)

    def pytest_configure(self, config: pytest.Config) -> None:
        self._numbers, self.dead = self.waiting, []
        config.stash[worker.IN_PROCESS] = self._numbers, self._make

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        channel = node.gateway.newchannel()

        def answer(number: int) -> None:
            self._held[node] = number
            job = self._make(number)
            plugins = job.plugins.items() if job and not node.gateway.spec.popen else ()
            tarballs = {role: Path(p.tarball).read_bytes() for role, p in plugins if p.tarball}
            channel.send((pickle.dumps(job), tarballs))

        channel.setcallback(answer)
        node.workerinput |= {worker.NUMBERS: self._numbers, worker.CHANNEL: channel}

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any, error: object) -> None:
        if error:
            self.dead.append(str(node.gateway.spec))
            self._crashes.update([self._held[node]] if node in self._held else [])

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            self.trouble = telling_line(report.longreprtext)
        sent = dict(report.user_properties).get(worker.PLAYED)
        if report.when == "call" and isinstance(sent, bytes):
            report.user_properties.clear()  # pytest keeps every report to the end
            number, played = msgspec.msgpack.decode(sent, type=tuple[int, Played | None])
            self._unplayed.discard(number)
            self._on_played(number, played)

    def pytest_keyboard_interrupt(self) -> None:
        terminate_children()  # a signal sent to this process alone has not reached the workers


def distribute(count: int, make: worker.MakeJob, workers: Workers, on_played: OnPlayed) -> str:
    """Returns the reason to give for any job that did not come back.

    Each job is made when a worker is ready for it. When a worker dies, the others take its jobs.
    """
    controller, fruitless = _Controller(count, make, on_played), 0
    while (before := controller.waiting) and fruitless < MAX_CRASHES:
        stop = _run_a_session(controller, workers)
        raise_if_interrupted()
        if not controller.dead:
            return stop or controller.trouble
        if workers.gateways:
            alive = _without(workers.gateways, controller.dead)
            if not alive:
                break
            workers = replace(workers, gateways=alive)
        fruitless = fruitless + 1 if controller.waiting == before else 0
        tell("A worker died; the others go on with its jobs ...")
    return controller.trouble


def _without(gateways: Sequence[str], dead: Sequence[str]) -> list[str]:
    """``3*spec`` stands for three workers, and xdist puts settings of its own before each spec."""
    parts = (re.fullmatch(r"(?s)(?:(\d+)\*)?(.*)", each) for each in gateways)
    alive = [found[2] for found in parts if found for _ in range(int(found[1] or 1))]
    for spec in dead:
        if given := next((each for each in alive if f"//{spec}".endswith(f"//{each}")), None):
            alive.remove(given)
    return alive


def _run_a_session(controller: _Controller, workers: Workers) -> str | None:
    """Returns what stopped pytest, if anything did."""
    # No argument is a path of this machine: a remote worker parses the same ones.
    arguments = [
        *("--pyargs", f"{__package__}.job_item", f"-p{worker.__name__}"),
        *(f"--config-file={os.devnull}", "--noconftest", "--disable-plugin-autoload"),
        *(f"-pno:{name}" for name in _UNUSED_PLUGINS),
        *("--import-mode=importlib", "--assert=plain", "--capture=no", "--tb=native"),
        *_xdist_arguments(workers, len(controller.waiting), is_a_retry=bool(controller.dead)),
    ]
    with _without_pytest_variables(), redirect_stdout(io.StringIO()) as said:
        code = pytest.main(arguments, plugins=[controller])
    if code in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        return None
    return f"pytest stopped: {telling_line(said.getvalue())}"


def _xdist_arguments(workers: Workers, jobs: int, *, is_a_retry: bool) -> Sequence[str]:
    count = min(jobs, (os.cpu_count() or 1) if workers.count is None else workers.count)
    if not workers.gateways and count <= 1 and not is_a_retry:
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
