"""Which cell of one report is compared with which of another."""

from collections.abc import Callable

from dsh_conformance.errors import UsageError
from dsh_conformance.report.model import CellReport, Comparison
from dsh_conformance.report.traced import TracedReport
from dsh_conformance.suites.run.compare import compare, compare_with_reference
from dsh_conformance.versions import order


def _nearest(cell: CellReport, candidates: list[CellReport]) -> CellReport | None:
    """Prefers the same platform; then the same DSH, the nearest older or the oldest; then the Node.

    A cell in which the host could not start is only compared with one on the same Node.
    """

    def rank(other: CellReport) -> tuple[object, ...]:
        is_older = order(other.dsh) <= order(cell.dsh)
        by_age = sorted({order(each.dsh) for each in candidates}, reverse=is_older)
        nodes = zip(other.node.split("."), cell.node.split("."), strict=False)
        sources = (other.dsh_source != cell.dsh_source, other.node_source != cell.node_source)
        is_elsewhere = other.platform not in (cell.platform, None)
        return (
            is_elsewhere,
            not is_older,
            by_age.index(order(other.dsh)),
            [a != b for a, b in nodes],
            sources,
        )

    comparable = [
        other
        for other in candidates
        if other.node == cell.node or "unsupported" not in (other.status, cell.status)
    ]
    return min(comparable, key=rank, default=None)


def compare_reports(
    old: TracedReport, new: TracedReport, wanted: Callable[[str], bool] = lambda _: True
) -> list[Comparison]:
    """One comparison for each cell of ``new`` that has a counterpart."""
    candidates = [cell for cell in old.report.cells if cell.results]
    pairs = [(_nearest(cell, candidates), cell) for cell in new.report.cells if cell.results]
    return [compare((old, was), (new, now), wanted) for was, now in pairs if was]


def compare_with_references(traced: TracedReport) -> list[Comparison]:
    """One comparison for each cell of `run` whose host is a fork or not known, if its surface was read."""
    cells = (cell for cell in traced.report.cells if cell.fork or cell.reference != cell.dsh)
    found = (compare_with_reference((traced, cell)) for cell in cells)
    return list(filter(None, found)) if traced.report.kind == "run" else []


def require_same_kind(old: TracedReport, *, live: bool, subject: str | None) -> None:
    if old.report.kind == "check":
        raise UsageError("only reports of run can be compared, not those of check")
    if (old.report.live, old.report.subject) != (live, subject):
        raise UsageError("the two were not run with the same --live and --subject")
