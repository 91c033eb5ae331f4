"""``dsh-conformance report``: joins reports, and judges their traces again with no host."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import msgspec

from dsh_conformance import __version__, fingerprints, trace
from dsh_conformance.check.judge import judge_hosts
from dsh_conformance.check.judge import status as check_status
from dsh_conformance.errors import UsageError
from dsh_conformance.report import store
from dsh_conformance.report.evidence import Evidence
from dsh_conformance.report.model import CellReport, Report, Result, Status
from dsh_conformance.suite.catalog import AREAS, CONTRACTS, all_ids, select
from dsh_conformance.suite.judge import Judge
from dsh_conformance.versions import order

_Part = tuple[Path, Evidence, CellReport]
_SNAPSHOTS = {area.snapshot_id: area for area in AREAS}


def merge(directories: Sequence[Path]) -> Evidence:
    shards = [(directory, store.load(directory)) for directory in directories]
    first = shards[0][1].report
    parts: dict[object, list[_Part]] = {}
    for directory, shard in shards:
        for key in ("kind", "live", "subject", "probes"):
            if getattr(shard.report, key) != getattr(first, key):
                raise UsageError(f"{directories[0]} and {directory} conflict: `{key}` differs")
        seen: Counter[object] = Counter()
        (_check_again if first.kind == "check" else _run_again)(directory, shard)
        for cell in shard.report.cells:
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
    return Judge(
        cell.dsh,
        cell.node,
        evidence.traces_of(cell),
        report.live,
        report.subject,
        cell.node_source == "bundled",
    )


def _run_again(directory: Path, shard: Evidence) -> None:
    is_same_suite = shard.report.suite == fingerprints.suite()
    for cell in (cell for cell in shard.report.cells if cell.traces):
        judge = _judge(shard.report, cell, shard)
        ids = select(cell.only).ids if is_same_suite else [result.id for result in cell.results]
        fresh = [judge.contract(CONTRACTS[id_]) for id_ in ids if id_ in CONTRACTS]
        # A snapshot belongs to the probes of its own release.
        fresh += [judge.snapshot(_SNAPSHOTS[i]) for i in ids if i in _SNAPSHOTS and is_same_suite]
        _adopt(directory, shard, cell, fresh, judge.status)


def _check_again(directory: Path, shard: Evidence) -> None:
    by_node: dict[object, list[CellReport]] = {}
    for cell in sorted(shard.report.cells, key=lambda cell: order(cell.dsh)):
        if cell.traces:
            # Cells that were checked together have the same command.
            by_node.setdefault(cell.command, []).append(cell)
    for cells in by_node.values():
        judged = judge_hosts([(cell.dsh, shard.traces_of(cell)) for cell in cells])
        for cell, fresh in zip(cells, judged, strict=True):
            _adopt(
                directory,
                shard,
                cell,
                fresh,
                partial(check_status, cell.node, shard.traces_of(cell)),
            )


def _adopt(
    directory: Path,
    shard: Evidence,
    cell: CellReport,
    fresh: list[Result],
    status_of: Callable[[list[Result]], tuple[Status, str]],
) -> None:
    """The same suite must come to the same results. Another may know better, where it can tell."""
    by_id = {result.id: result for result in fresh}
    if shard.report.suite == fingerprints.suite():
        altered = f"{directory / store.REPORT} was altered: in {cell.title},"
        if odd := set(by_id) ^ {result.id for result in cell.results}:
            raise UsageError(f"{altered} {min(odd)} was added or taken out")
        for stored in cell.results:
            again = by_id[stored.id]
            if (stored.verdict, stored.expected) != (again.verdict, again.expected):
                raise UsageError(
                    f"{altered} its traces give {again.id} the verdict {again.verdict}"
                )
        if (status := status_of(cell.results)[0]) != cell.status:
            raise UsageError(f"{altered} the status should be {status}")
    conclusive = {id_: result for id_, result in by_id.items() if result.verdict != "inconclusive"}
    cell.results = [conclusive.get(stored.id, stored) for stored in cell.results]
    cell.status, cell.reason = status_of(cell.results)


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
    if others and merged.report.kind == "run":
        cell.status, cell.reason = _judge(merged.report, cell, merged).status(cell.results)
    return cell
