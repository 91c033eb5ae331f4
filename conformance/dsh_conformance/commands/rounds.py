"""Plays a round of jobs that need not be of one kind, for a command that writes no report."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace

from dsh_conformance.engine.evidence import JOB
from dsh_conformance.engine.job import Job, PlannedCell, Scenarios, Workers
from dsh_conformance.engine.matrix import Matrix
from dsh_conformance.engine.runner import Run
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.report.model import CellReport
from dsh_conformance.report.traced import TracedReport
from dsh_conformance.toolchain.settings import Settings


class Rounds:
    """Each job gets a cell of its own, and is known by that cell's index."""

    def __init__(self, hosts: Matrix, settings: Settings, workers: Workers) -> None:
        self._hosts, self._settings, self._workers = hosts, settings, workers
        self.traced = TracedReport(Matrix().report("check", subject=None))
        self._jobs: list[Job] = []
        self._titles: dict[int, str] = {}

    def add(
        self,
        title: str,
        scenarios: Scenarios,
        *hosts: PlannedCell,
        plugins: Mapping[str, Plugin] | None = None,
    ) -> int:
        cells, planned = self.traced.report.cells, []
        for host in hosts:
            planned.append(replace(host, index=len(cells)))
            cells.append(deepcopy(self._hosts.cells[host.index]))
        self._jobs.append(Job(tuple(planned), plugins or {}, scenarios, self._settings))
        self._titles[planned[0].index] = f"{title} on DSH {cells[planned[0].index].dsh}"
        return planned[0].index

    def play(self) -> None:
        """Plays the jobs that were added since the last round."""
        run, self._jobs = Run(self.traced.report, self._jobs), []
        self.traced.files |= run.play(self._workers, self._titles.__getitem__).files

    def version_of(self, host: PlannedCell) -> str:
        return self._hosts.cells[host.index].dsh

    def cell(self, index: int) -> CellReport:
        return self.traced.report.cells[index]

    def trace(self, index: int, name: str) -> Trace:
        """If the job did not finish, this ends with the reason."""
        traces = self.traced.traces_of(self.cell(index))
        parts = (traces[each] for each in (name, JOB) if each in traces)
        return Trace(name, tuple(record for part in parts for record in part.records))
