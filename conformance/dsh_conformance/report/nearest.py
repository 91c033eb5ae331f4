"""Which of several cells is most like another."""

from dsh_conformance.report.model import CellReport
from dsh_conformance.versions import order


def nearest(cell: CellReport, candidates: list[CellReport]) -> CellReport | None:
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
