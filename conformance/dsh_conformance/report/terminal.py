"""The report for a terminal: what went wrong first, then the matrix."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from dsh_conformance.errors import Exit
from dsh_conformance.redaction import Redactor, printable
from dsh_conformance.report.model import CellReport, Report, Result
from dsh_conformance.report.summary import CONCLUSIONS, grid, grouped, tally

MAX_DIFF_LINES = 20
_COLOURS = {"pass": "green", "fail": "red", "error": "red", "unsupported": "yellow"}


def show(report: Report, out: Path) -> None:
    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    for line, style in _details(report):
        console.print(printable(line), style=style)
    console.print(_matrix(report), soft_wrap=False)
    style = "bold green" if report.exit_code == Exit.OK else "bold red"
    where = Redactor().line(str(out / "report.json"))
    console.print(Text.assemble((CONCLUSIONS[report.exit_code], style), f" Report: {where}"))


def _matrix(report: Report) -> Table:
    nodes, rows = grid(report)
    table = Table(box=box.SIMPLE_HEAD)
    for heading in ("DSH", *(f"Node {node}" for node in nodes)):
        table.add_column(Text(printable(heading)), overflow="fold")
    for dsh, cells in rows:
        table.add_row(Text(printable(dsh)), *map(_entry, cells))
    return table


def _entry(cell: CellReport | None) -> Text:
    if cell is None:
        return Text("")
    counts = "".join(f"\n{count} {name}" for name, count in tally(cell.results).items())
    return Text.assemble((cell.status, f"bold {_COLOURS[cell.status]}"), counts)


def _details(report: Report) -> Iterator[tuple[str, str]]:
    for result, cells in grouped(report, "known"):
        yield f"KNOWN {result.id}: {result.deviation}", "yellow"
        yield f"      in {_titles(cells)}", "dim"
    for kind, style in (("drift", "yellow"), ("inconclusive", "red"), ("broken", "bold red")):
        for result, cells in grouped(report, kind):
            yield "", ""
            yield f"{kind.upper()} {result.id}", style
            yield from ((f"  {line}", "") for line in _explain(result, cells))
    for cell in report.cells:
        if cell.status != "pass" and not cell.reason.startswith("not as expected"):
            yield f"{cell.status.upper()} {cell.title}: {cell.reason}", _COLOURS[cell.status]
        if cell.refused:
            yield f"REFUSED {cell.title} tried to reach {', '.join(cell.refused)}", "yellow"


def _explain(result: Result, cells: list[CellReport]) -> Iterator[str]:
    yield f"In:        {_titles(cells)}"
    yield f"Promise:   {result.promise}"
    yield f"Found:     {result.message}"
    if result.deviation:
        yield f"Was known: {result.deviation}"
    if result.offending:
        yield f"Events of {result.scenario}:"
        yield from (f"  {record.position:>4}  {record}" for record in result.offending)
    yield from (f"  {line}" for line in result.diff[:MAX_DIFF_LINES])
    if len(result.diff) > MAX_DIFF_LINES:
        yield f"  ... {len(result.diff) - MAX_DIFF_LINES} more lines in report.json"
    yield f"Reproduce: {cells[0].reproduce(result)}"


def _titles(cells: Iterable[CellReport]) -> str:
    return "; ".join(cell.title for cell in cells)
