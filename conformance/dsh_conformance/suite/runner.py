"""Runs the suite under pytest, apart from the user's own set-up, and gathers the results."""

import io
import os
import signal
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass, field

import msgspec
import psutil
import pytest

from dsh_conformance.console import tell
from dsh_conformance.launch.diagnosis import telling_line
from dsh_conformance.redaction import Redactor
from dsh_conformance.report.evidence import Evidence
from dsh_conformance.report.model import Result
from dsh_conformance.suite.matrix import Slot
from dsh_conformance.suite.plan import CellEvidence, Plan
from dsh_conformance.system.signals import raise_if_interrupted
from dsh_conformance.trace import refusals


@dataclass(frozen=True)
class Workers:
    count: int | None = None
    """On this machine; None is one for each core."""
    gateways: Sequence[str] = ()
    """pytest-xdist's ``--tx`` specs, which replace this machine's workers."""

    def arguments(self, cells: int) -> list[str]:
        """None at all for one worker, which would only add its start-up."""
        count = min(cells, (os.cpu_count() or 1) if self.count is None else self.count)
        where = [f"--tx={spec}" for spec in self.gateways] or [f"-n{count}"] * (count > 1)
        return where and [
            "-p",
            "xdist.plugin",
            "--dist=loadgroup",
            "--max-worker-restart=0",
            *where,
        ]


@dataclass
class Received:
    evidence: CellEvidence | None = None
    results: dict[str, Result] = field(default_factory=dict)
    trouble: str = "the run ended before it was judged"
    """Why a result is missing, if one is."""


class _Collector:
    def __init__(self, plan: Plan, on_played: Callable[[str], None]) -> None:
        self.cells: dict[str, Received] = defaultdict(Received)
        self._keys = [cell.key for cell in plan.cells]
        self._on_played = on_played

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed and not report.user_properties:
            for key in self._keys:
                if f"[{key}]" in report.nodeid or f"[{key}-" in report.nodeid:
                    self.cells[key].trouble = telling_line(report.longreprtext)
        for name, message in report.user_properties if report.when == "call" else ():
            assert isinstance(message, tuple | list)
            key, data = message
            if name == Result.__name__:
                result = msgspec.msgpack.decode(data, type=Result)
                self.cells[key].results[result.id] = result
            else:
                self.cells[key].evidence = msgspec.msgpack.decode(data, type=CellEvidence)
                self._on_played(key)

    def pytest_keyboard_interrupt(self) -> None:
        # A signal sent to this process alone has not reached the workers.
        for worker in psutil.Process().children():
            with suppress(psutil.Error):
                worker.send_signal(signal.SIGTERM)


@contextmanager
def _without_pytest_variables() -> Iterator[None]:
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("PYTEST_")}
    try:
        yield
    finally:
        os.environ.update(hidden)


def _run_pytest(
    plan: Plan, workers: Workers, on_played: Callable[[str], None], options: Sequence[str]
) -> dict[str, Received]:
    """What came back for each cell, by key."""
    module = "check.test_plugin" if plan.trial else "suite.test_cells"
    tasks = len({cell.node for cell in plan.cells} if plan.trial else plan.cells)
    plugins = ["dsh_conformance.suite.worker", "syrupy"]
    plugins += [f"no:{name}" for name in ("cacheprovider", "tmpdir", "faulthandler", "legacypath")]
    # No argument is a path of this machine: a remote worker parses the same ones.
    arguments = [
        *("--pyargs", f"dsh_conformance.{module}"),
        *(f"--config-file={os.devnull}", "--noconftest", "--disable-plugin-autoload"),
        *(f"-p{plugin}" for plugin in plugins),
        *("--import-mode=importlib", "--assert=plain", "--capture=no", "--tb=native"),
        # Snapshots of the versions that this run leaves out are not unused.
        "--snapshot-disable-unused",
        *workers.arguments(tasks),
        f"--dsh-plan={msgspec.json.encode(plan).decode()}",
        *options,
    ]
    collector = _Collector(plan, on_played)
    said = io.StringIO()
    with _without_pytest_variables(), redirect_stdout(said):
        code = pytest.main(arguments, plugins=[collector])
    if code not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        for cell in plan.cells:
            collector.cells[cell.key].trouble = f"pytest stopped: {telling_line(said.getvalue())}"
    return collector.cells


def fill(
    slots: list[Slot],
    plan: Plan,
    workers: Workers,
    promises: Mapping[str, str],
    evidence: Evidence,
    options: Sequence[str] = (),
) -> None:
    """Run the plan, and give each cell's report its traces and a result for each promise."""
    cells = {slot.planned.key: slot.report for slot in slots if slot.planned}
    received = (
        _run_pytest(plan, workers, lambda key: tell(f"Ran {cells[key].title}"), options)
        if cells
        else {}
    )
    raise_if_interrupted()
    for key, cell in cells.items():
        sent, cell.reason = received[key].evidence, Redactor().text(received[key].trouble)
        cell.results = [
            received[key].results.get(id_) or Result.of(id_, promise, "inconclusive", cell.reason)
            for id_, promise in promises.items()
        ]
        if sent:
            evidence.attach(cell, sent.traces)
            cell.packages, cell.overrides = sent.packages, sent.overrides
            traces = evidence.traces_of(cell).values()
            cell.refused = sorted({r["address"] for t in traces for r in refusals(t)})
            cell.confinement = sent.confinement
    evidence.report.complete = all(cell.traces for cell in cells.values())
