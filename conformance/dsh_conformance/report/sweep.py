"""The report of many plugins. It is made from their own reports, of which one is read at a time."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from dsh_conformance.errors import UsageError
from dsh_conformance.report import regressions, store
from dsh_conformance.report.model import CellReport, Report
from dsh_conformance.report.summary import PROBLEMS, outcome

_PAGE = re.compile(rf"{store.PLUGINS}/\w[\w.-]*")


def page_for(spec: str) -> str:
    """The folder of a plugin's own report, below that of the sweep. The spec has been redacted."""
    words = re.sub(r"[^\w.-]+", "-", spec.rstrip("/").rpartition("/")[2], flags=re.ASCII)
    digest = hashlib.sha256(spec.encode(errors="replace")).hexdigest()[:8]
    return f"{store.PLUGINS}/{words.strip('.-')[:60] or 'plugin'}-{digest}"


def pages_of(report: Report, directory: Path) -> list[str]:
    pages = list(dict.fromkeys(str(cell.page) for cell in report.cells))
    if not all(map(_PAGE.fullmatch, pages)):
        raise UsageError(f"{directory / store.REPORT} was altered: a cell names no folder of it")
    return pages


def write(folder: store.ReportFolder, head: Report, pages: Sequence[str]) -> Report:
    """Returns a summary, whose cells hold only the results that need attention."""
    from dsh_conformance.report import html, junit, markdown

    def own_reports() -> Iterator[tuple[str, Report]]:
        return ((page, store.read_report(folder.directory / page / store.REPORT)) for page in pages)

    cells, found = [], []
    for page, report in own_reports():
        cells += [_summarised(_listed(cell, page)) for cell in report.cells]
        found.append(report.changes or regressions.changes_of(report.cells, None))
    head = replace(head, cells=[], plugins=len(pages), changes=regressions.joined(found))

    def as_json() -> Iterator[bytes]:
        before, _, after = store.pretty(head).partition(b'"cells": []')
        yield before + b'"cells": ['
        listed = (_listed(cell, page) for page, report in own_reports() for cell in report.cells)
        for number, cell in enumerate(listed):
            yield (b",\n" if number else b"\n") + msgspec.json.encode(cell)
        yield b"\n ]" + after

    summary = replace(head, cells=cells)
    rendered = markdown.render(summary), junit.render(summary), html.render_sweep(summary)
    folder.write_pages(summary, as_json(), *rendered)
    return summary


def _listed(cell: CellReport, page: str) -> CellReport:
    """What is the same for every plugin on a host stays in the plugin's own report."""
    traces = cell.traces and replace(cell.traces, path=f"{page}/{cell.traces.path}")
    return replace(cell, page=page, traces=traces, packages={}, overrides=[])


def _summarised(cell: CellReport) -> CellReport:
    wanted = [name for name in PROBLEMS if name != "inconclusive" or cell.status != "error"]
    problems = (result for result in cell.results if outcome(result) in wanted)
    results = [replace(each, offending=[], diff=[], promise="", remedy=None) for each in problems]
    reach = cell.reach and replace(cell.reach, ran=[], never_ran=[], effects=[], declined=[])
    return replace(cell, results=results, reach=reach, traces=None, refused=[])
