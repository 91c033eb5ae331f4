"""One page that needs no other file, and runs no script."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from dsh_conformance.errors import Exit
from dsh_conformance.redaction import printable
from dsh_conformance.report import changes, regressions, summary, table, timeline
from dsh_conformance.report.model import CellReport, Comparison, PluginChanges, Report, Result
from dsh_conformance.report.traced import TracedReport


@dataclass(frozen=True)
class _Row:
    id: str
    promise: str
    results: list[Result | None]
    """One for each cell."""


def _prose(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(printable(text)))))


def _areas(report: Report) -> list[tuple[str, list[_Row]]]:
    rows: dict[str, _Row] = {}
    for column, cell in enumerate(report.cells):
        for result in cell.results:
            blank: list[Result | None] = [None] * len(report.cells)
            rows.setdefault(result.id, _Row(result.id, result.promise, blank)).results[column] = (
                result
            )
    areas = list(dict.fromkeys(id_.partition(".")[0] for id_ in rows))
    ordered = sorted(rows.values(), key=lambda row: areas.index(row.id.partition(".")[0]))
    return [(area, list(g)) for area, g in groupby(ordered, lambda row: row.id.partition(".")[0])]


def render(traced: TracedReport) -> str:
    report = traced.report
    numbers = {id(cell): number for number, cell in enumerate(report.cells)}

    def timelines(cell: CellReport) -> dict[str, timeline.Timeline]:
        offending: dict[str | None, set[int]] = {}
        for result in cell.results:
            offending.setdefault(result.scenario, set()).update(
                r.position for r in result.offending
            )
        traces = traced.traces_of(cell).items()
        drawn = {name: timeline.draw(trace, offending.get(name, set())) for name, trace in traces}
        return {name: line for name, line in drawn.items() if line.lanes}

    return _template("report.html").render(
        report=report,
        areas=_areas(report),
        timelines=[timelines(cell) for cell in report.cells],
        screenshots=_screenshots(traced),
        number=lambda cell: numbers[id(cell)],
        width=timeline.WIDTH,
    )


def _screenshots(traced: TracedReport) -> dict[str, list[str | None]]:
    """By what they show, with a place for each cell."""
    cells = traced.report.cells
    rows: dict[str, list[str | None]] = {}
    for column, cell in enumerate(cells):
        for trace in traced.traces_of(cell).values():
            for shot in trace.all("page/screenshot"):
                title = (
                    f"{shot['slot']} {shot['entry']}"
                    if shot["slot"]
                    else f"The page {shot['entry']}"
                )
                rows.setdefault(title, [None] * len(cells))[column] = shot["jpeg"]
    return rows


def render_sweep(report: Report) -> str:
    return _template("sweep.html").render(report=report)


def render_diff(
    comparisons: list[Comparison],
    plugins: PluginChanges | None,
    unjudged: list[str],
    exit_code: Exit,
) -> str:
    page = _template("diff.html")
    return page.render(
        comparisons=comparisons, found=plugins, unjudged=unjudged, exit_code=exit_code
    )


@cache
def _template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "prose": _prose,
        "printable": printable,
        "outcome": summary.outcome,
        "tally": summary.tally,
    }
    environment.globals |= {
        "summary": summary,
        "changes": changes,
        "regressions": regressions,
        "table": table,
    }
    return environment.get_template(name)
