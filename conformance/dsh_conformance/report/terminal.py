"""Reports and comparisons for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import shorten, wrap

from msgspec.structs import replace
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from dsh_conformance.errors import Exit
from dsh_conformance.protocol.trace import Detail
from dsh_conformance.redaction import Redactor, printable
from dsh_conformance.report import changes, upgrade
from dsh_conformance.report.model import (
    CellReport,
    Comparison,
    Details,
    PluginChanges,
    Report,
    Result,
    Status,
)
from dsh_conformance.report.regressions import by_cause, subjects_of
from dsh_conformance.report.summary import (
    PROBLEMS,
    advice,
    circumstances,
    grid,
    grouped,
    headline,
    reaches,
    remarks,
    tallies,
    title,
    titles,
)
from dsh_conformance.report.table import plugin_table, why

MAX_DIFF_LINES = 20
MAX_LINES_FOR_AUTHORS = 8
MAX_PLUGIN_LINES = 20
WIDTH = 110
_COLOURS: dict[Status, str] = {
    "pass": "green",
    "fail": "red",
    "gated": "red",
    "error": "red",
    "unsupported": "yellow",
}

_Lines = Iterator[tuple[str, str]]
"""Each with its style."""


def _print(lines: _Lines) -> Console:
    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    for line, style in lines:
        console.print(printable(line), style=style)
    return console


def show(report: Report, out: Path, details: Details | None = None) -> None:
    """What went wrong comes first, so that the matrix is what stays on the screen."""
    _print(_comparisons(report.baseline, "Against the baseline, ", folded=True))
    console = _print(
        _other_failures(report) if report.plugins else _findings(report, details or {})
    )
    if report.changes:
        show_changes(report.changes)
    console.print(_hosts(report) if report.plugins else _matrix(report), soft_wrap=False)
    if said := circumstances(report):
        console.print(printable(said), style="dim")
    _print(_for_authors(report))
    style = "bold green" if report.exit_code == Exit.OK else "bold red"
    where = Redactor().line(str(out / "report.html"))
    console.print(Text.assemble((printable(headline(report)), style), f" Report: {where}"))


def show_rehearsal(found: upgrade.Rehearsal) -> None:
    _print(upgrade.lines(found))


def show_comparisons(comparisons: list[Comparison], *, folded: bool) -> None:
    _print(_comparisons(comparisons, "", folded=folded))


def show_changes(found: PluginChanges, *, folded: bool = True) -> None:
    _print(_changes(found, folded=folded))


def _changes(found: PluginChanges, *, folded: bool) -> _Lines:
    if found.regressions:
        yield "", ""
        yield "REGRESSIONS, by cause", "bold red"
    lists = [(h, subjects_of(same), "red") for h, same in by_cause(found.regressions)]
    lists += [("Can no longer be judged", found.unjudged, "yellow"), ("Mended", found.mended, "")]
    for heading, names, style in (each for each in lists if each[1]):
        yield f"  {heading}", style
        most = 3 if folded else None
        lines = wrap("; ".join(names), WIDTH, break_on_hyphens=False, max_lines=most)
        yield from ((f"    {line}", "") for line in lines)


def _other_failures(report: Report) -> _Lines:
    """A line for each of many plugins that does not pass."""
    rows = [row for row in plugin_table(report)[1] if row.state not in ("pass", "warning")]
    for row in rows[:MAX_PLUGIN_LINES]:
        cells = [cell for cell in row.cells if cell and cell.status != "unsupported"]
        for cell in [cell for cell in cells if cell.status != "pass"][-1:]:
            line = f"{cell.status.upper():<6}{row.subject} on {cell.dsh}: {why(cell)}"
            yield shorten(line, 2 * WIDTH), _COLOURS[cell.status]
    if len(rows) > MAX_PLUGIN_LINES:
        yield f"and {len(rows) - MAX_PLUGIN_LINES:,} more, which the report lists", ""


def _hosts(report: Report) -> Table:
    headings, rows = plugin_table(report)
    table = Table("Host", *_COLOURS, box=box.SIMPLE_HEAD)
    for column, heading in enumerate(headings):
        counts = Counter(cell.status for row in rows if (cell := row.cells[column]))
        table.add_row(Text(printable(heading)), *(str(counts[status]) for status in _COLOURS))
    return table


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
    entry = Text.assemble((cell.status, f"bold {_COLOURS[cell.status]}"))
    for heading, counted in tallies(cell):
        if heading:
            entry.append(f"\n{heading}:", "dim")
        entry.append("".join(f"\n{count} {name}" for name, count in counted.items()))
    return entry


def _findings(report: Report, details: Details) -> _Lines:
    for result, cells in grouped(report, "passed"):
        if result.area == "scenario":
            yield f"PASSED {result.id} ({', '.join(cell.dsh for cell in cells)})", "green"
    for result, cells in grouped(report, "known"):
        where = ", ".join(dict.fromkeys(cell.dsh for cell in cells))
        yield f"KNOWN {result.id} ({where}): {result.deviation}", "yellow"
    for kind in reversed([kind for kind in PROBLEMS if kind != "drift"]):
        for result, cells, others in _once_for_each_cause(grouped(report, kind)):
            yield "", ""
            more = f" and {others} more, for the same cause" if others else ""
            style = "bold red" if not result.expected else "yellow"
            yield f"{kind.upper()} {result.id}{more}", style
            own = details.get((report.cells.index(cells[0]), result.id), ())
            yield from ((f"  {line}", "") for line in _explain(report, result, cells, own))
    for where, lists in reaches(report):
        yield "", ""
        yield f"REACH on {where}", "bold"
        for label, items in lists:
            text = f"  {label + ':':<10} {', '.join(items) or 'none'}"
            yield from (
                (line, "") for line in wrap(text, WIDTH, subsequent_indent=" " * 13, max_lines=4)
            )
    for cell, remark in remarks(report):
        yield f"{cell.status.upper()} {title(report, cell)}: {remark}", _COLOURS[cell.status]


def _once_for_each_cause(
    groups: list[tuple[Result, list[CellReport]]],
) -> Iterator[tuple[Result, list[CellReport], int]]:
    """Such as a boot that fails: it leaves many results with one message in the same cells."""
    alike: dict[object, list[tuple[Result, list[CellReport]]]] = {}
    for result, cells in groups:
        cause = result.message if result.verdict == "inconclusive" else id(result)
        alike.setdefault((cause, *map(id, cells)), []).append((result, cells))
    return ((*first, len(others)) for first, *others in alike.values())


def _for_authors(report: Report) -> _Lines:
    """A few lines on each host that is not known. The report has all of it."""
    for old, new in dict.fromkeys((each.old, each.new) for each in report.since_known):
        cells = [each for each in report.since_known if (each.old, each.new) == (old, new)]
        breaks = max(map(_breaks, cells), key=len)
        if not breaks:
            yield f"Nothing was found that a plugin for {old} must change on {new}.", "bold"
        else:
            yield f"What a plugin for {old} must change on {new}, if it relies on these:", "bold"
        for section in breaks[:MAX_LINES_FOR_AUTHORS]:
            text = f"  {section.heading} ({len(section.items)}): {', '.join(section.items)}"
            most = max(MAX_LINES_FOR_AUTHORS // len(breaks), 1)
            lines = wrap(
                text, WIDTH, subsequent_indent="    ", break_on_hyphens=False, max_lines=most
            )
            yield from ((line, "") for line in lines)
        if rest := sum(len(section.items) for section in breaks[MAX_LINES_FOR_AUTHORS:]):
            yield f"  and {rest} more, which the report lists", ""
        yield from ((f"  {n}", "dim") for n in dict.fromkeys(n for c in cells for n in c.notes))
    if areas := dict.fromkeys(result.area for result, _ in grouped(report, "drift")):
        yield f"The report shows how traces differ from a known host's: {', '.join(areas)}.", "dim"


def _breaks(comparison: Comparison) -> list[changes.Section]:
    """Contracts are only named, since their failures were shown in full."""
    contracts = [replace(change, detail="") for change in comparison.contracts]
    return [s for s in changes.sections(replace(comparison, contracts=contracts)) if s.breaks]


def _explain(
    report: Report, result: Result, cells: list[CellReport], details: Sequence[Detail]
) -> Iterator[str]:
    yield f"In:        {titles(report, cells)}"
    yield f"Promise:   {result.promise}"
    yield f"Found:     {result.message}"
    for detail in details:
        for number, line in enumerate(detail.text.splitlines()):
            yield f"{'|' if number else detail.label + ':':<10} {line}"
    yield from (f"{label + ':':<10} {text}" for label, text in advice(result))
    if result.deviation:
        yield f"Was known: {result.deviation}"
    if result.offending and report.kind == "run":
        yield f"Events of {result.scenario}:"
        yield from (f"  {record.position:>4}  {record}" for record in result.offending)
    yield from (f"  {line}" for line in result.diff[:MAX_DIFF_LINES])
    if len(result.diff) > MAX_DIFF_LINES:
        yield f"  ... {len(result.diff) - MAX_DIFF_LINES} more lines in report.json"
    yield f"Reproduce: {report.reproduce(cells[0], result)}"


def _comparisons(comparisons: list[Comparison], lead: str, *, folded: bool) -> _Lines:
    for pair, comparison in changes.distinct(comparisons):
        sections = changes.sections(comparison)
        state = "breaks plugins" if comparison.breaks else "no breaks" if sections else "no change"
        yield f"{lead}{pair}: {state}", "bold red" if comparison.breaks else "bold"
        yield from ((note, "dim") for note in comparison.notes)
        for section in sections:
            yield from _section(section, folded=folded)
        if folded and sections:
            yield "diff --all and --json list everything.", "dim"


def _section(section: changes.Section, *, folded: bool) -> _Lines:
    style = "red" if section.breaks else ""
    heading = f"{section.heading} ({len(section.items)}):"
    if section.inline:
        text = f"{heading} {', '.join(section.items)}"
        most = section.lines if folded else None
        lines = wrap(text, WIDTH, subsequent_indent="    ", break_on_hyphens=False, max_lines=most)
    else:
        shown = section.items[: section.lines] if folded else section.items
        lines = [heading, *(f"    {item}" for item in shown)]
        if len(shown) < len(section.items):
            lines.append("    [...]")
    yield from ((line, "" if index else style) for index, line in enumerate(lines))
