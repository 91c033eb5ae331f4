"""Which cell of one report is compared with which of another."""

from collections.abc import Callable

from dsh_conformance.errors import UsageError
from dsh_conformance.report.model import Comparison
from dsh_conformance.report.nearest import nearest
from dsh_conformance.report.traced import TracedReport
from dsh_conformance.suites.run.compare import compare, compare_with_reference


def compare_reports(
    old: TracedReport, new: TracedReport, wanted: Callable[[str], bool] = lambda _: True
) -> list[Comparison]:
    """One comparison for each cell of ``new`` that has a counterpart."""
    candidates = [cell for cell in old.report.cells if cell.results]
    pairs = [(nearest(cell, candidates), cell) for cell in new.report.cells if cell.results]
    return [compare((old, was), (new, now), wanted) for was, now in pairs if was]


def compare_with_references(traced: TracedReport) -> list[Comparison]:
    """One comparison for each cell of `run` whose host is a fork or not known, if its surface was read."""
    cells = (cell for cell in traced.report.cells if cell.fork or cell.reference != cell.dsh)
    found = (compare_with_reference((traced, cell)) for cell in cells)
    return list(filter(None, found)) if traced.report.kind == "run" else []


def require_same_kind(old: TracedReport, *, live: bool, subject: str | None) -> None:
    if old.report.kind == "check":
        raise UsageError("a report of check can only be compared with another of check")
    if (old.report.live, old.report.subject) != (live, subject):
        raise UsageError("the two were not run with the same --live and --subject")
