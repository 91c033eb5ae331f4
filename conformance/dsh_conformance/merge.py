"""``dsh-conformance report``: joins reports, and judges their traces again with no host."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec

from dsh_conformance import __version__, fingerprints, trace
from dsh_conformance.errors import UsageError
from dsh_conformance.report import store
from dsh_conformance.report.evidence import Evidence
from dsh_conformance.report.model import CellReport, Report, Result
from dsh_conformance.suite.catalog import AREAS, CONTRACTS, all_ids, select
from dsh_conformance.suite.judge import Judge

_Part = tuple[Path, Evidence, CellReport]
_SNAPSHOTS = {area.snapshot_id: area for area in AREAS}


def merge(directories: Sequence[Path]) -> Evidence:
    shards = [(directory, store.load(directory)) for directory in directories]
    first = shards[0][1].report
    parts: dict[object, list[_Part]] = {}
    for directory, shard in shards:
        for key in ("live", "subject", "probes"):
            if getattr(shard.report, key) != getattr(first, key):
                raise UsageError(f"{directories[0]} and {directory} conflict: `{key}` differs")
        seen: Counter[object] = Counter()
        for cell in shard.report.cells:
            _judge_again(directory, shard, cell)
            # Two builds of one version in one report stay apart.
            identity = (cell.dsh, cell.dsh_source, cell.node, cell.node_source)
            seen[identity] += 1
            parts.setdefault((identity, seen[identity]), []).append((directory, shard, cell))

    baseline = [comparison for _, shard in shards for comparison in shard.report.baseline]
    merged = Evidence(msgspec.structs.replace(first, tool=__version__, cells=[], baseline=baseline))
    if any(shard.report.suite != first.suite for _, shard in shards):
        merged.report.suite = ""
    merged.report.cells = [_join(same_cell, merged) for same_cell in parts.values()]
    return merged


def _judge(report: Report, cell: CellReport, evidence: Evidence) -> Judge:
    return Judge(cell.dsh, cell.node, evidence.traces_of(cell), report.live, report.subject)


def _judge_again(directory: Path, shard: Evidence, cell: CellReport) -> None:
    """The same suite must come to the same results. Another may know better, where it can tell."""
    if cell.traces is None:
        return
    judge = _judge(shard.report, cell, shard)
    same_suite = shard.report.suite == fingerprints.suite()

    def again(stored: Result) -> Result:
        if stored.id in _SNAPSHOTS:
            return judge.snapshot(_SNAPSHOTS[stored.id]) if same_suite else stored
        fresh = judge.contract(CONTRACTS[stored.id]) if stored.id in CONTRACTS else stored
        return fresh if same_suite or fresh.verdict != "inconclusive" else stored

    results = [again(result) for result in cell.results]
    status, reason = judge.status(results)
    if same_suite:
        altered = f"{directory / store.REPORT} was altered: in {cell.title},"
        if odd := set(select(cell.only).ids) ^ {result.id for result in results}:
            raise UsageError(f"{altered} {min(odd)} was added or taken out")
        for stored, fresh in zip(cell.results, results, strict=True):
            if (stored.verdict, stored.expected) != (fresh.verdict, fresh.expected):
                raise UsageError(
                    f"{altered} its traces give {fresh.id} the verdict {fresh.verdict}"
                )
        if status != cell.status:
            raise UsageError(f"{altered} the status should be {status}")
    cell.results, cell.status, cell.reason = results, status, reason


def _join(parts: list[_Part], merged: Evidence) -> CellReport:
    (first_directory, first_shard, cell), *others = parts
    if cell.traces is None:
        return cell
    traces = dict(first_shard.traces_of(cell))
    results = {result.id: result for result in cell.results}
    for directory, shard, other in others:
        conflict = f"{first_directory} and {directory} conflict on {cell.title}:"
        if other.packages != cell.packages:
            raise UsageError(f"{conflict} the hosts' packages differ")
        for result in other.results:
            if results.setdefault(result.id, result).verdict != result.verdict:
                verdicts = f"{results[result.id].verdict} and {result.verdict}"
                raise UsageError(f"{conflict} {result.id} is {verdicts}")
        # Of two traces of one scenario, keep the one that shows something wrong.
        telling = {result.scenario for result in other.results if not result.expected}
        theirs = shard.traces_of(other).items()
        traces |= {name: each for name, each in theirs if name not in traces or name in telling}
        cell.only = sorted({*cell.only, *other.only}) if cell.only and other.only else []
        cell.refused = sorted({*cell.refused, *other.refused})
        cell.overrides = list({row["id"]: row for row in cell.overrides + other.overrides}.values())
    place = {result_id: index for index, result_id in enumerate(all_ids())}
    cell.results = sorted(results.values(), key=lambda result: place.get(result.id, len(place)))
    data = trace.encode(traces.values()) if others else first_shard.files[cell.traces.path]
    merged.attach(cell, data)
    if others:
        cell.status, cell.reason = _judge(merged.report, cell, merged).status(cell.results)
    return cell
