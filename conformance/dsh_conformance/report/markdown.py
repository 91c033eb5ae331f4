"""Markdown for a pull request or a job summary."""

import re
from collections.abc import Iterator
from dataclasses import replace

from dsh_conformance.redaction import printable
from dsh_conformance.report import changes
from dsh_conformance.report.model import CellReport, Comparison, PluginChanges, Report
from dsh_conformance.report.regressions import by_cause, subjects_of
from dsh_conformance.report.summary import (
    PROBLEMS,
    SIGNATURE,
    advice,
    counts,
    grid,
    grouped,
    headline,
    provenance,
    reaches,
    remarks,
    title,
    titles,
)
from dsh_conformance.report.table import plugin_table

MAX_CHARACTERS = 60_000  # GitHub refuses a comment above 65,536
MAX_PLUGIN_ROWS = 200
_MARKS = {"pass": "✅", "fail": "❌", "gated": "🚧", "error": "⚠️", "unsupported": "➖"}


def code(text: str) -> str:
    """A span in which nothing is markup, a link or a mention."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{printable(text)}{padding}{fence}" if text.strip() else ""


def prose(text: str) -> str:
    """Keeps `spans`; all else is literal."""
    parts = re.split(r"`([^`]+)`", printable(text))
    return "".join(code(p) if i % 2 else _literal(p) for i, p in enumerate(parts))


def _literal(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]<>&|#~$!]", lambda found: f"\\{found[0]}", text)
    # GitHub links mentions and addresses even when they are escaped.
    return re.sub(r"@|://|www\.", lambda found: f"{found[0]}\u200b", escaped)


def _block(lines: list[str], language: str = "") -> str:
    text = "\n".join(map(printable, lines))
    fence = "`" * max(3, max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence}{language}\n{text}\n{fence}"


def render(report: Report) -> str:
    text = f"<!-- {SIGNATURE} -->\n"
    for block in _blocks(report):
        if len(text) + len(block) > MAX_CHARACTERS:
            return f"{text}\nThe rest is in `report.html`.\n"
        text += f"\n{block}\n"
    return text


def _blocks(report: Report) -> Iterator[str]:
    yield f"## dsh-conformance: {prose(headline(report))}"
    if report.changes:
        yield from _plugin_changes(report.changes)
    if report.plugins:
        yield from (_plugin_table(report), prose(provenance(report)))
        return
    for pair, comparison in changes.distinct(report.baseline):
        yield f"### Against the baseline: {prose(pair)}"
        yield from comparison_blocks(comparison, limit=30)
    nodes, rows = grid(report)
    table = [
        ["DSH", *(f"Node {_literal(printable(node))}" for node in nodes)],
        ["---"] * (len(nodes) + 1),
    ]
    table += [[_literal(printable(dsh)), *map(_entry, cells)] for dsh, cells in rows]
    yield _table(table)
    for kind in PROBLEMS:
        for result, cells in grouped(report, kind):
            yield f"### {kind.capitalize()}: {code(result.id)}\n\n{prose(result.promise)}"
            yield f"In {prose(titles(report, cells))}: {code(result.message)}"
            yield from (f"**{label}:** {prose(text)}" for label, text in advice(result))
            if shown := [*map(str, result.offending), *result.diff[:20]]:
                yield _block(shown)
            yield _block([report.reproduce(cells[0], result)], "sh")
    for cell, remark in remarks(report):
        yield f"- {prose(title(report, cell))}: {code(remark)}"
    for pair, comparison in changes.distinct(report.since_known):
        yield f"### Against the nearest known host: {prose(pair)}"
        yield from comparison_blocks(comparison, limit=30)
    for where, lists in reaches(report):
        items = [
            f"- {label}: {', '.join(map(code, names[:50])) or 'none'}" for label, names in lists
        ]
        yield _folded("What ran, and what never did", "\n".join([prose(where), "", *items]))
    if known := grouped(report, "known"):
        items = [f"- {code(result.id)}: {prose(result.deviation or '')}" for result, _ in known]
        yield _folded(f"{len(known)} known deviations", "\n".join(items))
    if hashed := [cell for cell in report.cells if cell.digest]:
        items = [f"- {prose(title(report, cell))}: {code(str(cell.digest))}" for cell in hashed]
        yield _folded("SHA-256 of each host's files", "\n".join(items))
    yield prose(provenance(report))


def _table(rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _plugin_changes(found: PluginChanges) -> Iterator[str]:
    if found.regressions:
        yield "### Regressions, by cause"
    lists = [(heading, subjects_of(same)) for heading, same in by_cause(found.regressions)]
    lists += [("Can no longer be judged", found.unjudged), ("Mended", found.mended)]
    for heading, names in (each for each in lists if each[1]):
        rest = f" and {len(names) - 30:,} more" if len(names) > 30 else ""
        yield f"**{prose(heading)}**\n\n{', '.join(map(code, names[:30]))}{rest}"


def _plugin_table(report: Report) -> str:
    headings, rows = plugin_table(report)
    table = [["Plugin", *(_literal(printable(each)) for each in headings)]]
    table.append(["---"] * len(table[0]))
    for row in rows[:MAX_PLUGIN_ROWS]:
        marks = (f"{_MARKS[cell.status]} {cell.status}" if cell else "" for cell in row.cells)
        table.append([_literal(printable(row.subject)), *marks])
    rest = "\n\nThe rest is in `report.html`." if len(rows) > MAX_PLUGIN_ROWS else ""
    return _table(table) + rest


def comparison_blocks(comparison: Comparison, limit: int | None = None) -> Iterator[str]:
    sections = changes.sections(comparison)
    yield from map(prose, comparison.notes)
    if not sections:
        yield "Nothing changed."
    for section in sections:
        items = section.items[:limit]
        if section.inline:
            body = ", ".join(map(code, items))
        elif section.heading == "Sequences":
            body = _block(items, "diff")
        else:
            parts = (item.partition(": ") for item in items)
            body = "\n".join(f"- {code(id_)} {prose(detail)}".rstrip() for id_, _, detail in parts)
        if len(items) < len(section.items):
            body += f"\n\nand {len(section.items) - len(items)} more"
        heading = f"{section.heading} ({len(section.items)})"
        is_prominent = replace(section, items=items).is_prominent
        yield f"**{heading}**\n\n{body}" if is_prominent else _folded(heading, body)


def _folded(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"


def _entry(cell: CellReport | None) -> str:
    if cell is None:
        return ""
    return "<br>".join([f"{_MARKS[cell.status]} **{cell.status}**", *counts(cell)])
