"""The traces of one cell, as a suite reads them. Each suite is a subclass."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Self

from dsh_conformance.engine.expectations import Expected
from dsh_conformance.engine.rule import Inconclusive, Rule
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.report.model import CellReport, Reach, Report, Result, Status

JOB = "job"
"""The name of the trace that says why a job did not finish."""


class Evidence(ABC):
    def __init__(
        self,
        report: Report,
        cell: CellReport,
        traces: Mapping[str, Trace],
        older: Sequence[Self] = (),
    ) -> None:
        self.report = report
        self.cell = cell
        self.dsh = cell.dsh
        self.traces = traces
        self.older = older
        """The older hosts that were judged together with this one, oldest first."""
        self.newer: list[Self] = []

    @abstractmethod
    def rules(self) -> Sequence[Rule[Any]]: ...

    @abstractmethod
    def expectations(self) -> Sequence[Expected]:
        """Those that cover this cell."""

    @abstractmethod
    def mark_stale(self, result: Result, entry: Expected) -> None:
        """Changes a result that passes although this entry expects it to fail."""

    @abstractmethod
    def why_unjudged(self) -> str | None:
        """What kept the host from being judged at all, if anything did."""

    def surprise(self) -> str | None:
        """What makes the cell fail although no rule does."""
        return None

    def milder_status(self, results: Sequence[Result]) -> tuple[Status, str] | None:
        """With its reason, if the results that are broken do not make the cell a plain failure."""
        return None

    def reference(self) -> str | None:
        return None

    @property
    def is_known(self) -> bool:
        """Whether the host is its own reference, and not only like it."""
        return self.reference() == self.dsh and self.cell.fork is None

    def reach(self) -> Reach | None:
        return None

    def trace(self, name: str) -> Trace:
        return self.traces.get(name) or Trace(name)

    def job_trouble(self) -> str | None:
        failure = self.trace(JOB).first("scenario/failed")
        return str(failure["error"]) if failure else None

    def ended(self, name: str) -> Trace:
        """The trace, given that it is there and is not cut off."""
        trace = self.trace(name)
        if not trace.records:
            raise Inconclusive(self.job_trouble() or f"{name} left no trace")
        if not trace.has_ended:
            raise Inconclusive(f"the trace of {name} is cut off")
        return trace
