"""The counts and groupings that every renderer shows."""

from collections import Counter
from collections.abc import Iterable, Iterator

from dsh_conformance.console import counted
from dsh_conformance.errors import Exit
from dsh_conformance.report import table
from dsh_conformance.report.model import CellReport, Reach, Report, Result

CONCLUSIONS = {
    Exit.OK: "All is as expected.",
    Exit.BROKEN: "Something is broken.",
    Exit.UNJUDGED: "Could not judge.",
}
_AGAINST_A_BASELINE = {
    Exit.OK: "Nothing has regressed since the baseline.",
    Exit.BROKEN: "Something has regressed since the baseline.",
    Exit.UNJUDGED: "Could not judge.",
}
DIFF_CONCLUSIONS = {
    Exit.OK: "No break was found.",
    Exit.BROKEN: "Some changes break plugins.",
    Exit.UNJUDGED: "Could not judge.",
}
SIGNATURE = "Written by dsh-conformance, which replaces this file at its next run."
PROBLEMS = ("broken", "inconclusive", "warning", "drift")
FACETS = {
    "events": "events",
    "context-members": "members of Context",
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
    "client-slots": "slots of the page",
    "client-slot-kinds": "kinds and scopes of slots",
    "client-services": "services of the page",
    "client-modules": "modules of the page",
    "client-exports": "exports in the page",
}
"""The parts of a host's surface, those that plugins meet most first."""

_ABOUT = {"host": "host", "reference-plugin": "reference plugins", "plugin": "plugin"}
_OUTCOMES = ("broken", "inconclusive", "warning", "drift", "passed", "known", "n/a")


def outcome(result: Result) -> str:
    if result.is_broken:
        return "broken"
    if result.verdict == "warn" and not result.drift:
        return "known" if result.deviation else "warning"
    names = {"pass": "passed", "fail": "known", "warn": "drift", "not-applicable": "n/a"}
    return names.get(result.verdict, result.verdict)


def tally(results: Iterable[Result]) -> dict[str, int]:
    counts = Counter(map(outcome, results))
    return {name: counts[name] for name in _OUTCOMES if counts[name]}


def tallies(cell: CellReport) -> list[tuple[str, dict[str, int]]]:
    """The counts for the host, for our reference plugins and for the user's, each under a heading.

    Where all results are about one of them, the heading is empty.
    """
    parts = {about: [r for r in cell.results if r.about == about] for about in _ABOUT}
    present = {about: results for about, results in parts.items() if results}
    is_plain = len(present) == 1 and "reference-plugin" not in present
    return [
        ("" if is_plain else _ABOUT[about], tally(results)) for about, results in present.items()
    ]


def counts(cell: CellReport) -> list[str]:
    """A line for each of the cell's tallies."""
    lines = []
    for heading, numbers in tallies(cell):
        text = ", ".join(f"{count} {name}" for name, count in numbers.items())
        lines.append(f"{heading}: {text}" if heading else text)
    return lines


def coverage(report: Report) -> str | None:
    """Such as ``21 of 186``, if the run left contracts out."""
    sizes = {len(cell.results) for cell in report.cells if cell.results}
    if not sizes or min(sizes) >= report.rules_in_suite:
        return None
    judged = str(min(sizes)) if len(sizes) == 1 else f"{min(sizes)} to {max(sizes)}"
    return f"{judged} of {report.rules_in_suite}"


def headline(report: Report) -> str:
    """The conclusion, then a cause that the matrix does not show, then the scope if it is narrow."""
    sentences = [CONCLUSIONS[report.exit_code], *_least_reach(report)]
    if report.plugins:
        counts = table.states(table.plugin_table(report)[1])
        told = ", ".join(f"{count:,} {table.STATES[state]}" for state, count in counts.items())
        sentences.append(f"Of {counted(report.plugins, 'plugin')}, {told}.")
    if report.changes and report.changes.against_baseline:
        sentences[0] = _AGAINST_A_BASELINE[report.exit_code]
    elif {c.status for c in report.cells} & {"fail", "gated"} == {"gated"} and not report.plugins:
        sentences[0] = "The version gate refuses the plugin; nothing else failed in what was tried."
    if any(cell.reach and cell.reach.skips_client for cell in report.cells):
        whose = "Browser halves were" if report.plugins else "Its browser half was"
        sentences.append(f"{whose} not checked.")
    if regressed := [each.new for each in report.baseline if each.breaks]:
        sentences.append(f"Against the baseline, {_some(regressed, 3)} regressed.")
    if report.kind == "check" and (only := {name for c in report.cells for name in c.only}):
        sentences.append(f"Only {', '.join(sorted(only))} was checked.")
    if judged := coverage(report):
        sentences.append(f"Only {judged} contracts were run.")
    return " ".join(sentences)


