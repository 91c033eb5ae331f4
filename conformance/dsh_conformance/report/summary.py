"""The counts and groupings that every renderer shows."""

from collections import Counter
from collections.abc import Iterable, Iterator

from dsh_conformance.errors import Exit
from dsh_conformance.report.model import CellReport, Reach, Report, Result

CONCLUSIONS = {
    Exit.OK: "All is as expected.",
    Exit.BROKEN: "Something is broken.",
    Exit.UNJUDGED: "Could not judge.",
}
SIGNATURE = "Written by dsh-conformance, which replaces this file at its next run."
PROBLEMS = ("broken", "inconclusive", "warning", "drift")
FACETS = {
    "events": "events",
    "class-members": "members of Session, Agent and LlmAdapter",
    "service-members": "members of services",
    "services": "services",
    "session-events": "session event types",
    "event-fields": "fields of events",
    "session-event-fields": "fields of session events",
    "chunk-fields": "fields of chunks",
    "tools": "tools",
    "log-format": "log format",
    "wire": "wire protocol",
    "rows": "profile rows",
    "exports": "exports",
    "packages": "packages and subpaths",
}
"""The parts of a host's surface, those that plugins meet most first."""

_OUTCOMES = ("broken", "inconclusive", "warning", "drift", "passed", "known", "n/a")


def outcome(result: Result) -> str:
    if result.is_broken:
        return "broken"
    if result.verdict == "warn" and result.remedy:
        return "known" if result.deviation else "warning"
    names = {"pass": "passed", "fail": "known", "warn": "drift", "not-applicable": "n/a"}
    return names.get(result.verdict, result.verdict)


def tally(results: Iterable[Result]) -> dict[str, int]:
    counts = Counter(map(outcome, results))
    return {name: counts[name] for name in _OUTCOMES if counts[name]}


def grouped(report: Report, kind: str) -> list[tuple[Result, list[CellReport]]]:
    """The results with this outcome, each once, with the cells that share it.

    Where the host never ran, the cell's reason speaks for all that could not be judged.
    """
    groups: dict[tuple[str, ...], tuple[Result, list[CellReport]]] = {}
    for cell, result in report.results():
        if outcome(result) == kind and not (kind == "inconclusive" and _never_ran(cell)):
            key = (result.id, *([result.deviation] if result.deviation else [result.message]))
            groups.setdefault((*key, *result.diff), (result, []))[1].append(cell)
    return list(groups.values())


def remarks(report: Report) -> Iterator[tuple[CellReport, str]]:
    """What there is to say of each cell that its results do not."""
    for cell in report.cells:
        if cell.status != "pass" and not any(result.is_broken for result in cell.results):
            yield cell, cell.reason
        if report.runs > 1:
            yield cell, f"in {report.runs} runs, this varied: {'; '.join(cell.varies) or 'nothing'}"
        if cell.refused:
            yield cell, f"the confinement refused {_some(cell.refused)}"


def advice(result: Result) -> list[tuple[str, str]]:
    """What a finding about a plugin adds to its message."""
    labelled = {
        "At": result.location,
        "Since": result.since and f"DSH {result.since}",
        "To do": result.remedy,
    }
    return [(label, text) for label, text in labelled.items() if text]


def reaches(report: Report) -> list[tuple[str, list[tuple[str, list[str]]]]]:
    """How much of the plugin ran, once for the cells that agree."""
    groups: dict[str, tuple[list[str], Reach]] = {}
    for cell in report.cells:
        if cell.reach:
            groups.setdefault(repr(cell.reach), ([], cell.reach))[0].append(cell.title)
    return [
        (
            f"{'; '.join(titles)}, in the {reach.profile} profile",
            [("Ran", reach.ran), ("Never ran", reach.never_ran), ("Effects", reach.effects)],
        )
        for titles, reach in groups.values()
    ]


def provenance(report: Report) -> str:
    model = "a real model" if report.live else "the scripted model"
    subject = f" Plugin: {report.subject}." if report.subject else ""
    made_by = f"dsh-conformance {report.tool}, probes {report.probes}, with {model}."
    return f"{made_by}{subject} {confinement(report)}".rstrip()


def confinement(report: Report) -> str:
    names = sorted({cell.confinement for cell in report.cells if cell.confinement})
    return f"Confinement: {', '.join(names)}." if names else ""


def _some(names: list[str], most: int = 10) -> str:
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def _never_ran(cell: CellReport) -> bool:
    return any(result.message == cell.reason != "" for result in cell.results)


def grid(report: Report) -> tuple[list[str], list[tuple[str, list[CellReport | None]]]]:
    """The Nodes, and for each DSH its cell under each. Builds of one version get a row each."""
    nodes = list(dict.fromkeys(map(_node_heading, report.cells)))
    rows: list[tuple[str, list[CellReport | None]]] = []
    for cell in report.cells:
        dsh = f"{cell.dsh} ({cell.dsh_source})" if cell.dsh_source else cell.dsh
        column = nodes.index(_node_heading(cell))
        row = next((cells for name, cells in rows if name == dsh and not cells[column]), None)
        if row is None:
            row = [None] * len(nodes)
            rows.append((dsh, row))
        row[column] = cell
    return nodes, rows


def _node_heading(cell: CellReport) -> str:
    return "bundled" if cell.node_source == "bundled" else cell.node
