"""The table of a report on many plugins: a row for each plugin, and a column for each host."""

from collections import Counter
from dataclasses import dataclass

from dsh_conformance.report.model import CellReport, Report

STATES = {
    "regressed": "regressed",
    "fail": "failed",
    "gated": "refused by the version gate",
    "error": "not judged",
    "warning": "passed with warnings",
    "pass": "passed",
}
"""What a row can come to, from the worst to the best, each in words."""


@dataclass(frozen=True)
class PluginRow:
    subject: str
    page: str
    state: str
    cells: list[CellReport | None]


def plugin_table(report: Report) -> tuple[list[str], list[PluginRow]]:
    """The headings of the hosts, and the rows with the worst first."""
    by_page: dict[str, dict[str, CellReport]] = {}
    for cell in report.cells:
        cells, heading = by_page.setdefault(str(cell.page), {}), cell.title
        while heading in cells:  # another build or platform of that version
            heading += f" ({cell.dsh_source}, {cell.platform})"
        cells[heading] = cell
    headings = list(dict.fromkeys(heading for cells in by_page.values() for heading in cells))
    regressed = {each.spec for each in report.changes.regressions} if report.changes else set()
    rows = []
    for page, cells in by_page.items():
        first = next(iter(cells.values()))
        states = {"regressed"} if first.spec in regressed else set(map(state_of, cells.values()))
        worst = next((state for state in STATES if state in states), "error")
        rows.append(
            PluginRow(str(first.subject), page, worst, [cells.get(each) for each in headings])
        )
    return headings, sorted(rows, key=lambda row: list(STATES).index(row.state))


def state_of(cell: CellReport) -> str:
    """A summary's cell holds no result that passed."""
    return "warning" if cell.status == "pass" and cell.results else cell.status


def states(rows: list[PluginRow]) -> dict[str, int]:
    counts = Counter(row.state for row in rows)
    return {state: counts[state] for state in STATES if counts[state]}


def why(cell: CellReport) -> str:
    """The first thing that there is to say against the plugin in this cell."""
    worst = sorted(cell.results, key=lambda result: not result.is_broken)
    return cell.reason if cell.status == "error" or not worst else worst[0].message