def title(report: Report, cell: CellReport) -> str:
    """It names the platform only where the report has several."""
    return f"{cell.title}, {cell.platform}" if len(_platforms(report)) > 1 else cell.title


def titles(report: Report, cells: list[CellReport]) -> str:
    return "; ".join(title(report, cell) for cell in cells)


def _platforms(report: Report) -> list[str]:
    return sorted({cell.platform for cell in report.cells if cell.platform})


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
    has_a_page = result.about == "plugin" and result.area not in ("scenario", "memory")
    labelled = {
        "At": result.location,
        "Since": result.since and f"DSH {result.since}",
        "To do": result.remedy,
        "More": f"dsh-conformance explain {result.id}" if has_a_page else None,
    }
    return [(label, text) for label, text in labelled.items() if text]


def _least_reach(report: Report) -> list[str]:
    """How far the result goes, on the host where the least of the plugin was seen to work."""
    reached = [cell.reach for cell in report.cells if cell.reach]
    if not reached or report.plugins:
        return []
    reach = min(reached, key=lambda each: len(each.ran) - len(each.declined))
    if not reach.ran and not reach.effects:
        return ["The plugin loads, but nothing of it was seen to run."]
    counts = {
        "worked": len(reach.ran) - len(reach.declined),
        "only declined": len(reach.declined),
        "never ran": len(reach.never_ran),
    }
    told = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
    return [f"Of what it registers, {told}."] if told else []


def reaches(report: Report) -> list[tuple[str, list[tuple[str, list[str]]]]]:
    """How much of the plugin ran, once for the cells that agree."""
    groups: dict[str, tuple[list[str], Reach]] = {}
    for cell in report.cells:
        if cell.reach:
            groups.setdefault(repr(cell.reach), ([], cell.reach))[0].append(title(report, cell))
    return [
        (
            f"{'; '.join(names)}, in {_profiles(reach)}",
            [
                ("Ran", [name for name in reach.ran if name not in reach.declined]),
                *([("Declined", reach.declined)] if reach.declined else []),
                ("Never ran", reach.never_ran),
                ("Effects", reach.effects),
            ],
        )
        for names, reach in groups.values()
    ]


def _profiles(reach: Reach) -> str:
    return "both profiles" if reach.second_profile else f"the {reach.profile} profile"


def provenance(report: Report) -> str:
    model = "a real model" if report.live else "the scripted model"
    subject = f" Plugin: {report.subject}." if report.subject else ""
    made_by = f"dsh-conformance {report.tool}, probes {report.probes}, with {model}."
    return f"{made_by}{subject} {circumstances(report)}".rstrip()


def circumstances(report: Report) -> str:
    confinements = sorted({cell.confinement for cell in report.cells if cell.confinement})
    facts = {
        "Date": report.date,
        "Platform": ", ".join(_platforms(report)),
        "Confinement": ", ".join(confinements),
    }
    return " ".join(f"{label}: {text}." for label, text in facts.items() if text)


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
        build = [cell.dsh_source, cell.platform if len(_platforms(report)) > 1 else None]
        dsh = f"{cell.dsh} ({', '.join(filter(None, build))})" if cell.dsh_source else cell.dsh
        column = nodes.index(_node_heading(cell))
        row = next((cells for name, cells in rows if name == dsh and not cells[column]), None)
        if row is None:
            row = [None] * len(nodes)
            rows.append((dsh, row))
        row[column] = cell
    return nodes, rows


def _node_heading(cell: CellReport) -> str:
    return "bundled" if cell.node_source == "bundled" else cell.node
