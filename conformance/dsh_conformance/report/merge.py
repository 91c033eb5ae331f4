"""Joins the reports of several runs into one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from dsh_conformance import __version__
from dsh_conformance.errors import UsageError
from dsh_conformance.protocol import trace
from dsh_conformance.report import regressions
from dsh_conformance.report.model import CellReport, Report
from dsh_conformance.report.traced import TracedReport


@dataclass(frozen=True)
class _Part:
    directory: Path
    shard: TracedReport
    cell: CellReport


def require_mergeable(shards: Sequence[tuple[Path, Report]]) -> None:
    first_directory, first = shards[0]
    for directory, shard in shards:
        for key in ("kind", "live", "subject", "probes", "strict"):
            if getattr(shard, key) != getattr(first, key):
                raise UsageError(f"{first_directory} and {directory} conflict: `{key}` differs")
        if _has_a_baseline(shard) != _has_a_baseline(first):
            raise UsageError(f"{first_directory} and {directory} conflict: one had no --baseline")


def _has_a_baseline(report: Report) -> bool:
    return report.changes is not None and report.changes.against_baseline


def head_of(reports: Sequence[Report]) -> Report:
    """All of the joined report but its cells."""
    changes = [each.changes for each in reports if each.changes]
    return msgspec.structs.replace(
        reports[0],
        tool=__version__,
        baseline=[comparison for each in reports for comparison in each.baseline],
        changes=regressions.joined(changes) if changes else None,
        date=min(filter(None, (each.date for each in reports)), default=None),
        suite=reports[0].suite if len({each.suite for each in reports}) == 1 else "",
    )


def merge(shards: Sequence[tuple[Path, TracedReport]], place: Mapping[str, int]) -> TracedReport:
    """``place`` orders the results. The status of a cell with several parts is left to be judged."""
    parts: dict[object, list[_Part]] = {}
    for directory, shard in shards:
        seen: Counter[object] = Counter()
        for cell in shard.report.cells:
            identity = (cell.dsh, cell.dsh_source, cell.node, cell.node_source, cell.platform)
            seen[identity] += 1  # two builds of one version in one report stay apart
            parts.setdefault((identity, seen[identity]), []).append(_Part(directory, shard, cell))

    report = head_of([shard.report for _, shard in shards])
    merged = TracedReport(report)
    report.cells = [_join(same_cell, merged, place) for same_cell in parts.values()]
    return merged


def _join(parts: list[_Part], merged: TracedReport, place: Mapping[str, int]) -> CellReport:
    first, *others = parts
    cell = first.cell
    if cell.traces is None:
        return cell
    if not others:
        merged.adopt(cell, first.shard)
        return cell
    traces = dict(first.shard.traces_of(cell))
    results = {result.id: result for result in cell.results}
    for part in others:
        other, conflict = (
            part.cell,
            f"{first.directory} and {part.directory} conflict on {cell.title}:",
        )
        if other.packages != cell.packages:
            raise UsageError(f"{conflict} the hosts' packages differ")
        for result in other.results:
            if results.setdefault(result.id, result).verdict != result.verdict:
                verdicts = f"{results[result.id].verdict} and {result.verdict}"
                raise UsageError(f"{conflict} {result.id} is {verdicts}")
        if other.digest != cell.digest:
            raise UsageError(f"{conflict} the hosts' files differ")
        # Of two traces of one scenario, keep the one that shows something wrong.
        telling = {result.scenario for result in other.results if not result.expected}
        theirs = part.shard.traces_of(other).items()
        traces |= {name: each for name, each in theirs if name not in traces or name in telling}
        cell.only = sorted({*cell.only, *other.only}) if cell.only and other.only else []
        cell.overrides = list({row["id"]: row for row in cell.overrides + other.overrides}.values())
        if other.confinement != cell.confinement:
            cell.confinement = ", ".join(sorted({str(cell.confinement), str(other.confinement)}))
    cell.results = sorted(results.values(), key=lambda result: place.get(result.id, len(place)))
    merged.attach(cell, trace.encode(traces.values()))
    return cell
